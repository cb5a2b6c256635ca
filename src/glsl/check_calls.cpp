#include <algorithm>
#include <array>

#include "glsl/checker.h"
#include "glsl/hints.h"
#include "glsl/liberty_checker.h"
#include "program/builtins.h"

namespace fragscope {
namespace {

const Token& calledName(const syntax::Expr& call) { return call.operands[0]->token; }

std::vector<Type> typesOf(std::span<const Expr* const> arguments) {
    std::vector<Type> types;
    types.reserve(arguments.size());
    for (const Expr* argument : arguments) types.push_back(argument->type);
    return types;
}

std::string listOf(std::span<const Type> types) {
    std::string list;
    for (const Type& type : types) list += (list.empty() ? "" : ", ") + type.name();
    return list;
}

/// How far arguments are from fitting parameters. An int for a float is the likeliest slip.
std::size_t misfit(std::span<const Type> arguments, std::span<const Type> parameters) {
    const auto [fewer, more] = std::minmax({arguments.size(), parameters.size()});
    std::size_t cost = 1000 * (more - fewer);
    for (std::size_t i = 0; i < fewer; ++i) {
        const Type& given = arguments[i];
        const Type& wanted = parameters[i];
        if (given == wanted) continue;
        const bool sameShape = given.rows == wanted.rows && given.columns == wanted.columns;
        const std::size_t reshape = given.isScalar() ? 6 : 8;
        const std::size_t change = !sameShape ? reshape : wanted.base == Base::Float ? 2 : 3;
        // The first argument is the one that the author most likely has right.
        cost += change + (i == 0 ? 1 : 0) + (!sameShape && given.base != wanted.base ? 2 : 0);
    }
    return cost;
}

}  // namespace

const Expr* Checker::call(const syntax::Expr& source) {
    const syntax::Expr& callee = *source.operands[0];
    if (callee.kind == ExprKind::Member) return arrayLength(source);
    std::vector<const Expr*> arguments;
    for (const syntax::Expr* argument : std::span(source.operands).subspan(1)) {
        arguments.push_back(expression(*argument));
    }
    const bool valid = std::ranges::count(arguments, nullptr) == 0;

    std::optional<Type> type;
    const Binding* binding = scopes_.find(callee.token.symbol);
    if (callee.kind == ExprKind::Index) {
        requireEs300(callee.span, "an array constructor");
        const syntax::Expr* size = callee.operands.size() > 1 ? callee.operands[1] : nullptr;
        type = arrayOf(namedType(callee.operands[0]->token), {true, size, callee.span},
                       arguments.size());
    } else if (callee.token.kind == TokenKind::TypeName || (binding && binding->structure)) {
        type = namedType(callee.token);
    } else if (binding && binding->kind != Binding::Kind::Function) {
        if (binding->kind == Binding::Kind::Broken) return nullptr;
        reporter_.error(callee.span, "here '{}' is a variable; rename it, or write '*' to multiply",
                        {callee.token.symbol});
        reporter_.note(binding->span, "it is declared here");
    } else if (valid) {
        return functionCall(source, arguments);
    }
    return type && valid ? construct(source, *type, arguments) : nullptr;
}

const Expr* Checker::arrayLength(const syntax::Expr& source) {
    const Token& method = calledName(source);
    const Expr* base = expression(*source.operands[0]->operands[0]);
    if (!base) return nullptr;
    const bool hasLength = base->type.isArray() || (base->type.rows > 1 && allows(kScalarSwizzles));
    if (method.symbol != "length"_s || !hasLength || source.operands.size() > 1) {
        return reporter_.error(method.span, "the only method is an array's length(); write {}(…)",
                               {method.symbol});
    }
    requireEs300(method.span, "length()");
    movedScalars_ -= base->variable ? base->type.scalarCount() : 0;
    const Type type = Type::of(Base::Int);
    Expr* count = newExpr(ExprKind::Literal, source, type, {});
    count->constant.push_back(base->type.indexCount());
    if (!base->hasEffects) return finish(count);
    Expr* sequence =
        newExpr(ExprKind::Binary, source, type, std::array<const Expr*, 2>{base, count});
    sequence->op = Operator::Comma;
    return finish(sequence);
}

bool Checker::fillsBasicType(const syntax::Expr& source, const Type& type, Operands arguments) {
    const std::uint32_t needed = type.scalarCount();
    std::uint32_t given = 0;
    for (const Expr* argument : arguments) {
        const char* fault = !argument->type.isBasic() ? "{} cannot be made from a {}"
                            : given >= needed         ? "{} is full before this {}; remove it"
                            : type.isMatrix() && argument->type.isMatrix() && arguments.size() > 1
                                ? "{} made from a {} takes no other argument"
                                : nullptr;
        if (fault) {
            reporter_.error(argument->span, fault, {type, argument->type});
            return false;
        }
        given += argument->type.scalarCount();
    }
    if (given >= needed || given == 1) return true;
    if (given > 0 && type.isMatrix() && arguments[0]->type.isMatrix()) return true;
    reporter_.error(source.span, "{} needs {} components, and this gives it {}",
                    {type, needed, given});
    return false;
}

const Expr* Checker::construct(const syntax::Expr& source, const Type& type,
                               std::span<const Expr*> arguments) {
    if (type.base == Base::Void || holdsSampler(type)) {
        return reporter_.error(source.span, "{} has no constructor", {type});
    }
    if (type.isBasic()) {
        if (!fillsBasicType(source, type, arguments)) return nullptr;
    } else {
        const std::size_t count = type.isArray() ? type.arraySize : type.structure->members.size();
        if (arguments.size() != count) {
            return reporter_.error(source.span, "{} is made from {} values, and this gives it {}",
                                   {type, count, arguments.size()});
        }
        for (std::size_t i = 0; i < count; ++i) {
            const Type wanted = type.isArray() ? type.indexed() : type.structure->members[i].type;
            arguments[i] = converted(arguments[i], wanted);
            if (!expectType(arguments[i], wanted, "value {} of {}", {i + 1, type})) return nullptr;
        }
    }
    return finish(newExpr(ExprKind::Construct, source, type, arguments));
}

Expr* Checker::resolve(const syntax::Expr& source, Operands arguments) {
    const Token& name = calledName(source);
    const std::vector<Type> types = typesOf(arguments);
    if (const Function* function =
            scopes_.find(name.symbol) ? findFunction(name.symbol, types) : nullptr) {
        Expr* expr = newExpr(ExprKind::Call, source, function->result, arguments);
        expr->function = function;
        expr->hasEffects = true;
        return expr;
    }
    if (desktop_ || allows(kIntToFloat)) return LibertyChecker(*this).resolve(source, arguments);
    for (const Overload& overload : overloadsOf(spelling(name))) {
        if (!isAvailable(overload) || !takes(overload, types)) continue;
        Expr* expr = newExpr(ExprKind::Builtin, source, overload.result, arguments);
        expr->overload = &overload;
        return expr;
    }
    return nullptr;
}

const Expr* Checker::functionCall(const syntax::Expr& source, Operands arguments) {
    if (Expr* expr = resolve(source, arguments)) return finishCall(expr);

    // Pasted code does not say what its host's channels hold, so each one's first use decides.
    for (const Expr* argument : arguments) {
        const Variable* channel = argument->variable;
        if (!channel || channel->type != Type::of(Base::Sampler) ||
            files_.roleOf(channel->span) != FileRole::Hidden) {
            continue;
        }
        Expr& use = program_.exprs[firstUses_[channel->id]];
        if (&use != argument) continue;
        for (const auto shape : {SamplerShape::Cube, SamplerShape::Volume, SamplerShape::Flat}) {
            use.type.sampler.shape = shape;
            program_.variables[channel->id].type = program_.sites[use.site].type = use.type;
            if (Expr* expr = resolve(source, arguments)) return finishCall(expr);
        }
    }
    return reporter_.isTerse() ? reporter_.error(source.span, "") : noMatch(source, arguments);
}

const Expr* Checker::finishCall(Expr* call) {
    for (std::size_t i = 0; i < call->operands.size(); ++i) {
        const Expr& argument = *call->operands[i];
        if (call->overload && call->overload->parameters[i].mustBeConstant) {
            const std::vector<Word>& offsets = constantOf(argument);
            const auto fits = [](Word offset) { return intOf(offset) >= -8 && intOf(offset) <= 7; };
            if (offsets.empty() || !std::ranges::all_of(offsets, fits)) {
                return reporter_.error(argument.span, "an offset must be a constant from -8 to 7");
            }
        }
        if (directionOfArgument(*call, i) == Direction::In) continue;
        const Variable* root = writableRoot(argument);
        if (!root) {
            reporter_.note(call->span, "this call writes to argument {}", {i + 1});
            return nullptr;
        }
        addStoreSite(SiteKind::OutArgument, argument.span, *call, argument, *root);
    }
    return finish(call);
}

std::nullptr_t Checker::noMatch(const syntax::Expr& source, Operands arguments) {
    const Token& name = calledName(source);
    if (excused_[name.symbol] && builtinsNamed(spelling(name)).empty()) return nullptr;
    const std::vector<Type> given = typesOf(arguments);
    std::vector<Type> best;
    std::size_t bestCost = SIZE_MAX;
    const Function* bestFunction = nullptr;
    const auto consider = [&](const std::vector<Type>& parameters, const Function* function) {
        const std::size_t cost = misfit(given, parameters);
        if (cost >= bestCost) return;
        best = parameters;
        bestCost = cost;
        bestFunction = function;
    };
    bool newerWouldDo = false;
    for (const Overload& overload : builtinsNamed(spelling(name))) {
        std::vector<Type> parameters;
        parameters.reserve(overload.parameters.size());
        for (const auto& parameter : overload.parameters) parameters.push_back(parameter.type);
        if (isAvailable(overload)) consider(parameters, nullptr);
        newerWouldDo |= (overload.traits & kEs100) == 0 && !es300_ && parameters == given;
    }
    for (const Function& function : program_.functions) {
        if (function.name != spelling(name)) continue;
        std::vector<Type> parameters;
        parameters.reserve(function.parameters.size());
        for (const Variable* parameter : function.parameters) parameters.push_back(parameter->type);
        consider(parameters, &function);
    }
    if (bestCost == SIZE_MAX) return undeclared(name, "function");

    const bool isOurCall = program_.host && files_.roleOf(name.span) == FileRole::Hidden;
    if (isOurCall && bestFunction) {
        return reporter_.error(bestFunction->nameSpan, "{} calls '{}'",
                               {program_.host->name, program_.host->wrapper->signature});
    }
    if (best.size() != given.size()) {
        reporter_.error(
            name.span, "'{}' takes {} argument{} ({}), not {}",
            {name.symbol, best.size(), best.size() == 1 ? "" : "s", listOf(best), given.size()});
    } else {
        std::size_t i = 0;
        while (i < given.size() && converted(arguments[i], best[i])->type == best[i]) ++i;
        // If all of them convert, one is written to.
        if (i == given.size()) i = std::ranges::mismatch(given, best).in1 - given.begin();
        expectType(arguments[i], best[i], "argument {} of {}({})",
                   {i + 1, name.symbol, listOf(best)});
        if (newerWouldDo) reporter_.note(name.span, "with '#version 300 es' this call would work");
    }
    if (bestFunction) reporter_.note(bestFunction->nameSpan, "it is declared here");
    return nullptr;
}

}  // namespace fragscope
