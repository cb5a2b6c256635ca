#include <algorithm>

#include "glsl/parser.h"
#include "glsl/precedence.h"
#include "program/limits.h"

namespace fragscope {

syntax::Expr* Parser::node(ExprKind kind, const Token& token, Operator op,
                           std::initializer_list<const syntax::Expr*> operands) {
    countNode();
    syntax::Expr& expr = tree_.exprs.emplace_back();
    expr.kind = kind;
    expr.op = op;
    expr.token = token;
    expr.span = token.span;
    expr.operands.reserve(operands.size());
    for (const syntax::Expr* operand : operands) addOperand(expr, operand);
    return &expr;
}

void Parser::addOperand(syntax::Expr& owner, const syntax::Expr* operand) {
    const bool continuesChain = owner.kind == ExprKind::Binary && owner.operands.empty() &&
                                operand->kind == ExprKind::Binary;
    owner.depth = std::max<int>(owner.depth, operand->depth + (continuesChain ? 0 : 1));
    owner.span = join(owner.span, operand->span);
    owner.operands.push_back(operand);
    if (owner.depth > kMaxNesting) reporter_.tooDeep(owner.token.span, "expressions");
}

void Parser::close(syntax::Expr& expr, Symbol bracket) {
    expect(bracket);
    expr.span = join(expr.span, lastSpan());
}

syntax::Expr* Parser::expression() {
    syntax::Expr* left = assignment();
    while (at(","_s)) {
        const Token& comma = take();
        left = node(ExprKind::Binary, comma, Operator::Comma, {left, assignment()});
    }
    return left;
}

syntax::Expr* Parser::assignment() {
    const Level level(*this, expressionDepth_, "expressions");
    syntax::Expr* left = binary(1);
    const Token& token = peek();
    if (accept("?"_s)) {
        const syntax::Expr* ifTrue = expression();
        expect(":"_s);
        return node(ExprKind::Ternary, token, Operator::None, {left, ifTrue, assignment()});
    }
    const Operator op = compoundOperator(token.symbol);
    if (op == Operator::None && token.symbol != "="_s) return left;
    take();
    return node(ExprKind::Assign, token, op, {left, assignment()});
}

syntax::Expr* Parser::binary(int lowestPrecedence) {
    syntax::Expr* left = unary();
    while (true) {
        const auto [op, precedence] = binaryOperator(peek().symbol);
        if (precedence < lowestPrecedence) return left;
        const Token& token = take();
        left = node(ExprKind::Binary, token, op, {left, binary(precedence + 1)});
    }
}

syntax::Expr* Parser::unary() {
    const bool steps = at("++"_s) || at("--"_s);
    const Operator op = !steps       ? unaryOperator(peek().symbol)
                        : at("++"_s) ? Operator::Add
                                     : Operator::Subtract;
    if (op == Operator::None) return postfix(primary());
    const Level level(*this, expressionDepth_, "expressions");
    const Token& token = take();
    return node(steps ? ExprKind::Prefix : ExprKind::Unary, token, op, {unary()});
}

syntax::Expr* Parser::primary() {
    const Token& token = peek();
    if (accept("("_s)) {
        if (peek().kind == TokenKind::TypeName && peek(1).symbol == ")"_s) {
            fail(peek().span, "GLSL has no casts; write {}(…)", {peek().symbol});
        }
        syntax::Expr* inner = expression();
        inner->span = join(inner->span, token.span);
        close(*inner, ")"_s);
        return inner;
    }
    const bool isLiteral = token.kind == TokenKind::Number || at("true"_s) || at("false"_s);
    if (at("{"_s)) {
        fail(token.span,
             "{}; write a constructor, such as "
             "vec2(1.0, 2.0) or float[](1.0, 2.0)",
             {language_.rules.allows(kBraceInitializers)
                  ? "a list in braces can only be a variable's first value"
                  : "GLSL ES has no lists in braces"});
    } else if (!isLiteral && token.kind != TokenKind::Name && token.kind != TokenKind::TypeName) {
        failExpecting("a value");
    }
    return node(isLiteral ? ExprKind::Literal : ExprKind::Variable, take(), Operator::None, {});
}

syntax::Expr* Parser::postfix(syntax::Expr* base) {
    while (true) {
        const Token& token = peek();
        if (accept("."_s)) {
            base = node(ExprKind::Member, expectName(), Operator::None, {base});
        } else if (accept("["_s)) {
            base = node(ExprKind::Index, token, Operator::None, {base});
            if (!at("]"_s)) addOperand(*base, expression());
            close(*base, "]"_s);
        } else if (accept("++"_s) || accept("--"_s)) {
            base = node(ExprKind::Postfix, token,
                        token.symbol == "++"_s ? Operator::Add : Operator::Subtract, {base});
        } else if (at("("_s)) {
            base = call(base);
        } else {
            return base;
        }
    }
}

syntax::Expr* Parser::call(const syntax::Expr* callee) {
    const syntax::Expr* name = callee->kind == ExprKind::Index ? callee->operands[0] : callee;
    if (name->kind != ExprKind::Variable && callee->kind != ExprKind::Member) {
        fail(peek().span, "expected an operator or ';' before this '('");
    }
    syntax::Expr* result = node(ExprKind::Call, take(), Operator::None, {callee});
    if (at("void"_s) && peek(1).symbol == ")"_s) take();
    if (!at(")"_s)) {
        do {
            addOperand(*result, assignment());
        } while (accept(","_s));
    }
    close(*result, ")"_s);
    return result;
}

}  // namespace fragscope
