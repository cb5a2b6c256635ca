#include "glsl/directive_expression.h"

#include "glsl/precedence.h"
#include "program/limits.h"

namespace fragscope {
namespace {

/// Works in 64 bits and wraps to 32, so that no operation overflows. A part that `&&` or `||`
/// skips is not `live`: it may name what is undefined, or divide by zero.
class DirectiveEvaluator {
public:
    DirectiveEvaluator(std::span<const Token>& tokens, Span directive, FileSet& files)
        : tokens_(tokens), end_{.span = directive}, files_(files) {}

    std::optional<std::int32_t> run() {
        const std::int32_t value = binary(1, true, 0);
        return failed_ ? std::nullopt : std::optional(value);
    }

private:
    [[nodiscard]] const Token& peek() const {
        return tokens_.empty() || failed_ ? end_ : tokens_[0];
    }
    const Token& take() {
        const Token& token = peek();
        if (&token != &end_) tokens_ = tokens_.subspan(1);
        return token;
    }
    std::int32_t fail(const Token& token, const char* pattern, Details details = {}) {
        if (!failed_) files_.reporter.error(token.span, pattern, details);
        failed_ = true;
        return 0;
    }

    std::int32_t unary(bool live, int depth) {
        const Token& token = take();
        if (depth > kMaxNesting) {
            files_.reporter.tooDeep(token.span, "expressions");
            failed_ = true;
            return 0;
        }
        if (const Operator op = unaryOperator(token.symbol); op != Operator::None) {
            const Word value = wordOf(unary(live, depth + 1));
            return intOf(op == Operator::Negate   ? 0 - value
                         : op == Operator::BitNot ? ~value
                         : op == Operator::Not    ? Word{value == 0}
                                                  : value);
        }
        if (token.symbol == "("_s) {
            const std::int32_t value = binary(1, live, depth + 1);
            return take().symbol == ")"_s ? value : fail(token, "this '(' is never closed");
        }
        if (token.kind == TokenKind::Name) {
            if (!live) return 0;
            return fail(token, "'{}' is not a macro; to test for one, write 'defined({})'",
                        {token.symbol, token.symbol});
        }
        if (token.kind != TokenKind::Number) return fail(token, "this directive needs an integer");
        const auto literal =
            readLiteral(files_.lexicon.spelling(token.symbol), token.span, files_.reporter);
        if (literal && literal->base != Base::Float) return intOf(literal->value);
        return fail(token, "directives work only with integers, and {} is none", {token.symbol});
    }

    std::int32_t binary(int lowest, bool live, int depth) {
        std::int32_t left = unary(live, depth);
        while (true) {
            const auto [op, precedence] = binaryOperator(peek().symbol);
            if (precedence < lowest || op == Operator::Xor) return left;
            const Token& token = take();
            const bool skips = op == (left != 0 ? Operator::Or : Operator::And);
            const std::int32_t right = binary(precedence + 1, live && !skips, depth);
            if (live) left = static_cast<std::int32_t>(apply(op, left, right, token));
        }
    }

    std::int64_t apply(Operator op, std::int64_t a, std::int64_t b, const Token& token) {
        if ((op == Operator::Divide || op == Operator::Modulo) && b == 0) {
            return fail(token, "this directive divides by zero");
        }
        if ((op == Operator::ShiftLeft || op == Operator::ShiftRight) && (b < 0 || b > 31)) {
            return fail(token, "a shift must be by 0 to 31 bits");
        }
        switch (op) {
            case Operator::Add: return a + b;
            case Operator::Subtract: return a - b;
            case Operator::Multiply: return a * b;
            case Operator::Divide: return a / b;
            case Operator::Modulo: return a % b;
            case Operator::ShiftLeft: return a << b;
            case Operator::ShiftRight: return a >> b;
            case Operator::BitAnd: return a & b;
            case Operator::BitOr: return a | b;
            case Operator::BitXor: return a ^ b;
            case Operator::Less: return a < b;
            case Operator::LessEqual: return a <= b;
            case Operator::Greater: return a > b;
            case Operator::GreaterEqual: return a >= b;
            case Operator::Equal: return a == b;
            case Operator::NotEqual: return a != b;
            case Operator::And: return a != 0 && b != 0;
            default: return a != 0 || b != 0;
        }
    }

    std::span<const Token>& tokens_;
    Token end_;
    FileSet& files_;
    bool failed_ = false;
};

}  // namespace

std::optional<std::int32_t> takeDirectiveExpression(std::span<const Token>& tokens, Span directive,
                                                    FileSet& files) {
    return DirectiveEvaluator(tokens, directive, files).run();
}

}  // namespace fragscope
