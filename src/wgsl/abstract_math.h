#pragma once

// Const-expressions on abstract numbers, which never become nodes: floats are computed in binary64
// and integers in 64 bits. A float that is not finite is left for `ValueMaker::constant` to refuse.

#include <optional>
#include <span>
#include <string_view>

#include "wgsl/value.h"

namespace fragscope::wgsl {

/// Nothing if an integer overflows. `left` is abstract, and no integer's divisor is zero.
[[nodiscard]] std::optional<Numerics> abstractBinary(Operator op, const Value& left,
                                                     const Value& right);

[[nodiscard]] bool takesAbstractNumbers(std::string_view function);
/// Of such a function, on arguments that are converted for it. Nothing if an integer overflows.
[[nodiscard]] std::optional<Numerics> abstractCall(std::string_view function,
                                                   std::span<const Value> arguments);

/// A scalar serves every component.
[[nodiscard]] inline const Numeric& componentAt(const Numerics& numbers, std::size_t at) {
    return numbers[numbers.size() == 1 ? 0 : at];
}

}  // namespace fragscope::wgsl
