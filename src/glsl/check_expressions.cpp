#include <algorithm>
#include <array>

#include "glsl/checker.h"
#include "glsl/desktop_checker.h"
#include "glsl/hints.h"
#include "glsl/liberty_checker.h"
#include "hosts/supply.h"

namespace fragscope {

const Expr* Checker::expression(const syntax::Expr& source) {
    if (reporter_.stopped()) return nullptr;
    if (desktop_) {
        if (const auto own = DesktopChecker(*this).expression(source)) return *own;
    }
    switch (source.kind) {
        case ExprKind::Literal: return literal(source);
        case ExprKind::Variable: return name(source);
        case ExprKind::Binary: return binaryChain(source);
        case ExprKind::Call: return call(source);
        default: break;
    }
    std::array<const Expr*, 3> storage{};
    const std::span operands(storage.data(), source.operands.size());
    for (std::size_t i = 0; i < operands.size(); ++i) operands[i] = expression(*source.operands[i]);
    if (std::ranges::count(operands, nullptr) > 0) return nullptr;
    switch (source.kind) {
        case ExprKind::Member: return member(source, operands[0]);
        case ExprKind::Index: return index(source, operands);
        case ExprKind::Ternary: return ternary(source, operands);
        case ExprKind::Assign: return assignment(source, operands);
        default: return unary(source, operands[0]);
    }
}

const Expr* Checker::literal(const syntax::Expr& source) {
    const Token& token = source.token;
    std::optional<Literal> value = Literal{Base::Bool, wordOf(token.symbol == "true"_s)};
    if (token.kind == TokenKind::Number)
        value = readLiteral(spelling(token), token.span, reporter_);
    if (!value) return nullptr;
    if (value->hasSuffix && !(value->base == Base::Float && allows(kFloatSuffix)))
        requireEs300(token.span, "the suffix of '{}'", {token.symbol});
    Expr* expr = newExpr(ExprKind::Literal, source, Type::of(value->base), {});
    expr->constant.push_back(value->value);
    return finish(expr);
}

const Expr* Checker::name(const syntax::Expr& source) {
    const Token& token = source.token;
    const Binding* binding = scopes_.find(token.symbol);
    if (token.kind == TokenKind::TypeName || (binding && binding->structure)) {
        return reporter_.error(token.span, "'{}' is a type; to make a value, write {}(…)",
                               {token.symbol, token.symbol});
    }
    if (binding && binding->kind == Binding::Kind::Broken) return nullptr;
    Variable* variable = binding ? binding->variable : systemVariable(spelling(token));
    if (!variable && !binding) return undeclared(token, "variable");
    if (!variable) {
        return reporter_.error(token.span,
                               binding->kind == Binding::Kind::Function
                                   ? "'{}' is a function; call it with '(…)'"
                                   : "'{}' names a block, and has no value",
                               {token.symbol});
    }
    return use(source, *variable);
}

const Expr* Checker::use(const syntax::Expr& source, Variable& variable) {
    if (!variable.used) {
        variable.used = true;
        firstUses_.resize(program_.variables.size());
        firstUses_[variable.id] = program_.exprs.size();
        // It has no declaration to point at.
        if (variable.system != SystemValue::None) variable.span = source.token.span;
    }
    Expr* expr = newExpr(ExprKind::Variable, source, variable.type, {});
    expr->variable = &variable;
    return finish(expr);
}

const Expr* Checker::member(const syntax::Expr& source, const Expr* base) {
    const Token& token = source.token;
    const Type& type = base->type;
    if (type.isVector() || (type.isScalar() && allows(kScalarSwizzles)))
        return swizzle(source, base);
    if (!type.structure || type.isArray()) {
        const char* hint = token.symbol == "length"_s && type.isArray() ? "; write '.length()'"
                           : type.isArray() || type.isMatrix() ? "; index it with [ ] first"
                           : type.isScalar() ? "; to repeat a number, write vec3(…)"
                                             : "";
        return reporter_.error(token.span, "{} has no '.{}'{}", {type, token.symbol, hint});
    }
    const auto& members = type.structure->members;
    const std::uint32_t number = memberNumber(*type.structure, token.symbol);
    if (number == 0) {
        Spelling guess(spelling(token));
        for (const auto& candidate : members) guess.consider(candidate.name);
        return reporter_.error(token.span, "{} has no member '{}'{}",
                               {type, token.symbol, guess.hint()});
    }
    Expr* expr = newExpr(ExprKind::Member, source, members[number - 1].type, {&base, 1});
    expr->member = number - 1;
    return finish(expr);
}

const Expr* Checker::swizzle(const syntax::Expr& source, const Expr* base) {
    constexpr std::string_view kLetters = "xyzwrgbastpq";
    const Token& token = source.token;
    const std::string& letters = spelling(token);
    if (letters.size() > 4 || letters.find_first_not_of(kLetters) != std::string::npos) {
        return reporter_.error(
            token.span, "{} has no '.{}'; {}",
            {base->type, letters,
             token.symbol == "length"_s ? "write length(…)"
                                        : "pick up to four of xyzw, of rgba or of stpq"});
    }
    std::array<std::uint8_t, 4> components{};
    const std::size_t set = kLetters.find(letters[0]) / 4;
    for (std::size_t i = 0; i < letters.size(); ++i) {
        const std::size_t place = kLetters.find(letters[i]);
        if (place / 4 != set) {
            return reporter_.error(token.span, "'.{}' mixes sets; keep to xyzw, rgba or stpq",
                                   {letters});
        }
        components[i] = place % 4;
        if (components[i] >= base->type.rows) {
            return reporter_.error(
                token.span, "{} has no '{}', only {}",
                {base->type, kLetters.substr(place, 1), kLetters.substr(4 * set, base->type.rows)});
        }
    }
    if (base->type.isScalar()) return LibertyChecker(*this).swizzleScalar(source, base);
    Expr* expr = newExpr(ExprKind::Swizzle, source,
                         Type::of(base->type.base, static_cast<int>(letters.size())), {&base, 1});
    expr->swizzle = components;
    return finish(expr);
}

const Expr* Checker::index(const syntax::Expr& source, Operands operands) {
    const Type& type = operands[0]->type;
    if (!type.isArray() && !type.isVector() && !type.isMatrix()) {
        return reporter_.error(source.token.span, "{} cannot be indexed", {type});
    }
    if (operands.size() < 2) return reporter_.error(source.token.span, "expected an index in [ ]");
    const Expr* position = operands[1];
    if (position->type != Type::of(Base::Uint) &&
        !expectType(position, Type::of(Base::Int), "an index")) {
        return nullptr;
    }
    const std::vector<Word>& known = constantOf(*position);
    if (!known.empty() && known[0] >= type.indexCount()) {
        return reporter_.error(position->span, "this index is out of range: {} takes 0 to {}",
                               {type, type.indexCount() - 1});
    }
    if (known.empty() && es300_ && holdsSampler(type) && !allows(kAnySamplerIndex) &&
        !(files_.supply && files_.supply->unrollsLoops)) {
        return reporter_.error(position->span, "an index into samplers must be a constant");
    }
    const Variable* array = type.isArray() ? operands[0]->variable : nullptr;
    if (known.empty() && array &&
        ((array->storage == Storage::Output && program_.stage == Stage::Fragment) ||
         (type.structure && structTraits_[type.structure->id].isBlock))) {
        reporter_.unportable(position->span,
                             "an index into outputs or uniform blocks that is not a constant");
    }
    return finish(newExpr(ExprKind::Index, source, type.indexed(), operands));
}

const Expr* Checker::converted(const Expr* value, const Type& wanted) {
    return value && allows(kIntToFloat) ? LibertyChecker(*this).convert(*value, wanted) : value;
}

bool Checker::expectType(const Expr* value, const Type& wanted, const char* what, Details details) {
    if (!value) return false;
    if (value->type == wanted) return true;
    const std::string hint = reporter_.isTerse() ? "" : conversionHint(*value, wanted);
    reporter_.error(value->span, "{} must be {}, not {}{}",
                    {reporter_.format(what, details), wanted, value->type, hint});
    return false;
}

const Variable* Checker::writableRoot(const Expr& target) {
    const Expr* part = &target;
    for (; isAccess(*part); part = part->operands[0]) {
        if (part->kind != ExprKind::Swizzle) continue;
        unsigned seen = 0;
        for (int i = 0; i < part->type.rows; ++i) {
            const unsigned bit = 1U << part->swizzle[i];
            if ((seen & bit) != 0) {
                return reporter_.error(part->span, "this would write one component twice");
            }
            seen |= bit;
        }
    }
    const Variable* root = part->variable;
    if (!root)
        return reporter_.error(target.span, "only a variable or a part of one can be changed");
    const char* kind = root->isConst || root->isReadOnly   ? "a constant"
                       : root->storage == Storage::Uniform ? "a uniform"
                       : root->storage == Storage::Input   ? "an input"
                       : holdsSampler(target.type)         ? "a sampler"
                                                           : nullptr;
    if (!kind) return root;
    return reporter_.error(target.span, "'{}' is {} and cannot be changed; change a copy of it",
                           {root->name, kind});
}

}  // namespace fragscope
