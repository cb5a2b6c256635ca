#pragma once

#include "authoring/host_export.h"

namespace fragscope::wgsl {

/// One module for WebGPU, with both stages and a note of its bindings. It takes one pass.
[[nodiscard]] HostExport exportModule(std::span<const ExportedPass> passes);

/// Of GLSL that names no other file and no image, as a graph's code is, with its defaults.
[[nodiscard]] HostExport exportText(const std::string& glsl);

}  // namespace fragscope::wgsl
