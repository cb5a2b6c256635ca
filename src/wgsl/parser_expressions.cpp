#include <algorithm>

#include "program/limits.h"
#include "wgsl/parser_state.h"

namespace fragscope::wgsl {
namespace {

/// WGSL ranks only some of these against each other. The rest are ranked as in C so that they can
/// be read, and are then refused.
enum Tightness : std::uint8_t {
    kNotInfix,
    kLogical,
    kBitwise,
    kComparing,
    kShifting,
    kAdding,
    kMultiplying
};

struct InfixSpelling {
    std::string_view text;
    Operator op = Operator::None;
    Tightness tightness = kNotInfix;
};

constexpr InfixSpelling kInfixSpellings[] = {
    {"*", Operator::Multiply, kMultiplying},
    {"/", Operator::Divide, kMultiplying},
    {"%", Operator::Modulo, kMultiplying},
    {"+", Operator::Add, kAdding},
    {"-", Operator::Subtract, kAdding},
    {"<<", Operator::ShiftLeft, kShifting},
    {">>", Operator::ShiftRight, kShifting},
    {"<", Operator::Less, kComparing},
    {"<=", Operator::LessEqual, kComparing},
    {">", Operator::Greater, kComparing},
    {">=", Operator::GreaterEqual, kComparing},
    {"==", Operator::Equal, kComparing},
    {"!=", Operator::NotEqual, kComparing},
    {"&", Operator::BitAnd, kBitwise},
    {"|", Operator::BitOr, kBitwise},
    {"^", Operator::BitXor, kBitwise},
    {"&&", Operator::And, kLogical},
    {"||", Operator::Or, kLogical},
};

InfixSpelling infixSpelt(std::string_view text) {
    const auto* found = std::ranges::find(kInfixSpellings, text, &InfixSpelling::text);
    return found == std::end(kInfixSpellings) ? InfixSpelling{} : *found;
}

bool mixesUnbracketed(const InfixSpelling& outer, const InfixSpelling& inner) {
    switch (outer.tightness) {
        case kLogical: return inner.op == outer.op || inner.tightness >= kComparing;
        case kBitwise: return inner.op == outer.op;
        case kComparing: return inner.tightness > kComparing;
        case kShifting: return false;
        default: return true;
    }
}

bool startsOperand(const Token& token) {
    constexpr std::string_view kOpeners[] = {"(", "-", "--", "!", "~", "*", "&"};
    return token.kind != TokenKind::Punctuation || std::ranges::count(kOpeners, token.text) > 0;
}

/// Takes up to `most` of the characters in `set` off the front of `text`, and says how many.
std::size_t dropLeading(std::string_view& text, std::string_view set, std::size_t most = SIZE_MAX) {
    const std::size_t count = std::min({text.find_first_not_of(set), text.size(), most});
    text.remove_prefix(count);
    return count;
}

/// A message about the number `{}`, or null if it is well formed.
const char* faultOfNumber(std::string_view text) {
    constexpr std::string_view kDecimal = "0123456789";
    constexpr const char* kMalformed = "'{}' is not a number, and a name cannot start with a digit";
    const bool hasZeroFirst = text.starts_with('0');
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    if (isHex) text.remove_prefix(2);
    const std::string_view digits = isHex ? "0123456789abcdefABCDEF" : kDecimal;
    const std::size_t whole = dropLeading(text, digits);
    const bool hasPoint = dropLeading(text, ".", 1) > 0;
    if (whole + dropLeading(text, digits) == 0) return kMalformed;
    const bool hasExponent = dropLeading(text, isHex ? "pP" : "eE", 1) > 0;
    if (hasExponent) {
        dropLeading(text, "+-", 1);
        if (dropLeading(text, kDecimal) == 0) return "the exponent of '{}' has no digits";
    }
    const bool isWhole = !hasPoint && !hasExponent;
    if (isWhole && !isHex && hasZeroFirst && whole > 1 && text != "f" && text != "h") {
        return "'{}' cannot start with 0, since WGSL has no octal numbers";
    }
    if (text == "F" || text == "U") return "the last letter of '{}' must be in lower case";
    if (text == "i" || text == "u") {
        return isWhole ? nullptr : "'{}' has an integer's suffix after a point or an exponent";
    }
    const bool isFloatSuffix = (text == "f" || text == "h") && (!isHex || hasExponent);
    return text.empty() || isFloatSuffix ? nullptr : kMalformed;
}

}  // namespace

Operator ModuleParser::compoundOperator(std::string_view text) {
    if (!text.ends_with('=')) return Operator::None;
    const InfixSpelling infix = infixSpelt(text.substr(0, text.size() - 1));
    return infix.tightness == kComparing ? Operator::None : infix.op;
}

syntax::Expr* ModuleParser::node(syntax::ExprKind kind, syntax::Word word) {
    countNode();
    syntax::Expr& expr = module_.exprs.emplace_back();
    expr.kind = kind;
    expr.word = word;
    expr.span = word.span;
    return &expr;
}

void ModuleParser::adopt(syntax::Expr& owner, std::vector<const syntax::Expr*>& list,
                         const syntax::Expr* part) {
    const bool continuesChain = owner.kind == syntax::ExprKind::Binary && list.empty() &&
                                part->kind == syntax::ExprKind::Binary;
    owner.depth = std::max<int>(owner.depth, part->depth + (continuesChain ? 0 : 1));
    owner.span = join(owner.span, part->span);
    list.push_back(part);
    if (owner.depth > kMaxNesting) reporter_.tooDeep(owner.word.span, "expressions");
}

void ModuleParser::commaList(syntax::Expr& owner, std::vector<const syntax::Expr*>& list,
                             std::string_view closing) {
    while (!atEnd() && !at(closing)) {
        adopt(owner, list, expression());
        if (accept(",") || at(closing)) continue;
        failExpecting(reporter_.format(at(";") || at("{") ? "'{}'" : "',' or '{}'", {closing}));
    }
    expect(closing);
    owner.span = join(owner.span, lastSpan());
}

void ModuleParser::templateList(syntax::Expr& owner) {
    if (!at("<") || !peek().isTemplateBracket) return;
    take();
    if (at(">")) failExpecting("a type or a value between '<' and '>'");
    commaList(owner, owner.templates, ">");
}

syntax::Expr* ModuleParser::type() {
    if (peek().kind != TokenKind::Name) failExpecting("a type");
    syntax::Expr* result = node(syntax::ExprKind::Name, expectName());
    templateList(*result);
    if (at("<")) fail(peek().span, "this '<' is never closed with '>'");
    return result;
}

syntax::Expr* ModuleParser::expression() {
    const Nesting nesting(*this, expressionDepth_, "expressions");
    syntax::Expr* result = binary(kLogical);
    refuseForeignOperator();
    return result;
}

syntax::Word ModuleParser::takeOperator() {
    if (!at("--")) return take();
    Token& second = tokens_[next_];
    second.text.remove_prefix(1);
    const std::uint32_t first = second.span.begin++;
    return {second.text, {second.span.file, first, first + 1}};
}

syntax::Expr* ModuleParser::binary(int lowestPrecedence) {
    syntax::Expr* left = unary();
    while (peek().kind == TokenKind::Punctuation && !peek().isTemplateBracket) {
        // `a--b` subtracts `-b`.
        const bool isTwoMinuses = at("--") && startsOperand(peek(1));
        const InfixSpelling infix = infixSpelt(isTwoMinuses ? "-" : peek().text);
        if (infix.tightness < lowestPrecedence) break;
        syntax::Expr* result = node(syntax::ExprKind::Binary, takeOperator());
        result->op = infix.op;
        result->operands.reserve(2);
        adopt(*result, result->operands, left);
        adopt(*result, result->operands, binary(infix.tightness + 1));
        for (const syntax::Expr* operand : result->operands) checkMixing(*result, *operand);
        left = result;
    }
    return left;
}

void ModuleParser::checkMixing(const syntax::Expr& outer, const syntax::Expr& inner) {
    if (inner.kind != syntax::ExprKind::Binary || inner.isBracketed) return;
    const InfixSpelling outside = infixSpelt(outer.word.text);
    const InfixSpelling inside = infixSpelt(inner.word.text);
    if (mixesUnbracketed(outside, inside)) return;
    if (outside.tightness == kComparing && inside.tightness == kComparing) {
        fail(outer.word.span,
             "comparisons cannot be chained; join them with '&&', or put one in brackets");
    } else {
        fail(outer.word.span, "WGSL does not say whether '{}' or '{}' comes first; add brackets",
             {inside.text, outside.text});
    }
}

syntax::Expr* ModuleParser::unary() {
    using Kind = syntax::ExprKind;
    if (at("--")) {
        reporter_.warning(peek().span,
                          "this '--' negates twice; to count down, write 'i--;' as a statement of "
                          "its own");
    }
    const Operator op = at("-") || at("--") ? Operator::Negate
                        : at("!")           ? Operator::Not
                        : at("~")           ? Operator::BitNot
                                            : Operator::None;
    if (op == Operator::None && !at("&") && !at("*")) return postfix(primary());
    const Nesting nesting(*this, expressionDepth_, "expressions");
    const Kind kind = at("&") ? Kind::AddressOf : at("*") ? Kind::Dereference : Kind::Unary;
    syntax::Expr* result = node(kind, takeOperator());
    result->op = op;
    adopt(*result, result->operands, unary());
    return result;
}

syntax::Expr* ModuleParser::primary() {
    if (peek().kind == TokenKind::Number) return number();
    if (at("true") || at("false")) return node(syntax::ExprKind::Truth, take());
    refuseForeignValue();
    if (at("(")) {
        const Span opening = take().span;
        syntax::Expr* inner = expression();
        expect(")");
        inner->span = join(join(inner->span, opening), lastSpan());
        inner->isBracketed = true;
        return inner;
    }
    if (!atName()) failExpecting("a value");
    syntax::Expr* result = node(syntax::ExprKind::Name, expectName());
    templateList(*result);
    if (accept("(")) {
        result->kind = syntax::ExprKind::Call;
        commaList(*result, result->operands, ")");
    } else if (!result->templates.empty() && (atName() || peek().kind == TokenKind::Number)) {
        fail(
            result->span,
            "this reads as a type with '<' and '>'; if they are comparisons, put each in brackets");
    }
    return result;
}

syntax::Expr* ModuleParser::number() {
    const syntax::Word word = take();
    if (const char* fault = faultOfNumber(word.text)) fail(word.span, fault, {word.text});
    return node(syntax::ExprKind::Number, word);
}

syntax::Expr* ModuleParser::postfix(syntax::Expr* base) {
    while (at(".") || at("[")) {
        const bool isMember = accept(".");
        syntax::Expr* result = isMember ? node(syntax::ExprKind::Member, expectName())
                                        : node(syntax::ExprKind::Index, take());
        adopt(*result, result->operands, base);
        if (!isMember) {
            if (at("]") && peek(1).text == "(") {
                fail(result->span, "write an array as array(1.0, 2.0) or array<f32, 2>(1.0, 2.0)");
            }
            adopt(*result, result->operands, expression());
            expect("]");
            result->span = join(result->span, lastSpan());
        } else if (at("(") && !peek().startsLine) {
            fail(result->word.span, "WGSL has no methods; call a function, as in {}(x)",
                 {result->word.text});
        }
        base = result;
    }
    return base;
}

}  // namespace fragscope::wgsl
