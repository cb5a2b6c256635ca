#pragma once

#include <string_view>

#include "hosts/imported_shader.h"

namespace fragscope {

/// Whether `text` starts as JSON does and has render passes, which no GLSL or graph file has.
[[nodiscard]] bool isShadertoyExport(std::string_view text);
/// Reads what Shadertoy's export button or its API writes: a file for each tab but Sound, by the
/// tab's name. Lines keep their numbers: the credit, and a `#pragma fragscope channel` for each
/// input, follow a tab's last line.
[[nodiscard]] ImportedShader importShadertoy(std::string_view json);

}  // namespace fragscope
