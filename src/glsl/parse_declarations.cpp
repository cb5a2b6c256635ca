#include <array>

#include "glsl/desktop_parser.h"
#include "glsl/desktop_versions.h"
#include "glsl/parser.h"

namespace fragscope {
namespace {

using syntax::DeclarationKind;
using syntax::isPresent;
using syntax::Qualifiers;

/// In the order in which they must be written.
constexpr std::array kQualifierSlots{&Qualifiers::invariant, &Qualifiers::interpolation,
                                     &Qualifiers::layout,    &Qualifiers::centroid,
                                     &Qualifiers::storage,   &Qualifiers::direction,
                                     &Qualifiers::precision, &Qualifiers::other};

/// An index into kQualifierSlots, or -1.
int qualifierRank(const Token& token) {
    if (token.kind != TokenKind::Keyword) return -1;
    switch (token.symbol) {
        case "invariant"_s: return 0;
        case "flat"_s:
        case "noperspective"_s:
        case "smooth"_s: return 1;
        case "layout"_s: return 2;
        case "centroid"_s: return 3;
        case "const"_s:
        case "uniform"_s:
        case "attribute"_s:
        case "varying"_s: return 4;
        case "in"_s:
        case "out"_s:
        case "inout"_s: return 5;
        case "lowp"_s:
        case "mediump"_s:
        case "highp"_s: return 6;
        case "precise"_s:
        case "sample"_s: return 7;
        default: return -1;
    }
}

bool mayNameType(const Token& token) {
    return token.kind == TokenKind::Name || token.kind == TokenKind::TypeName;
}

}  // namespace

/// It takes no symbol table to tell: only a declaration has a word straight after a name or after
/// a name's brackets.
bool Parser::atDeclaration() const {
    if (qualifierRank(peek()) >= 0 || at("struct"_s) || at("precision"_s)) return true;
    if (!mayNameType(peek())) return false;
    std::size_t ahead = 1;
    for (int brackets = 0; brackets > 0 || peek(ahead).symbol == "["_s; ++ahead) {
        const Token& token = peek(ahead);
        if (token.kind == TokenKind::End || token.symbol == ";"_s) return false;
        brackets += token.symbol == "["_s ? 1 : token.symbol == "]"_s ? -1 : 0;
    }
    if (peek().kind == TokenKind::TypeName) return peek(ahead).symbol != "("_s;
    return peek(ahead).kind == TokenKind::Name;
}

bool Parser::atFunctionHeading() const {
    if (!mayNameType(peek()) || peek(1).kind != TokenKind::Name || peek(2).symbol != "("_s) {
        return false;
    }
    // Not `vec2 p(1.0, 2.0)`, which is a variable as C++ would declare it.
    return peek(3).symbol == ")"_s || peek(3).symbol == "void"_s || qualifierRank(peek(3)) >= 0 ||
           (mayNameType(peek(3)) && peek(4).kind == TokenKind::Name);
}

syntax::Declaration* Parser::newDeclaration() {
    // A declaration takes the memory of several expressions.
    for (int i = 0; i < 2; ++i) countNode();
    syntax::Declaration& result = tree_.declarations.emplace_back();
    result.span = peek().span;
    return &result;
}

void Parser::qualifiers(Qualifiers& result) {
    const Token* previous = nullptr;
    for (int highest = -1;;) {
        // To ES 1.00 `layout` is a name, but no declaration starts with a call.
        const int rank = at("layout"_s) && peek(1).symbol == "("_s ? 2 : qualifierRank(peek());
        if (rank < 0) return;
        const Token& token = take();
        const Token& rival = result.*kQualifierSlots[rank];
        if (language_.rules.allows(kAnyQualifierOrder)) {
            if (isPresent(rival) && rank != 2 && rank != 7)
                reporter_.error(token.span, "'{}' cannot be used with '{}'",
                                {token.symbol, rival.symbol});
        } else if (previous && rank <= highest) {
            reporter_.error(
                token.span,
                rank == highest ? "'{}' cannot be used with '{}'" : "'{}' must come before '{}'",
                {token.symbol, previous->symbol});
        }
        if (language_.dialect == Dialect::Es100 && (rank == 1 || rank == 2)) {
            reporter_.needsEs300(token.span, "'{}'", {token.symbol});
        }
        highest = rank;
        previous = &token;
        result.*kQualifierSlots[rank] = token;
        if (token.symbol == "layout"_s) layout(result);
    }
}

void Parser::layout(Qualifiers& result) {
    if (language_.dialect == Dialect::Desktop) return DesktopParser(*this).layout(result);
    expect("("_s);
    do {
        const Token& name = expectName();
        const std::string& word = files_.lexicon.spelling(name.symbol);
        if (name.symbol == "location"_s) {
            expect("="_s);
            if (peek().kind != TokenKind::Number) failExpecting("a number");
            result.location = take();
        } else if (word == "std140" || word == "row_major" || word == "column_major") {
            result.blockLayout = name;
        } else if (!unwinding_) {
            reporter_.error(name.span, "WebGL2 has no layout qualifier '{}'; remove it", {word});
            if (accept("="_s)) take();
        }
    } while (accept(","_s));
    expect(")"_s);
}

syntax::ArraySuffix Parser::arraySuffix() {
    syntax::ArraySuffix suffix{.span = peek().span};
    if (!accept("["_s)) return suffix;
    suffix.present = true;
    if (!at("]"_s)) suffix.size = assignment();
    expect("]"_s);
    suffix.span = join(suffix.span, lastSpan());
    if (!at("["_s)) return suffix;
    if (language_.dialect == Dialect::Desktop) {
        cannotRun(reporter_, peek().span, "arrays of arrays");
        reporter_.stop();
    }
    fail(peek().span, "GLSL ES has no arrays of arrays");
    return suffix;
}

void Parser::members(syntax::Declaration& owner) {
    const Level level(*this, statementDepth_, "structs");
    expect("{"_s);
    do {
        syntax::Declaration* member = qualifiedType();
        declarators(*member);
        owner.members.push_back(member);
    } while (!atEnd() && !at("}"_s));
    expect("}"_s);
}

void Parser::type(syntax::Declaration& result) {
    result.typeName.span = peek().span;
    if (accept("struct"_s)) {
        result.definesStruct = true;
        if (!at("{"_s)) result.typeName = expectName();
        members(result);
    } else {
        if (!mayNameType(peek())) failExpecting("a type");
        result.typeName = take();
    }
    result.typeArray = arraySuffix();
}

syntax::Declaration* Parser::qualifiedType() {
    syntax::Declaration* result = newDeclaration();
    qualifiers(result->qualifiers);
    type(*result);
    return result;
}

void Parser::declarator(syntax::Declaration& owner) {
    countNode();
    syntax::Declarator result{.name = expectName()};
    result.array = arraySuffix();
    result.span = join(result.name.span, lastSpan());
    if (accept("="_s)) {
        result.span = join(result.span, lastSpan());
        result.initializer = at("{"_s) && language_.rules.allows(kBraceInitializers)
                                 ? DesktopParser(*this).list()
                                 : assignment();
        result.span = join(result.span, result.initializer->span);
    } else if (at("("_s)) {
        fail(peek().span, "expected '=' before a variable's value, as in '{} {} = {}(…)'",
             {owner.typeName.symbol, result.name.symbol, owner.typeName.symbol});
    }
    owner.declarators.push_back(result);
}

void Parser::declarators(syntax::Declaration& owner) {
    do {
        declarator(owner);
    } while (accept(","_s));
    expect(";"_s);
}

void Parser::function(syntax::Declaration& result) {
    result.kind = DeclarationKind::Function;
    result.declarators.push_back({.name = take()});
    expect("("_s);
    if (at("void"_s) && peek(1).symbol == ")"_s) take();
    if (!at(")"_s)) {
        do {
            syntax::Declaration* parameter = qualifiedType();
            syntax::Declarator name{.name = {.span = lastSpan()}};
            if (!at(","_s) && !at(")"_s)) name.name = expectName();
            name.array = arraySuffix();
            parameter->declarators.push_back(name);
            result.parameters.push_back(parameter);
        } while (accept(","_s));
    }
    expect(")"_s);
    if (accept(";"_s)) return;
    syntax::Stmt* body = newStmt(StmtKind::Block);
    block(*body);
    result.body = body;
}

const syntax::Declaration* Parser::declaration(bool atFileScope) {
    syntax::Declaration& result = *newDeclaration();
    const bool isPrecision = accept("precision"_s);
    const std::size_t start = next_;
    qualifiers(result.qualifiers);
    const bool qualified = next_ > start;
    const Symbol second = peek(1).symbol;

    if (isPrecision) {
        result.kind = DeclarationKind::Precision;
        if (next_ != start + 1 || !isPresent(result.qualifiers.precision)) {
            fail(result.span, "expected a precision and a type, as in 'precision highp float;'");
        }
        type(result);
        expect(";"_s);
    } else if (qualified && accept(";"_s)) {
        result.kind = DeclarationKind::Defaults;
    } else if (qualified && peek().kind == TokenKind::Name && second == "{"_s) {
        result.kind = DeclarationKind::Block;
        result.typeName = take();
        members(result);
        if (peek().kind == TokenKind::Name) declarator(result);
        expect(";"_s);
    } else if (next_ == start + 1 && isPresent(result.qualifiers.invariant) &&
               (second == ";"_s || second == ","_s)) {
        result.kind = DeclarationKind::Invariant;
        declarators(result);
    } else if (atFileScope && !qualified && !atDeclaration()) {
        if (peek().kind == TokenKind::Name && second == "("_s) {
            fail(peek().span, "outside a function, '{}' needs a type before it, such as 'void'",
                 {peek().symbol});
        }
        failExpecting("a declaration, since statements belong inside a function");
    } else {
        type(result);
        if (atFileScope && peek().kind == TokenKind::Name && peek(1).symbol == "("_s) {
            function(result);
        } else if (result.definesStruct && peek().startsLine && atDeclaration()) {
            expect(";"_s);
        } else if (!accept(";"_s)) {
            // The grammar lets a list start with no name, as in `float, a;`.
            accept(","_s);
            declarators(result);
        }
    }
    result.span = join(result.span, lastSpan());
    return &result;
}

}  // namespace fragscope
