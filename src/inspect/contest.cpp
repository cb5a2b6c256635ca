#include "inspect/contest.h"

#include <algorithm>
#include <array>
#include <span>

namespace fragscope {
namespace {

/// Whether both name the same variable, or the same part of it.
bool samePlace(const Expr& a, const Expr& b) {
    if (a.kind != b.kind) return false;
    if (a.kind == ExprKind::Variable) return a.variable == b.variable;
    if (a.kind == ExprKind::Literal) return a.constant == b.constant;
    return isAccess(a) && a.member == b.member && a.swizzle == b.swizzle && a.type == b.type &&
           std::ranges::equal(a.operands, b.operands,
                              [](const Expr* x, const Expr* y) { return samePlace(*x, *y); });
}

/// Whether `value` is `rival`, is the whole of which `rival` is a part, or is built around it.
bool carries(const Expr& value, const Expr& rival) {
    if (value.kind == ExprKind::Construct) {
        return std::ranges::any_of(value.operands,
                                   [&](const Expr* part) { return carries(*part, rival); });
    }
    return samePlace(value, rival) || (isAccess(rival) && carries(value, *rival.operands[0]));
}

/// Both ways round, if this compares two things that are not constants.
std::optional<std::array<Contest, 2>> possibleContests(const Expr& test) {
    if (test.kind != ExprKind::Binary || test.op < Operator::Less ||
        test.op > Operator::GreaterEqual) {
        return std::nullopt;
    }
    const Expr* left = test.operands[0];
    const Expr* right = test.operands[1];
    if (!constantOf(*left).empty() || !constantOf(*right).empty()) return std::nullopt;
    return std::array{Contest{left, right}, Contest{right, left}};
}

std::span<const Stmt* const> statementsOf(const Stmt* const& body) {
    if (!body) return {};
    return body->kind == StmtKind::Block ? std::span(body->children) : std::span(&body, 1);
}

bool returns(const Stmt* const& body, const Expr& rival) {
    return std::ranges::any_of(statementsOf(body), [&](const Stmt* stmt) {
        return stmt->kind == StmtKind::Return && stmt->expr && carries(*stmt->expr, rival);
    });
}

bool replaces(const Stmt* const& body, Contest contest) {
    return std::ranges::any_of(statementsOf(body), [&](const Stmt* stmt) {
        const Expr* assign = stmt->kind == StmtKind::Expression ? stmt->expr : nullptr;
        return assign && assign->kind == ExprKind::Assign && assign->op == Operator::None &&
               carries(*assign->operands[0], *contest.ifFalse) &&
               carries(*assign->operands[1], *contest.ifTrue);
    });
}

}  // namespace

std::optional<Contest> contestOfTernary(const Expr& ternary) {
    const auto contests = possibleContests(*ternary.operands[0]);
    if (!contests) return std::nullopt;
    const Expr& first = *ternary.operands[1];
    const Expr& second = *ternary.operands[2];
    for (const Contest contest : *contests) {
        // `p.x < p.y ? p : p.yx` keeps both, so nobody loses.
        if (carries(first, *contest.ifTrue) && carries(second, *contest.ifFalse) &&
            !carries(first, *contest.ifFalse) && !carries(second, *contest.ifTrue)) {
            return contest;
        }
    }
    return std::nullopt;
}

std::optional<Contest> contestOfStatement(const Stmt& stmt, const Function& function) {
    if (stmt.kind != StmtKind::If) return std::nullopt;
    const auto contests = possibleContests(*stmt.expr);
    if (!contests) return std::nullopt;
    for (const Contest contest : *contests) {
        if (replaces(stmt.body, contest)) return contest;
        if (returns(stmt.body, *contest.ifTrue) && !returns(stmt.body, *contest.ifFalse) &&
            returns(stmt.otherwise ? stmt.otherwise : function.body, *contest.ifFalse)) {
            return contest;
        }
    }
    return std::nullopt;
}

bool onlyContestsBranch(const Function& function) {
    return std::ranges::all_of(statementsOf(function.body), [&](const Stmt* stmt) {
        return stmt->kind == StmtKind::Declare || stmt->kind == StmtKind::Expression ||
               stmt->kind == StmtKind::Return || contestOfStatement(*stmt, function);
    });
}

}  // namespace fragscope
