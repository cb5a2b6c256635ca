#include "draw/gpu_trace.h"

#include "program/builtins.h"

namespace fragscope {
namespace {

bool callsBuiltin(const Expr* expr) {
    for (; expr->kind == ExprKind::Binary; expr = expr->operands[0]) {
        if (callsBuiltin(expr->operands[1])) return true;
    }
    return expr->kind == ExprKind::Builtin || std::ranges::any_of(expr->operands, callsBuiltin);
}

bool truncatesFloat(const Expr& expr) {
    return expr.kind == ExprKind::Construct && expr.type.isBasic() &&
           expr.type.base != Base::Float &&
           std::ranges::any_of(expr.operands,
                               [](const Expr* each) { return each->type.base == Base::Float; });
}

/// Whether its result may be far from the CPU's even though its operands are close to the CPU's.
bool mayLeap(const Expr& expr) {
    if (expr.kind == ExprKind::Binary) {
        return expr.op >= Operator::Less && expr.op <= Operator::NotEqual &&
               expr.operands[0]->type.base == Base::Float;
    }
    if (expr.kind != ExprKind::Builtin) return truncatesFloat(expr);
    const Behavior& behavior = behaviorOf(expr);
    return (expr.overload->traits & (kReadsQuad | kReadsTexture)) != 0 || behavior.isSine ||
           behavior.wraps || behavior.edge != Edge::Nowhere || behavior.hazard.when != nullptr;
}

/// Adds the outermost expressions that compute any of this value, and do not merely pass it on.
void findComputed(const Expr& expr, std::vector<const Expr*>& found) {
    if (!constantOf(expr).empty() && !callsBuiltin(&expr)) return;
    const auto findIn = [&](std::size_t first) {
        for (const Expr* operand : std::span(expr.operands).subspan(first))
            findComputed(*operand, found);
    };
    const Expr* root = rootOf(&expr);
    switch (root->kind) {
        case ExprKind::Variable:
            // Drivers interpolate in their own ways.
            if (root->variable->storage == Storage::Input && expr.type.isBasic() &&
                root->variable->system == SystemValue::None) {
                found.push_back(&expr);
            }
            return;
        // What these give is recorded where it is returned or stored. Adding one is exact.
        case ExprKind::Call:
        case ExprKind::Assign:
        case ExprKind::Prefix:
        case ExprKind::Postfix: return;
        default: break;
    }
    if (root != &expr) return findComputed(*root, found);
    if (expr.kind == ExprKind::Ternary || expr.op == Operator::Comma) return findIn(1);
    if (expr.op == Operator::And || expr.op == Operator::Or) return;
    if (expr.kind != ExprKind::Construct || truncatesFloat(expr)) return found.push_back(&expr);
    const std::size_t before = found.size();
    findIn(0);
    if (expr.type.isBasic() && found.size() > before + 1) {
        found.resize(before);
        found.push_back(&expr);
    }
}

}  // namespace

std::vector<bool> recordedSites(const Program& program) {
    std::vector<const Expr*> found;
    for (const Site& site : program.sites) {
        if (site.hidden || !site.expr) continue;
        const Expr& expr = *site.expr;
        if (site.kind == SiteKind::Write) {
            if (expr.kind != ExprKind::Assign) continue;
            if (expr.op == Operator::None) {
                findComputed(*expr.operands[1], found);
            } else {
                found.push_back(&expr);
            }
        } else if (site.isStep()) {
            // A constant's initialiser must stay a constant expression.
            if (!site.variable || site.variable->constant.empty()) findComputed(expr, found);
        } else if (site.kind == SiteKind::Expression && expr.constant.empty()) {
            if (mayLeap(expr)) found.push_back(&expr);
            if (expr.kind == ExprKind::Ternary) findComputed(*expr.operands[0], found);
            if (expr.op != Operator::And && expr.op != Operator::Or) continue;
            for (const Expr* operand : expr.operands) findComputed(*operand, found);
        }
    }
    std::vector<bool> recorded(program.sites.size());
    for (const Expr* expr : found) recorded[expr->site] = true;
    return recorded;
}

}  // namespace fragscope
