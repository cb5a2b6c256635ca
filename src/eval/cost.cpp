#include <algorithm>

#include "eval/evaluator.h"

namespace fragscope {
namespace {

/// Passing a vector on costs a GPU nothing, but an array or a struct has to be copied.
std::uint32_t copyCost(const Type& type) {
    return type.isBasic() || type.base == Base::Sampler ? 0 : type.scalarCount();
}

std::uint32_t expressionCost(const Expr& expr) {
    if (!expr.constant.empty()) return 0;
    const std::uint32_t scalars = expr.type.scalarCount();
    switch (expr.kind) {
        case ExprKind::Literal:
        case ExprKind::Variable:
        case ExprKind::Member:
        case ExprKind::Swizzle: return 0;
        case ExprKind::Index: return constantOf(*expr.operands[1]).empty() ? scalars : 0;
        case ExprKind::Construct: return copyCost(expr.type);
        case ExprKind::Call: return 1;
        case ExprKind::Assign:
            if (expr.op == Operator::None) return 0;
            [[fallthrough]];
        case ExprKind::Binary: {
            const Type& left = expr.operands[0]->type;
            const Type& right = expr.operands[1]->type;
            if (expr.op == Operator::Comma) return 1;
            if (isMatrixProduct(expr.op, left, right)) return scalars * right.rows;
            [[fallthrough]];
        }
        default: return std::max(scalars, expr.operands[0]->type.scalarCount());
    }
}

}  // namespace

std::uint32_t operationCost(const Site& site) {
    switch (site.kind) {
        case SiteKind::Expression: return expressionCost(*site.expr);
        case SiteKind::Declare:
            return site.variable->constant.empty() ? site.type.scalarCount() : 0;
        case SiteKind::Write: return site.expr->type.scalarCount();
        case SiteKind::Part: return 0;
        case SiteKind::Parameter: return copyCost(site.type);
        case SiteKind::Return: return std::max(1U, copyCost(site.type));
        default: return 1;
    }
}

}  // namespace fragscope
