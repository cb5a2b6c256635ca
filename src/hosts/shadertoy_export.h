#pragma once

#include <string>
#include <string_view>

#include "program/source.h"

namespace fragscope {

struct ShadertoyImport {
    /// A file for each tab but Sound, by the tab's name. Lines keep their numbers: the credit, and
    /// a
    /// `#pragma fragscope channel` for each input, follow a tab's last line.
    Sources sources;
    std::string title;
    std::string error;  // Why there are no sources: damaged JSON, or too many passes.
};

/// Whether `text` starts as JSON does and has render passes, which no GLSL or graph file has.
[[nodiscard]] bool isShadertoyExport(std::string_view text);
/// Reads what Shadertoy's export button or its API writes.
[[nodiscard]] ShadertoyImport importShadertoy(std::string_view json);

}  // namespace fragscope
