#pragma once

#include "authoring/host_export.h"

namespace fragscope::wgsl {

/// One module for WebGPU, with both stages and a note of its bindings. It takes one pass.
[[nodiscard]] HostExport exportModule(std::span<const ExportedPass> passes);

}  // namespace fragscope::wgsl
