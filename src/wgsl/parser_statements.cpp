#include "wgsl/parser_state.h"

namespace fragscope::wgsl {

syntax::Stmt& ModuleParser::newStmt(syntax::StmtKind kind) {
    countNode();
    syntax::Stmt& stmt = module_.stmts.emplace_back();
    stmt.kind = kind;
    stmt.span = peek().span;
    return stmt;
}

const syntax::Stmt* ModuleParser::finished(syntax::Stmt& stmt) {
    stmt.span = join(stmt.span, lastSpan());
    return &stmt;
}

/// Null if it had a syntax error.
const syntax::Stmt* ModuleParser::statement(BlockOf owner) {
    const Nesting nesting(*this, statementDepth_, "statements");
    const std::size_t start = next_;
    syntax::Stmt& stmt = newStmt(syntax::StmtKind::Block);
    stmt.attributes = attributes();
    if (!compoundStatement(stmt)) {
        refuseAttributes(stmt.attributes, "this statement");
        stmt.attributes.clear();
        jumpOrSimpleStatement(stmt, owner);
        expect(";");
    }
    if (!unwinding_) return finished(stmt);
    recover(start);
    return nullptr;
}

bool ModuleParser::compoundStatement(syntax::Stmt& stmt) {
    if (at("{")) {
        const Span opening = take().span;
        statements(stmt, BlockOf::Other);
        closeBlock(opening);
    } else if (accept("if")) {
        ifStatement(stmt);
    } else if (accept("for")) {
        forStatement(stmt);
    } else if (accept("while")) {
        stmt.kind = syntax::StmtKind::While;
        stmt.expr = expression();
        stmt.body = body("'while'");
    } else if (accept("loop")) {
        loopStatement(stmt);
    } else if (accept("switch")) {
        switchStatement(stmt);
    } else {
        return false;
    }
    return true;
}

void ModuleParser::jumpOrSimpleStatement(syntax::Stmt& stmt, BlockOf owner) {
    using Kind = syntax::StmtKind;
    if (accept("break")) {
        stmt.kind = accept("if") ? Kind::BreakIf : Kind::Break;
        if (stmt.kind == Kind::Break) return;
        stmt.expr = expression();
        if (owner != BlockOf::Continuing || peek(at(";") ? 1 : 0).text != "}") {
            fail(stmt.span,
                 "'break if' can only end a 'continuing' block; elsewhere write 'if … { break; }'");
        }
    } else if (accept("continue")) {
        stmt.kind = Kind::Continue;
    } else if (accept("discard")) {
        stmt.kind = Kind::Discard;
    } else if (accept("return")) {
        stmt.kind = Kind::Return;
        if (!at(";") && !at("}")) stmt.expr = expression();
    } else if (accept("const_assert")) {
        stmt.kind = Kind::ConstAssert;
        stmt.expr = expression();
    } else {
        simpleStatement(stmt);
    }
}

/// What the heading of a `for` may hold too.
void ModuleParser::simpleStatement(syntax::Stmt& stmt) {
    if (at("var") || at("let") || at("const")) {
        stmt.kind = syntax::StmtKind::Declare;
        stmt.variable = &variable();
    } else if (accept("_")) {
        stmt.kind = syntax::StmtKind::Phony;
        stmt.word = {peek().text, peek().span};
        expect("=");
        stmt.expr = expression();
    } else {
        refuseForeignStatement();
        if (!atName() && !at("(") && !at("*") && !at("&")) failExpecting("a statement");
        assignmentOrCall(stmt);
    }
}

void ModuleParser::assignmentOrCall(syntax::Stmt& stmt) {
    const syntax::Expr* first = unary();
    stmt.op = compoundOperator(peek().text);
    if (at("=") || stmt.op != Operator::None) {
        stmt.kind = syntax::StmtKind::Assign;
        stmt.target = first;
        stmt.word = take();
        stmt.expr = expression();
    } else if (at("++") || at("--")) {
        stmt.kind = syntax::StmtKind::Increment;
        stmt.target = first;
        stmt.op = at("++") ? Operator::Add : Operator::Subtract;
        stmt.word = take();
    } else if (first->kind == syntax::ExprKind::Call && !first->isBracketed) {
        stmt.kind = syntax::StmtKind::Call;
        stmt.expr = first;
    } else if (at(";")) {
        fail(first->span, "this value is not used; a statement must assign, declare or call");
    } else if (at(":") && first->kind == syntax::ExprKind::Name) {
        fail(first->span, "a declaration starts with 'let' or 'var'");
    } else {
        failExpecting("'=' or another assignment");
    }
}

Span ModuleParser::openBlock(const char* owner) {
    const Span opening = peek().span;
    if (accept("{")) return opening;
    if (peek().kind == TokenKind::Name) {
        fail(opening, "the body of {} needs '{' and '}', even round one statement", {owner});
    }
    failExpecting("'{'");
    return opening;
}

void ModuleParser::statements(syntax::Stmt& block, BlockOf owner) {
    const auto atFunction = [&] {
        const std::string_view second = peek(1).text;
        return at("fn") || (at("@") && (second == "fragment" || second == "vertex"));
    };
    while (!atEnd() && !at("}") && !atFunction()) {
        if (owner == BlockOf::Loop && at("continuing")) return;
        if (accept(";")) continue;
        if (const syntax::Stmt* child = statement(owner)) block.children.push_back(child);
    }
}

void ModuleParser::closeBlock(Span opening) {
    if (unwinding_ || accept("}")) return;
    if (atEnd()) {
        reporter_.error(opening, "this '{' is never closed with '}'");
    } else {
        reporter_.error(peek().span,
                        "a function cannot be declared inside another; is a '}' missing above?");
    }
}

/// The braces of `if … { … }` are no further level of nesting.
const syntax::Stmt* ModuleParser::body(const char* name, BlockOf owner) {
    syntax::Attributes list = attributes();
    syntax::Stmt& block = newStmt(syntax::StmtKind::Block);
    block.attributes = std::move(list);
    const Span opening = openBlock(name);
    statements(block, owner);
    closeBlock(opening);
    return finished(block);
}

void ModuleParser::ifStatement(syntax::Stmt& stmt) {
    stmt.kind = syntax::StmtKind::If;
    stmt.expr = expression();
    stmt.body = body("'if'");
    if (at("elseif") && peek(1).text == "(") fail(peek().span, "write 'else if' as two words");
    if (!accept("else")) return;
    if (!at("if")) {
        stmt.otherwise = body("'else'");
        return;
    }
    const Nesting nesting(*this, statementDepth_, "statements");
    syntax::Stmt& next = newStmt(syntax::StmtKind::If);
    take();
    ifStatement(next);
    stmt.otherwise = finished(next);
}

void ModuleParser::forStatement(syntax::Stmt& stmt) {
    const auto part = [&] {
        syntax::Stmt& result = newStmt(syntax::StmtKind::Block);
        simpleStatement(result);
        return finished(result);
    };
    stmt.kind = syntax::StmtKind::For;
    if (!accept("(")) failExpecting("a heading in brackets, as in 'for (var i = 0; i < 4; i++)'");
    if (!at(";")) stmt.first = part();
    expect(";");
    if (!at(";")) stmt.expr = expression();
    expect(";");
    if (at("var") || at("let") || at("const")) {
        fail(peek().span, "the last part of a 'for' cannot declare anything");
    }
    if (!at(")")) stmt.step = part();
    if (at(",")) fail(peek().span, "a 'for' takes one step; move the others into its body");
    expect(")");
    stmt.body = body("'for'");
}

void ModuleParser::loopStatement(syntax::Stmt& stmt) {
    stmt.kind = syntax::StmtKind::Loop;
    syntax::Attributes list = attributes();
    syntax::Stmt& block = newStmt(syntax::StmtKind::Block);
    block.attributes = std::move(list);
    const Span opening = openBlock("'loop'");
    statements(block, BlockOf::Loop);
    if (accept("continuing")) {
        stmt.otherwise = body("'continuing'", BlockOf::Continuing);
        if (!at("}") && !atEnd())
            fail(peek().span, "'continuing' must be the last thing in its loop");
    }
    closeBlock(opening);
    stmt.body = finished(block);
}

void ModuleParser::switchStatement(syntax::Stmt& stmt) {
    stmt.kind = syntax::StmtKind::Switch;
    stmt.expr = expression();
    if (syntax::Attributes list = attributes(); !list.empty()) {
        syntax::Stmt& holder = newStmt(syntax::StmtKind::Block);
        holder.attributes = std::move(list);
        stmt.body = &holder;
    }
    const Span opening = openBlock("'switch'");
    while (!atEnd() && !at("}")) stmt.children.push_back(switchCase());
    closeBlock(opening);
}

const syntax::Stmt* ModuleParser::switchCase() {
    syntax::Stmt& stmt = newStmt(syntax::StmtKind::Case);
    if (accept("default")) {
        stmt.selectors.push_back(nullptr);
    } else if (accept("case")) {
        do {
            stmt.selectors.push_back(accept("default") ? nullptr : expression());
        } while (accept(",") && !at(":") && !at("{") && !at("@"));
    } else {
        failExpecting("'case' or 'default'");
    }
    accept(":");
    if (at("case") || at("default")) {
        fail(peek().span,
             "a case never falls through to the next; list the values together, as in 'case 1, 2: "
             "{ … }'");
    }
    stmt.body = body("a case");
    return finished(stmt);
}

}  // namespace fragscope::wgsl
