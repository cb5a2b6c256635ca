#pragma once

// WGSL's numbers: as they are written, as const-expressions hold them, and as a Program does.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wgsl/value.h"

namespace fragscope::wgsl {

struct WrittenNumber {
    Number number = Number::AbstractInt;
    std::optional<Numeric> value;  // Nothing if it is past even what an abstract number holds.
    bool isInexactHex = false;     // A hexadecimal float with a suffix must not need rounding.
};

/// `spelling` is that of a well-formed literal.
[[nodiscard]] WrittenNumber readWrittenNumber(std::string_view spelling);

/// The kind of each scalar of a constructible type.
[[nodiscard]] std::vector<Number> numberKindsOf(const ValueType& type);

/// Whether it is finite, and within the range of that kind.
[[nodiscard]] bool isRepresentable(Number number, Numeric value);
/// `number` is concrete. A float is rounded to it.
[[nodiscard]] Word wordOfNumeric(Number number, Numeric value);
[[nodiscard]] Numeric numericOfWord(Number number, Word word);
/// As a constructor converts it: a float loses its fraction, and stops at an integer's bounds.
[[nodiscard]] Numeric convertedNumeric(Numeric value, Number from, Number to);
/// For a message.
[[nodiscard]] std::string textOfNumeric(Number number, Numeric value);

}  // namespace fragscope::wgsl
