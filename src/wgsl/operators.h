#pragma once

#include <optional>
#include <string_view>

#include "wgsl/value_maker.h"

namespace fragscope::wgsl {

// No operand is faulty. One may be a reference, which is then read.

struct BinaryOperation {
    Operator op = Operator::None;
    ValueType result;
    std::string_view row;  // In `builtinRows`. Empty if GLSL ES's operator computes the same.
};

/// Converts the operands as the operator needs, or reports why it takes no such ones. That includes
/// a right operand that is a constant for which it is an error, such as an integer's divisor of 0.
/// `word` is the operator, or its compound assignment.
[[nodiscard]] std::optional<BinaryOperation> resolveBinary(ValueMaker& maker, Operator op,
                                                           const syntax::Word& word, Value& left,
                                                           Value& right);
/// On the operands as `resolveBinary` left them.
[[nodiscard]] Value applyBinary(ValueMaker& maker, const BinaryOperation& operation, Span span,
                                const Value& left, const Value& right);
/// `-`, `!` and `~`.
[[nodiscard]] Value applyUnary(ValueMaker& maker, const syntax::Expr& source, const Value& operand);

}  // namespace fragscope::wgsl
