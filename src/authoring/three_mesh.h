#pragma once

// A mesh and its camera as JavaScript for three.js.

#include <string>

#include "authoring/three_uniforms.h"

namespace fragscope {

/// Why three.js cannot be given the pass's attributes. Empty if it can.
[[nodiscard]] std::string refusalOfThreeMesh(const ExportedPass& pass, const Export& code);
/// Statements that make `material` and `mesh`, with `kThreeModel`. The pass must have a mesh.
[[nodiscard]] std::string threeMeshCode(const ExportedPass& pass, const Export& code,
                                        ThreeUniformWriter& writer);

}  // namespace fragscope
