#include <utility>

#include "eval/lowering.h"
#include "eval/trace.h"
#include "program/expansion.h"

namespace fragscope::eval {
namespace {

/// Up to this many nodes, computing an operand in every lane is quicker than parking some.
constexpr int kSpeculationBudget = 24;

/// In `x * (x += 1.0)`, drivers read the first `x` only when they multiply. Code golfers count on
/// it.
bool readsLeftLast(const Expr& binary) {
    if (binary.op == Operator::And || binary.op == Operator::Or || binary.op == Operator::Comma) {
        return false;
    }
    const Expr* left = binary.operands[0];
    if (left->hasEffects || !binary.operands[1]->hasEffects) return false;
    left = rootOf(left);
    return left->kind == ExprKind::Variable;
}

}  // namespace

Scalars Lowering::lower(const Expr& expr) {
    Scalars value;
    switch (expr.kind) {
        case ExprKind::Literal:
            value = halved(expr, constantScalars(builder_, expr.type, expr.constant));
            if (expr.site == watchedSite_) builder_.observe(expr.site, value);
            return value;
        case ExprKind::Variable:
        case ExprKind::Member:
        case ExprKind::Swizzle:
        case ExprKind::Index: return finishRead(expr, lowerPlace(expr));
        case ExprKind::Binary: return lowerChain(expr);
        case ExprKind::Assign:
        case ExprKind::Prefix:
        case ExprKind::Postfix: return lowerAssignment(expr);
        case ExprKind::Ternary: value = halved(expr, lowerTernary(expr)); break;
        case ExprKind::Call: value = lowerCall(expr); break;
        default: value = lowerOperation(expr); break;
    }
    value = adopt(expr, std::move(value));
    finish(expr.site, value);
    return value;
}

Scalars Lowering::adopt(const Expr& expr, Scalars computed) {
    if (adopted_.empty() || !adopted_[expr.site]) return computed;
    Scalars value = builder_.adopt(expr.site, computed);
    // A driver may make a NaN or an infinity where the CPU makes none.
    builder_.check(expr.site, value, {&computed, 1});
    return value;
}

/// Leaves a variable or an access unfinished, since the caller knows how much of it is read.
Place Lowering::lowerPlace(const Expr& expr) {
    if (expr.kind == ExprKind::Variable) return places_.of(*expr.variable);
    const Expr& base = *expr.operands[0];
    if (base.kind != ExprKind::Variable && !isAccess(base))
        return narrow(Places::of(base, lower(base)), expr);
    Place whole = lowerPlace(base);
    builder_.check(base.site);
    finishBase(base, whole);
    return narrow(std::move(whole), expr);
}

Place Lowering::narrow(Place whole, const Expr& access) {
    if (access.kind != ExprKind::Index) return Places::part(std::move(whole), access);
    return places_.element(std::move(whole), access, lower(*access.operands[1])[0]);
}

void Lowering::finishBase(const Expr& expr, const Place& place) {
    const bool wanted = expr.site == watchedSite_ ||
                        (watches(expr.site) && place.type.scalarCount() <= kMaxRecordedBase);
    finish(expr.site, wanted ? halved(expr, places_.read(place)) : Scalars{});
}

Scalars Lowering::finishRead(const Expr& expr, const Place& place, bool partly) {
    // What our own code reads is the finished colour, which has a check of its own.
    if (!program_.sites[expr.site].hidden) places_.expectWritten(place, partly);
    builder_.check(expr.site);
    Scalars value = adopt(expr, halved(expr, places_.read(place)));
    finish(expr.site, value);
    return value;
}

Lowering::Target Lowering::lowerTarget(const Expr& expr) {
    if (expr.kind == ExprKind::Variable) return {{&expr, places_.of(*expr.variable)}};
    Target target = lowerTarget(*expr.operands[0]);
    target.emplace_back(&expr, narrow(target.back().second, expr));
    builder_.check(expr.site);
    return target;
}

Scalars Lowering::readTarget(const Target& target, bool partly) {
    for (std::size_t at = 0; at + 1 < target.size(); ++at)
        finishBase(*target[at].first, target[at].second);
    return finishRead(*target.back().first, target.back().second, partly);
}

Scalars Lowering::lowerChain(const Expr& last) {
    std::vector<const Expr*> chain;
    const Expr* first = &last;
    for (; first->kind == ExprKind::Binary; first = first->operands[0]) chain.push_back(first);
    const bool readsLate = readsLeftLast(*chain.back());
    Scalars value = readsLate ? Scalars{} : lower(*first);
    for (; !chain.empty(); chain.pop_back()) {
        const Expr& expr = *chain.back();
        if (expr.op == Operator::And || expr.op == Operator::Or) {
            value = lowerLogical(expr, std::move(value));
        } else {
            std::array operands{std::move(value), lower(*expr.operands[1])};
            if (readsLate && expr.operands[0] == first) operands[0] = lower(*first);
            value = halved(expr, expandOperation(expr, operands));
            if (expr.op != Operator::Comma) builder_.check(expr.site, value, operands);
        }
        value = adopt(expr, std::move(value));
        finish(expr.site, value);
    }
    return value;
}

bool Lowering::isSpeculable(const Expr& expr, int& budget) const {
    if (survey_.picksLevels) return false;  // See kForLevel.
    if (--budget < 0 || expr.hasEffects || watches(expr.site) || watch_ >= Watch::Lines)
        return false;
    if (expr.kind == ExprKind::Builtin &&
        (expr.overload->traits & (kReadsQuad | kReadsTexture)) != 0)
        return false;
    for (const Expr* operand : expr.operands) {
        if (!isSpeculable(*operand, budget)) return false;
    }
    return expr.type.isBasic() && expr.writes.empty();
}

/// It goes uncharged, so that a frame never exhausts a pixel that its probe would finish.
Scalars Lowering::speculate(const Expr& expr) {
    const bool outer = std::exchange(speculating_, true);
    Scalars value = lower(expr);
    speculating_ = outer;
    return value;
}

Scalars Lowering::lowerLogical(const Expr& expr, Scalars left) {
    const Expr& right = *expr.operands[1];
    if (int budget = kSpeculationBudget; isSpeculable(right, budget)) {
        std::array operands{std::move(left), speculate(right)};
        return expandOperation(expr, operands);
    }
    const Place result = places_.temporary(&expr, expr.type);
    places_.write(result, left);
    builder_.park(builder_.openLabel(), expr.op == Operator::And ? kParkIfFalse : kParkIfTrue,
                  left[0].ref);
    places_.write(result, lower(right));
    builder_.closeLabel();
    return places_.read(result);
}

Scalars Lowering::lowerTernary(const Expr& expr) {
    const Scalars condition = lower(*expr.operands[0]);
    const Expr& ifTrue = *expr.operands[1];
    const Expr& ifFalse = *expr.operands[2];
    if (int budget = kSpeculationBudget;
        isSpeculable(ifTrue, budget) && isSpeculable(ifFalse, budget)) {
        std::array operands{condition, speculate(ifTrue), speculate(ifFalse)};
        return expandOperation(expr, operands);
    }
    const Place result = places_.temporary(&expr, expr.type);
    const std::uint32_t end = builder_.openLabel();
    builder_.park(builder_.openLabel(), kParkIfFalse, condition[0].ref);
    places_.write(result, lower(ifTrue));
    builder_.park(end);
    builder_.closeLabel();
    places_.write(result, lower(ifFalse));
    builder_.closeLabel();
    return places_.read(result);
}

Scalars Lowering::lowerAssignment(const Expr& expr) {
    const Expr& left = *expr.operands[0];
    const Target target = lowerTarget(left);
    const bool hasRight = expr.kind == ExprKind::Assign;
    const Type rightType = hasRight ? expr.operands[1]->type : Type::of(left.type.base);
    Scalars value =
        hasRight ? lower(*expr.operands[1]) : Scalars{Scalar{&builder_, 0, left.type.base}.like(1)};
    Scalars before;
    if (expr.op != Operator::None) {
        before = readTarget(target);
        const std::array operands{before, value};
        value = halved(expr.site, left.type, left.precision,
                       expandBinary(expr.op, left.type, before, rightType, operands[1]));
        builder_.check(expr.site, value, operands);
        value = adopt(expr, std::move(value));
    } else {
        value = halved(expr.site, left.type, left.precision, std::move(value));
    }
    places_.write(target.back().second, value);
    if (expr.kind == ExprKind::Postfix) value = before;
    finish(expr.site, value);
    finishStore(expr.writes[0], target);
    return value;
}

Scalars Lowering::lowerOperation(const Expr& expr) {
    std::vector<Scalars> operands;
    Target out;  // No built-in has more than one `out` parameter, and it comes last.
    for (const Expr* operand : expr.operands) {
        const bool isOut = directionOfArgument(expr, operands.size()) == Direction::Out;
        if (isOut) out = lowerTarget(*operand);
        operands.push_back(isOut ? Scalars{} : lower(*operand));
    }
    builder_.beginOperation(expr.site);
    Scalars value = halved(expr, expandOperation(expr, operands));
    if (!out.empty()) {
        places_.write(out.back().second, operands.back());
        halveInPlace(expr.writes[0], out.back().second, out.back().first->precision);
        finishStore(expr.writes[0], out);
    }
    builder_.check(expr.site, expr.kind == ExprKind::Builtin ? value : Scalars{}, operands);
    return value;
}

Scalars Lowering::lowerCall(const Expr& expr) {
    const Function& function = *expr.function;
    std::vector<Scalars> arguments;
    std::vector<std::pair<const Variable*, Target>> outs;
    for (const Variable* parameter : function.parameters) {
        const Expr& argument = *expr.operands[arguments.size()];
        if (parameter->direction == Direction::In) {
            arguments.push_back(lower(argument));
            continue;
        }
        const Target target = lowerTarget(argument);
        arguments.push_back(parameter->direction == Direction::InOut ? readTarget(target, true)
                                                                     : Scalars{});
        outs.emplace_back(parameter, target);
    }
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Place place = places_.of(*function.parameters[at]);
        if (arguments[at].empty())
            places_.clear(place);
        else
            places_.write(place, arguments[at]);
    }

    const bool hasResult = function.result.base != Base::Void;
    builder_.openLabel();
    if (watchesFrames(watch_)) builder_.enter(expr.site);
    if (survey_.functions[function.id].inlined) {
        lowerBody(function);
    } else {
        builder_.call(routines_[function.id]);
        for (const Variable* parameter : function.parameters) places_.forget(*parameter);
        if (survey_.functions[function.id].writesGlobals) builder_.forgetShared();
        if (hasResult) {
            builder_.forget(resultOf(function).first);
            builder_.forget(fellOffEnd(function).first);
        }
    }
    builder_.closeLabel(watchesFrames(watch_));

    for (std::size_t at = 0; at < outs.size(); ++at) {
        const auto& [parameter, target] = outs[at];
        places_.copy(places_.of(*parameter), target.back().second);
        halveInPlace(expr.writes[at], target.back().second, target.back().first->precision);
        finishStore(expr.writes[at], target);
    }
    if (!hasResult) return {};
    hazardIf(places_.read(fellOffEnd(function))[0], HazardKind::MissingReturn);
    builder_.check(expr.site);
    return places_.read(resultOf(function));
}

}  // namespace fragscope::eval
