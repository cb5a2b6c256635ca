#pragma once

#include <optional>

#include "program/program.h"

namespace fragscope {

/// A `min` or a `max` spelt as a comparison, such as the union `a.x < b.x ? a : b`: the operand of
/// the comparison that wins if it is true, and the one that wins if it is false.
struct Contest {
    const Expr* ifTrue = nullptr;
    const Expr* ifFalse = nullptr;

    [[nodiscard]] const Expr& winner(bool outcome) const { return outcome ? *ifTrue : *ifFalse; }
};

[[nodiscard]] std::optional<Contest> contestOfTernary(const Expr& ternary);
/// `if (d < best.x) best = vec2(d, 2.0);` or `if (a < b) return a; return b;`.
[[nodiscard]] std::optional<Contest> contestOfStatement(const Stmt& stmt, const Function& function);
/// Whether the function's own body has no loop, and no branch that is not a Contest.
[[nodiscard]] bool onlyContestsBranch(const Function& function);

}  // namespace fragscope
