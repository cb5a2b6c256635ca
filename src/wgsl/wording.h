#pragma once

// Pieces of the Checker's messages. A hint is the end of one: "; write f32(…)", or nothing.

#include <string>
#include <string_view>

#include "wgsl/value.h"

namespace fragscope::wgsl {

/// "a vec3f", "an f32", "a whole number".
[[nodiscard]] std::string aType(const ValueType& type);
/// For a value that is used where `wanted` is needed.
[[nodiscard]] std::string mismatchHint(const Value& value, const ValueType& wanted);
/// For a name from GLSL or HLSL.
[[nodiscard]] std::string otherLanguageHint(std::string_view name);

}  // namespace fragscope::wgsl
