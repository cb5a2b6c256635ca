#pragma once

#include <span>
#include <string>
#include <string_view>

#include "program/literal_text.h"
#include "program/type.h"

namespace fragscope {

inline constexpr int kNumberWidth = 7;
inline constexpr int kColorNumberWidth = 6;

/// Right-aligned in `width` characters, one of them kept for the sign, so that a column of numbers
/// holds still as they change: `  0.872`, `-123.46`, ` 3.2e-5`, `    NaN`, `      3`, `   true`.
/// A number that is not zero never reads as zero. Integers are exact, so a long one is wider.
[[nodiscard]] std::string formatNumber(Base base, Word word, int width = kNumberWidth);
/// Aligned numbers with a space between them: the first four, then `…` if there are more. A struct
/// has that for each of its first eight fields, by name: `t:  4.000, id:      2`.
[[nodiscard]] std::string formatValue(const Type& type, std::span<const Word> value,
                                      bool isColor = false);
/// For a sentence: up to four significant digits and no padding, as in `-0.25` or `(1, 0.5)`.
[[nodiscard]] std::string formatBrief(double number);
[[nodiscard]] std::string formatBrief(const Type& type, std::span<const Word> value);
/// The largest power of ten that is not above a positive number, for a step that reads well.
[[nodiscard]] double powerOfTenUpTo(double number);

/// "1 step", "12 steps".
[[nodiscard]] std::string countOf(std::uint64_t count, std::string_view noun);
[[nodiscard]] inline std::string countOfVertices(std::uint64_t count) {
    return std::to_string(count) + (count == 1 ? " vertex" : " vertices");
}

}  // namespace fragscope
