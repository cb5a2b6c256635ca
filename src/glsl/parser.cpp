#include "glsl/parser.h"

#include "program/limits.h"

namespace fragscope {

Parser::Level::Level(Parser& parser, int& depth, const char* what) : depth_(depth) {
    // The innermost statement or operand is one level more than the brackets round it.
    if (depth_++ > kMaxNesting) parser.reporter_.tooDeep(parser.peek().span, what);
}

const Token& Parser::peek(std::size_t ahead) const {
    const bool over = unwinding_ || reporter_.stopped() || next_ + ahead >= tokens_.size();
    return over ? tokens_.back() : tokens_[next_ + ahead];
}

const Token& Parser::take() {
    const Token& token = peek();
    if (token.kind != TokenKind::End) ++next_;
    return token;
}

bool Parser::accept(Symbol symbol) {
    if (!at(symbol)) return false;
    take();
    return true;
}

void Parser::fail(Span span, const char* pattern, Details details) {
    if (!unwinding_) reporter_.error(span, pattern, details);
    unwinding_ = true;
}

void Parser::failExpecting(Detail what) {
    if (atEnd()) {
        fail(lastSpan(), "expected {} after this, but the shader ends", {what});
    } else {
        fail(peek().span, "expected {}, not '{}'", {what, peek().symbol});
    }
}

void Parser::expect(Symbol symbol) {
    if (unwinding_ || accept(symbol)) return;
    const Token& found = peek();
    const bool atBreak =
        (found.startsLine || found.symbol == "}"_s) && found.kind != TokenKind::Stray;
    if (symbol == ";"_s && atBreak) {
        // The mistake is at the end of the line before, and what follows is likely to be sound.
        const Span last = lastSpan();
        reporter_.error({last.file, last.end, last.end},
                        "expected ';' at the end of this statement");
    } else {
        failExpecting(reporter_.format("'{}'", {symbol}));
    }
}

const Token& Parser::expectName() {
    const Token& token = peek();
    if (token.kind == TokenKind::Keyword || token.kind == TokenKind::TypeName) {
        fail(token.span, "expected a name, and '{}' is a keyword", {token.symbol});
    } else if (token.kind != TokenKind::Name) {
        failExpecting("a name");
    }
    return take();
}

/// Skips the statement or declaration that began at token `start` and failed at `next_`.
void Parser::recover(std::size_t start) {
    const std::size_t failure = next_;
    unwinding_ = false;
    next_ = start;
    int semicolons = at("for"_s) ? 3 : 1;
    for (int braces = 0; !atEnd();) {
        if (at("}"_s) && braces == 0 && next_ > start) break;
        const Symbol symbol = take().symbol;
        tree_.skipped.push_back(symbol);
        braces += symbol == "{"_s ? 1 : symbol == "}"_s ? -1 : 0;
        if (braces > 0 || (symbol != "}"_s && (symbol != ";"_s || --semicolons > 0))) continue;
        if (next_ > failure && !at("else"_s) && !at(";"_s)) break;
    }
}

void Parser::countNode() {
    if (++nodeCount_ <= kMaxSyntaxNodes) return;
    reporter_.fatal(peek().span, "the shader is past the limit of {} expressions and statements",
                    {kMaxSyntaxNodes});
}

void Parser::parseFile() {
    while (!atEnd()) {
        if (at(";"_s)) {
            reporter_.unportable(take().span, "a ';' by itself outside a function");
            continue;
        }
        const std::size_t start = next_;
        if (at("}"_s)) {
            reporter_.error(take().span, "this '}' closes nothing");
            continue;
        }
        const syntax::Declaration* result = declaration(true);
        if (unwinding_) {
            recover(start);
        } else {
            tree_.topLevel.push_back(result);
        }
    }
}

syntax::Stmt* Parser::newStmt(StmtKind kind) {
    countNode();
    syntax::Stmt& stmt = tree_.stmts.emplace_back();
    stmt.kind = kind;
    stmt.span = peek().span;
    return &stmt;
}

const syntax::Stmt* Parser::statement() {
    const Level level(*this, statementDepth_, "statements");
    syntax::Stmt* stmt = newStmt(StmtKind::Block);
    if (unwinding_) return stmt;
    const std::size_t start = next_;
    statementContent(*stmt);
    if (unwinding_) {
        recover(start);
        *stmt = {.span = stmt->span};
    }
    stmt->span = join(stmt->span, lastSpan());
    return stmt;
}

/// The braces of `if (…) { … }` are no further level of nesting.
const syntax::Stmt* Parser::body() {
    if (!at("{"_s)) return statement();
    syntax::Stmt* stmt = newStmt(StmtKind::Block);
    block(*stmt);
    return stmt;
}

void Parser::block(syntax::Stmt& stmt) {
    const Span opening = peek().span;
    expect("{"_s);
    if (unwinding_) return;
    while (!atEnd() && !at("}"_s) && !atFunctionHeading()) stmt.children.push_back(statement());
    if (atEnd()) {
        reporter_.error(opening, "this '{' is never closed with '}'");
    } else if (!accept("}"_s)) {
        reporter_.error(peek().span,
                        "a function cannot be declared inside another; is a '}' missing above?");
    }
    stmt.span = join(stmt.span, lastSpan());
}

const syntax::Expr* Parser::bracketedExpression() {
    expect("("_s);
    const syntax::Expr* expr = expression();
    expect(")"_s);
    return expr;
}

void Parser::loopCondition(syntax::Stmt& stmt) {
    if (!atDeclaration()) {
        stmt.expr = expression();
        return;
    }
    syntax::Declaration* declaration = qualifiedType();
    declarator(*declaration);
    stmt.declaration = declaration;
    stmt.expr = declaration->declarators[0].initializer;
    if (!stmt.expr) failExpecting("'='");
}

void Parser::simpleStatement(syntax::Stmt& stmt) {
    if (accept(";"_s)) return;
    if (atDeclaration()) {
        stmt.kind = StmtKind::Declare;
        stmt.declaration = declaration(false);
    } else {
        stmt.kind = StmtKind::Expression;
        stmt.expr = expression();
        expect(";"_s);
    }
}

void Parser::statementContent(syntax::Stmt& stmt) {
    const auto begin = [&](StmtKind kind) {
        stmt.kind = kind;
        take();
    };
    switch (peek().symbol) {
        case "{"_s: return block(stmt);
        case "if"_s:
            begin(StmtKind::If);
            stmt.expr = bracketedExpression();
            stmt.body = body();
            if (accept("else"_s)) stmt.otherwise = body();
            return;
        case "else"_s:
            return fail(peek().span, "this 'else' follows no 'if'; check the ';' and '}' above");
        case "for"_s: {
            begin(StmtKind::Loop);
            expect("("_s);
            syntax::Stmt* first = newStmt(StmtKind::Block);
            simpleStatement(*first);
            first->span = join(first->span, lastSpan());
            stmt.children.push_back(first);
            if (!at(";"_s)) loopCondition(stmt);
            expect(";"_s);
            if (!at(")"_s)) stmt.step = expression();
            expect(")"_s);
            stmt.body = body();
            return;
        }
        case "while"_s:
            begin(StmtKind::Loop);
            expect("("_s);
            loopCondition(stmt);
            expect(")"_s);
            stmt.body = body();
            return;
        case "do"_s:
            begin(StmtKind::DoWhile);
            stmt.body = body();
            expect("while"_s);
            stmt.expr = bracketedExpression();
            break;
        case "switch"_s:
            begin(StmtKind::Switch);
            stmt.expr = bracketedExpression();
            return block(stmt);
        case "case"_s:
            begin(StmtKind::Case);
            stmt.expr = expression();
            return expect(":"_s);
        case "default"_s: begin(StmtKind::Case); return expect(":"_s);
        case "break"_s: begin(StmtKind::Break); break;
        case "continue"_s: begin(StmtKind::Continue); break;
        case "discard"_s: begin(StmtKind::Discard); break;
        case "return"_s:
            begin(StmtKind::Return);
            if (!at(";"_s)) stmt.expr = expression();
            break;
        default: return simpleStatement(stmt);
    }
    expect(";"_s);
}

}  // namespace fragscope
