#pragma once

#include <map>
#include <string>
#include <string_view>

#include "program/source.h"

namespace fragscope {

/// Shadertoy code is read after the file of this name, if its `Sources` have one.
inline constexpr const char* kCommonTab = "Common";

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

/// Parsed JSON as texts by path, such as `/renderpass/0/type`. An object or an array is there too,
/// as an empty text. Nothing deeper than eight levels is needed.
using JsonFields = std::map<std::string, std::string>;
/// The same, for a host that parses JSON itself. No fields mean that it could not.
[[nodiscard]] ShadertoyImport importShadertoyFields(const JsonFields& json);

}  // namespace fragscope
