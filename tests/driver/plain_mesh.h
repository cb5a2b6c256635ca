#pragma once

#include "draw/inputs.h"

namespace fragscope {

/// Draws `mesh` with the current program as an application would, sharing no code with src/gpu:
/// one call, with each attribute bound by its name in the author's text.
void drawPlainMesh(const Shader& shader, const Mesh& mesh, Rect frame);

}  // namespace fragscope
