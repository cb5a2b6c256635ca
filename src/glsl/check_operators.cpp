#include <array>

#include "glsl/checker.h"
#include "glsl/hints.h"
#include "glsl/liberty_checker.h"

namespace fragscope {
namespace {

bool isNumeric(const Type& type) { return type.isBasic() && type.base != Base::Bool; }
bool isIntegral(const Type& type) { return isNumeric(type) && type.base != Base::Float; }
bool isIntegerOperator(Operator op) { return op >= Operator::Modulo && op <= Operator::BitXor; }
bool isOrdering(Operator op) { return op >= Operator::Less && op <= Operator::GreaterEqual; }

std::optional<Type> productType(const Type& left, const Type& right) {
    const int inner = left.isMatrix() ? left.columns : left.rows;
    if (inner != right.rows) return std::nullopt;
    if (!left.isMatrix()) return Type::of(Base::Float, right.columns);
    return Type::of(Base::Float, left.rows, right.columns);
}

std::optional<Type> resultType(Operator op, const Type& left, const Type& right) {
    constexpr Type kBool = Type::of(Base::Bool);
    const auto when = [](bool holds, const Type& type) {
        return holds ? std::optional(type) : std::nullopt;
    };
    if (op == Operator::Comma) return right;
    if (op >= Operator::And) return when(left == kBool && right == kBool, kBool);
    if (op >= Operator::Equal) return when(left == right && left.base != Base::Void, kBool);
    if (!isNumeric(left) || !isNumeric(right)) return std::nullopt;
    if (isOrdering(op)) return when(left == right && left.isScalar(), kBool);
    if (isIntegerOperator(op) && !(isIntegral(left) && isIntegral(right))) return std::nullopt;
    if (op == Operator::ShiftLeft || op == Operator::ShiftRight) {
        return when(right.isScalar() || right.rows == left.rows, left);
    }
    if (left.base != right.base) return std::nullopt;
    if (left.isScalar() || right.isScalar()) return left.isScalar() ? right : left;
    if (isMatrixProduct(op, left, right)) return productType(left, right);
    return when(left == right, left);
}

Type withBase(const Type& type, Base base) { return Type::of(base, type.rows, type.columns); }

/// Of two operands whose bases differ, the one that the author likely meant to be like the other.
const Expr* oddOneOut(const Expr& left, const Expr& right) {
    const auto rank = [](const Expr& expr) {
        return (constantOf(expr).empty() ? 0 : 1) + (expr.type.base == Base::Float ? 0 : 2);
    };
    return rank(left) > rank(right) ? &left : &right;
}

}  // namespace

std::optional<Type> Checker::binaryType(const syntax::Expr& source, const Expr& left,
                                        const Expr& right) {
    const Operator op = source.op;
    const Token& token = source.token;
    const Type& a = left.type;
    const Type& b = right.type;
    if ((op == Operator::Comma || !holdsSampler(a)) && !holdsSampler(b)) {
        if (const std::optional<Type> type = resultType(op, a, b)) {
            if (isIntegerOperator(op) || a.isArray()) {
                requireEs300(token.span, "'{}' on {}", {token.symbol, a});
            }
            return type;
        }
    }

    Span span = token.span;
    std::string hint;
    if (isNumeric(a) && isNumeric(b) && !reporter_.isTerse()) {
        const Expr& odd = *oddOneOut(left, right);
        const Base wanted = (&odd == &left ? b : a).base;
        if (op == Operator::Modulo && (a.base == Base::Float || b.base == Base::Float)) {
            hint = "; for floats, write mod(x, y)";
        } else if (op == Operator::BitXor && a.base == Base::Float) {
            hint = "; for a power, write pow(x, y)";
        } else if (isOrdering(op) && a.isVector() && b.isVector()) {
            hint = "; compare vectors with lessThan(a, b) and its like";
        } else if (a.base != b.base && resultType(op, withBase(a, wanted), withBase(b, wanted))) {
            hint = conversionHint(odd, withBase(odd.type, wanted));
            span = odd.span;
        } else if (a.isVector() && b.isVector() && a.rows != b.rows) {
            hint = a.rows > b.rows ? conversionHint(left, b) : conversionHint(right, a);
        }
    } else if (isOrdering(op) && a == Type::of(Base::Bool)) {
        hint = "; for a range, write 'a < x && x < b'";
    }
    reporter_.error(span, "'{}' cannot combine {} with {}{}", {token.symbol, a, b, hint});
    return std::nullopt;
}

/// Converts an operand to the other's kind of number, if the language and the operator do so.
void Checker::balance(Operator op, const Expr*& left, const Expr*& right) {
    if (!allows(kIntToFloat) || op >= Operator::And || op == Operator::ShiftLeft ||
        op == Operator::ShiftRight ||
        (isIntegerOperator(op) && !(isIntegral(left->type) && isIntegral(right->type)))) {
        return;
    }
    LibertyChecker(*this).balance(left, right);
}

const Expr* Checker::binaryChain(const syntax::Expr& source) {
    std::vector<const syntax::Expr*> links;
    const syntax::Expr* first = &source;
    for (; first->kind == ExprKind::Binary; first = first->operands[0]) links.push_back(first);
    const Expr* left = expression(*first);
    for (; !links.empty(); links.pop_back()) {
        const syntax::Expr& link = *links.back();
        std::array operands{left, expression(*link.operands[1])};
        left = nullptr;
        if (!operands[0] || !operands[1]) continue;
        balance(link.op, operands[0], operands[1]);
        const std::optional<Type> type = binaryType(link, *operands[0], *operands[1]);
        if (!type) continue;
        Expr* expr = newExpr(ExprKind::Binary, link, *type, operands);
        left = finish(expr);
        // Only ES 3.00 says that a sequence is no constant expression.
        if (link.op == Operator::Comma && !es300_ && !constantOf(*operands[0]).empty()) {
            expr->constant = constantOf(*operands[1]);
        }
    }
    return left;
}

const Expr* Checker::unary(const syntax::Expr& source, const Expr* operand) {
    const Type& type = operand->type;
    const bool fits = source.op == Operator::Not      ? type == Type::of(Base::Bool)
                      : source.op == Operator::BitNot ? isIntegral(type)
                                                      : isNumeric(type);
    if (!fits) {
        const bool wantsNot = source.op == Operator::Not && type.base == Base::Bool;
        return reporter_.error(source.token.span, "'{}' does not work on {}{}",
                               {source.token.symbol, type, wantsNot ? "; write not(…)" : ""});
    }
    if (source.op == Operator::BitNot) requireEs300(source.token.span, "'~'");
    if (source.kind != ExprKind::Unary) return write(source, {&operand, 1});
    return finish(newExpr(ExprKind::Unary, source, type, {&operand, 1}));
}

const Expr* Checker::ternary(const syntax::Expr& source, std::span<const Expr*> operands) {
    balance(Operator::None, operands[1], operands[2]);
    const Expr& odd = *oddOneOut(*operands[1], *operands[2]);
    const Type& type = operands[&odd == operands[1] ? 2 : 1]->type;
    if (!expectType(operands[0], Type::of(Base::Bool), "the condition of '?:'") ||
        !expectType(&odd, type, "like the other side of '?:', this")) {
        return nullptr;
    }
    if (type.base == Base::Void || holdsSampler(type)) {
        return reporter_.error(source.token.span, "'?:' cannot choose a {}; write an 'if'", {type});
    }
    if (!type.isBasic()) reporter_.unportable(source.token.span, "'?:' between structs or arrays");
    return finish(newExpr(ExprKind::Ternary, source, type, operands));
}

const Expr* Checker::assignment(const syntax::Expr& source, std::span<const Expr*> operands) {
    const Type& type = operands[0]->type;
    if (!writableRoot(*operands[0])) return nullptr;
    if (source.op == Operator::None) {
        operands[1] = converted(operands[1], type);
        if (!expectType(operands[1], type, "the value assigned")) return nullptr;
        if (type.isArray()) requireEs300(source.token.span, "assigning an array");
    } else {
        const Expr* left = operands[0];
        balance(source.op, left, operands[1]);
        const std::optional<Type> result = binaryType(source, *left, *operands[1]);
        if (!result) return nullptr;
        if (*result != type) {
            return reporter_.error(source.token.span, "'{}' gives a {}, which a {} cannot hold",
                                   {source.token.symbol, *result, type});
        }
    }
    return write(source, operands);
}

const Expr* Checker::write(const syntax::Expr& source, Operands operands) {
    const Variable* root = writableRoot(*operands[0]);
    if (!root) return nullptr;
    Expr* expr = newExpr(source.kind, source, operands[0]->type, operands);
    addStoreSite(SiteKind::Write, expr->span, *expr, *operands[0], *root);
    return finish(expr);
}

}  // namespace fragscope
