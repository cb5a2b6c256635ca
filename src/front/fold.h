#pragma once

#include <vector>

#include "program/program.h"

namespace fragscope {

/// The value of a well-typed expression whose operands are all constant, with the very bits that
/// the evaluator would compute. Empty if it is no constant expression: an operand is not
/// constant, or it is an assignment, a comma, a call, a derivative or a texture read.
[[nodiscard]] std::vector<Word> foldConstant(const Expr& expr);

/// How many primitive operations a built-in or a binary operator expands to; zero for the rest.
[[nodiscard]] std::uint32_t primitiveCount(const Expr& expr);

}  // namespace fragscope
