#pragma once

#include <string>
#include <string_view>

#include "program/source.h"

namespace fragscope {

struct ShadertoyImport {
    /// The file `Image`, and `Common` if the shader has that tab. Lines keep their numbers: the
    /// credit and a `#pragma fragscope channel` for each input follow the last line of `Image`.
    Sources sources;
    std::string title;
    std::string error;  // Why there are no sources: damaged JSON, or more than one pass.
};

/// Whether `text` starts as JSON does and has render passes, which no GLSL or graph file has.
[[nodiscard]] bool isShadertoyExport(std::string_view text);
/// Reads what Shadertoy's export button or its API writes.
[[nodiscard]] ShadertoyImport importShadertoy(std::string_view json);

}  // namespace fragscope
