#pragma once

// Values as a shader spells them.

#include <span>
#include <string>

#include "program/type.h"

namespace fragscope {

/// `format` is printf's, with a `*` for `digits`. An exponent has no plus sign and no leading zero.
[[nodiscard]] std::string printNumber(const char* format, int digits, double number);
/// An integer without its suffix, or `true` or `false`.
[[nodiscard]] std::string wholeNumber(Base base, Word word);
/// The shortest expression that gives back these very bits: `vec2(0.1, 1e-7)`. Empty if `value`
/// is not whole.
[[nodiscard]] std::string formatExact(const Type& type, std::span<const Word> value,
                                      Language language = Language::Glsl);
/// The same of one number.
[[nodiscard]] std::string exactScalar(Base base, Word word, Language language = Language::Glsl);

}  // namespace fragscope
