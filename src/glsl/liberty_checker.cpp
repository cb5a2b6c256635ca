// The rules are those of GLSL 4.60: sections 4.1.10 for conversions, 4.1.11 for lists and 6.1 for
// overloads.

#include "glsl/liberty_checker.h"

#include <algorithm>

#include "program/builtins.h"

namespace fragscope {
inline namespace deferred {

struct LibertyChecker::Candidate {
    const Function* function = nullptr;
    const Overload* overload = nullptr;
    std::vector<Type> parameters;
    std::vector<bool> converted{};  // By argument.

    /// It converts no argument that the other takes as it is, and fewer in all.
    [[nodiscard]] bool beats(const Candidate& other) const {
        return converted != other.converted &&
               std::ranges::equal(converted, other.converted, std::less_equal<bool>());
    }
};

bool LibertyChecker::converts(const Type& from, const Type& to) const {
    if (!from.isBasic() || to != Type::of(to.base, from.rows, from.columns)) return false;
    if (from.base == Base::Int && to.base == Base::Uint) return rules_.allows(kIntToUint);
    return (from.base == Base::Int || from.base == Base::Uint) && to.base == Base::Float &&
           rules_.allows(kIntToFloat);
}

[[gnu::noinline]] const Expr* LibertyChecker::convert(const Expr& value, const Type& wanted) {
    const Expr* operand = &value;
    if (!converts(value.type, wanted)) return operand;
    Expr* conversion =
        checker_.newExpr(ExprKind::Construct, {.span = value.span}, wanted, {&operand, 1});
    conversion->isImplicit = true;
    checker_.finish(conversion);
    return conversion;
}

[[gnu::noinline]] void LibertyChecker::balance(const Expr*& left, const Expr*& right) {
    if (!left->type.isBasic() || !right->type.isBasic()) return;
    const Base base = std::max(left->type.base, right->type.base);
    for (const Expr** side : {&left, &right})
        *side = convert(**side, Type::of(base, (*side)->type.rows, (*side)->type.columns));
}

std::span<const Function* const> LibertyChecker::functionsNamed(Symbol name) {
    auto& byName = checker_.functionsByName_;
    const auto& functions = checker_.program_.functions;
    Lexicon& lexicon = checker_.files_.lexicon;
    byName.resize(lexicon.size());
    for (std::size_t& next = checker_.sortedFunctions_; next < functions.size(); ++next)
        byName[lexicon.intern(functions[next].name)].push_back(&functions[next]);
    return byName[name];
}

std::vector<LibertyChecker::Candidate> LibertyChecker::candidatesFor(const Token& name,
                                                                     Checker::Operands arguments) {
    std::vector<Candidate> candidates;
    const auto consider = [&](Candidate candidate, const auto& isOut) {
        if (candidate.parameters.size() != arguments.size()) return;
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            const Type& given = arguments[i]->type;
            const bool differs = given != candidate.parameters[i];
            if (differs && (isOut(i) || !converts(given, candidate.parameters[i]))) return;
            candidate.converted.push_back(differs);
        }
        // The author's function takes the place of a built-in that has the same parameters.
        if (candidate.function || !checker_.findFunction(name.symbol, candidate.parameters))
            candidates.push_back(std::move(candidate));
    };
    for (const Function* function : functionsNamed(name.symbol)) {
        Candidate candidate{.function = function};
        for (const Variable* each : function->parameters)
            candidate.parameters.push_back(each->type);
        consider(std::move(candidate), [&](std::size_t i) {
            return function->parameters[i]->direction != Direction::In;
        });
    }
    for (const Overload& overload : checker_.builtinsNamed(checker_.spelling(name))) {
        if (!checker_.isAvailable(overload)) continue;
        Candidate candidate{.overload = &overload};
        for (const auto& each : overload.parameters) candidate.parameters.push_back(each.type);
        consider(std::move(candidate), [&](std::size_t i) { return overload.parameters[i].out; });
    }
    return candidates;
}

[[gnu::noinline]] Expr* LibertyChecker::resolve(const syntax::Expr& source,
                                                Checker::Operands arguments) {
    const Token& name = source.operands[0]->token;
    std::vector<Candidate> candidates = candidatesFor(name, arguments);
    // A later version's built-in is the last resort: `abs(-1)` is a float in 1.20.
    const auto isTooNew = [&](const Candidate& each) {
        return checker_.desktop_ && each.overload &&
               firstVersionOf(*each.overload) > rules_.version;
    };
    if (!std::ranges::all_of(candidates, isTooNew)) std::erase_if(candidates, isTooNew);
    if (candidates.empty()) return nullptr;

    const Candidate* best = candidates.data();
    for (const Candidate& each : candidates) {
        if (each.beats(*best)) best = &each;
    }
    const auto isRival = [&](const Candidate& each) { return &each != best && !best->beats(each); };
    if (std::ranges::any_of(candidates, isRival)) {
        reporter_.error(name.span,
                        "more than one '{}' fits these arguments equally well; give them the types "
                        "of the one that you mean",
                        {name.symbol});
    } else if (candidates.size() > 1 && best->function) {
        warnings_.ifBefore(400, name.span, "choosing among overloads that all convert an argument");
    }

    std::vector<const Expr*> operands;
    operands.reserve(arguments.size());
    for (std::size_t i = 0; i < arguments.size(); ++i)
        operands.push_back(convert(*arguments[i], best->parameters[i]));
    Expr* call =
        best->function
            ? checker_.newExpr(ExprKind::Call, source, best->function->result, operands)
            : checker_.newExpr(ExprKind::Builtin, source, best->overload->result, operands);
    call->function = best->function;
    call->overload = best->overload;
    call->hasEffects |= best->function != nullptr;
    return call;
}

[[gnu::noinline]] const Expr* LibertyChecker::list(const syntax::Expr& source, const Type& type) {
    if (source.kind != ExprKind::Construct) {
        const Expr* value = checker_.converted(checker_.expression(source), type);
        return checker_.expectType(value, type, "this value of the list") ? value : nullptr;
    }
    warnings_.ifBefore(420, source.token.span, "a list in braces");
    const bool isStruct = type.structure && !type.isArray();
    if (type.isScalar() || checker_.holdsSampler(type))
        return reporter_.error(source.span, "{} takes no list in braces", {type});
    const std::size_t count = isStruct ? type.structure->members.size() : type.indexCount();
    if (source.operands.size() != count) {
        return reporter_.error(source.span, "{} is made from {} values, and this gives it {}",
                               {type, count, source.operands.size()});
    }
    std::vector<const Expr*> values;
    for (std::size_t i = 0; i < count; ++i) {
        values.push_back(
            list(*source.operands[i], isStruct ? type.structure->members[i].type : type.indexed()));
        if (!values.back()) return nullptr;
    }
    return checker_.finish(checker_.newExpr(ExprKind::Construct, source, type, values));
}

[[gnu::noinline]] void LibertyChecker::giveDefault(Variable& uniform, const Expr& value) {
    warnings_.ifBefore(120, value.span, "a uniform's first value");
    const std::vector<Word>& words = constantOf(value);
    if (words.empty()) reporter_.error(value.span, "a uniform's first value must be a constant");
    uniform.defaults.clear();
    for (std::uint32_t i = 0; i < words.size(); ++i)
        uniform.defaults.push_back(numberOf(uniform.type.baseAt(i), words[i]));
}

[[gnu::noinline]] void LibertyChecker::allowComputed(Variable& constant, const Expr& value) {
    if (checker_.desktop_ && !constant.function) {
        reporter_.warning(value.span,
                          "this runs here, but a strict driver refuses a 'const' outside a "
                          "function whose value is not constant");
    } else {
        warnings_.ifBefore(420, value.span, "a 'const' that is not known before the shader runs");
    }
    constant.isConst = false;
    constant.isReadOnly = true;
}

[[gnu::noinline]] const Expr* LibertyChecker::swizzleScalar(const syntax::Expr& source,
                                                            const Expr* scalar) {
    warnings_.ifBefore(420, source.token.span, "a swizzle of a scalar");
    const auto size = static_cast<int>(checker_.spelling(source.token).size());
    if (size == 1) return scalar;
    return checker_.finish(checker_.newExpr(ExprKind::Construct, source,
                                            Type::of(scalar->type.base, size), {&scalar, 1}));
}

}  // namespace deferred
}  // namespace fragscope
