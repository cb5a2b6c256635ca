#pragma once

// What to write instead. A hint is the end of a message: "; write 1.0 instead of 1", or nothing.

#include <string>
#include <string_view>

#include "front/name_guess.h"
#include "glsl/file_set.h"
#include "program/program.h"

namespace fragscope {

[[nodiscard]] bool isUnusualSpace(char32_t code);
/// Such a header is a comment, but what it says of inputs and passes matters.
void warnOfJsonHeader(std::uint32_t file, FileSet& files);

/// None of these is for a terse Reporter.
inline namespace deferred {

/// For a value used where `wanted` is needed.
[[nodiscard]] std::string conversionHint(const Expr& value, const Type& wanted);
/// For a name from HLSL, WGSL, desktop GLSL or an older version of a host.
[[nodiscard]] std::string foreignNameHint(std::string_view name, Dialect dialect);
/// For a function that a file of the library defines.
[[nodiscard]] std::string libraryHint(const std::string& name);
/// For a uniform that the host would feed, had it been declared.
[[nodiscard]] std::string hostInputHint(const std::string& name, const ShaderHost* host);
/// For a shader with no `main`: what else it could have had.
[[nodiscard]] std::string otherEntriesHint();

/// A whole message about a token that GLSL has no use for.
[[nodiscard]] std::string describeStray(std::string_view spelling);

}  // namespace deferred
}  // namespace fragscope
