#include "glsl/precisions.h"

#include <algorithm>

#include "program/builtins.h"
#include "program/half.h"

namespace fragscope {
namespace {

/// A fragment shader's integers are `mediump` unless it says otherwise, which few do. GLSL allows
/// more precision than is asked for, so `float(i)` takes its context's, as a literal does.
Precision lentBy(const Expr& operand) {
    const bool lends = operand.type.base == Base::Float || operand.precision == Precision::High;
    return lends ? operand.precision : Precision::None;
}

Precision highestOperandOf(const Expr& expr) {
    Precision highest = Precision::None;
    for (std::size_t at = 0; at < expr.operands.size(); ++at) {
        if (expr.overload && expr.overload->parameters[at].out) continue;
        highest = std::max(highest, lentBy(*expr.operands[at]));
    }
    return highest;
}

bool readsTexture(const Expr& expr) {
    return expr.overload && (expr.overload->traits & kReadsTexture) != 0;
}

/// None where nothing in it has a qualifier.
Precision precisionFromOperands(const Expr& expr) {
    if (expr.type.base == Base::Bool || expr.type.structure) return Precision::None;
    if (expr.kind == ExprKind::Variable) return expr.variable->precision;
    if (expr.kind == ExprKind::Call) return expr.function->precision;
    if (expr.kind == ExprKind::Member)
        return expr.operands[0]->type.structure->members[expr.member].precision;
    if (isAccess(expr) || expr.kind == ExprKind::Assign || readsTexture(expr))
        return expr.operands[0]->precision;
    if (expr.op == Operator::Comma) return expr.operands[1]->precision;
    const Precision fixed = behaviorOf(expr).precision;
    return fixed != Precision::None ? fixed : highestOperandOf(expr);
}

/// What the operation runs at, for an operand that has no precision of its own. None if it cannot
/// be told.
Precision precisionAround(const Expr& expr, std::size_t operand, Precision highestOperand) {
    if (expr.kind == ExprKind::Call) return expr.function->parameters[operand]->precision;
    if (expr.kind == ExprKind::Construct && expr.type.structure && !expr.type.isArray())
        return expr.type.structure->members[operand].precision;
    if (readsTexture(expr) || (expr.op == Operator::Comma && operand == 0)) return Precision::None;
    return expr.type.base == Base::Float ? expr.precision : highestOperand;
}

bool isPlaceOrConstant(const Expr& expr) {
    return expr.kind == ExprKind::Variable || isAccess(expr) || !constantOf(expr).empty();
}

/// Whether it may give a number that binary16 lacks. What a shader has stored is rounded already.
bool needsRounding(const Expr& expr) {
    if (const std::vector<Word>& exact = constantOf(expr); !exact.empty()) {
        std::vector<Word> rounded = exact;
        roundHalves(expr.type, expr.precision, rounded);
        return rounded != exact;
    }
    const Expr* root = rootOf(&expr);
    if (!constantOf(*root).empty()) return true;
    if (root->kind == ExprKind::Variable) return root->variable->isGiven();
    switch (expr.kind) {
        case ExprKind::Binary: return expr.op != Operator::Comma;
        case ExprKind::Assign: return expr.op != Operator::None;
        case ExprKind::Prefix:
        case ExprKind::Builtin: return true;
        case ExprKind::Construct:
            return expr.type.structure || std::ranges::any_of(expr.operands, [](const Expr* each) {
                       return each->type.base != Base::Float;
                   });
        default: return false;
    }
}

}  // namespace

void resolvePrecisions(Program& program) {
    // Operands come before what consumes them.
    for (Expr& expr : program.exprs) expr.precision = precisionFromOperands(expr);

    struct Context {
        Precision precision = Precision::None;
        bool staysExact = false;
    };
    std::vector<Context> contexts(program.sites.size());
    for (const Site& site : program.sites) {
        if (!site.expr) continue;
        if (site.kind == SiteKind::Declare)
            contexts[site.expr->site] = {site.variable->precision, site.variable->isConst};
        if (site.kind == SiteKind::Return) contexts[site.expr->site] = {site.function->precision};
    }
    for (auto expr = program.exprs.rbegin(); expr != program.exprs.rend(); ++expr) {
        const Context context = contexts[expr->site];
        if (expr->precision == Precision::None && expr->type.base == Base::Float) {
            expr->precision =
                context.precision != Precision::None ? context.precision : Precision::High;
        }
        if (holdsHalves(expr->type, expr->precision)) {
            program.hasHalves |= !program.sites[expr->site].hidden;
            expr->rounds = !context.staysExact && needsRounding(*expr);
        }
        const Precision highest = highestOperandOf(*expr);
        for (std::size_t at = 0; at < expr->operands.size(); ++at) {
            const Expr& operand = *expr->operands[at];
            // Compilers fold a constant expression in 32 bits. Of an array or a struct that is only
            // picked from, it is enough to round the part.
            const bool isPicked =
                isAccess(*expr) && !operand.type.isBasic() && isPlaceOrConstant(operand);
            contexts[operand.site] = {precisionAround(*expr, at, highest),
                                      !expr->constant.empty() || isPicked};
        }
    }
    program.hasHalves |= std::ranges::any_of(program.sites, [](const Site& site) {
        return site.variable && !site.hidden && isHalf(site.type, site.variable->precision);
    });
}

}  // namespace fragscope
