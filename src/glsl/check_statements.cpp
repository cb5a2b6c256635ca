#include "glsl/checker.h"

namespace fragscope {

const Stmt* Checker::body(const syntax::Stmt& source, bool ownScope) {
    if (ownScope) scopes_.push();
    Statements statements;
    const bool needsBlock = source.kind == StmtKind::Block || source.kind == StmtKind::Declare;
    if (source.kind == StmtKind::Block) {
        for (const syntax::Stmt* child : source.children) statement(*child, statements);
    } else {
        statement(source, statements);
    }
    if (ownScope) scopes_.pop();
    if (!needsBlock && statements.size() == 1) return statements[0];
    Stmt* block = newStmt(StmtKind::Block, source.span);
    block->children = std::move(statements);
    return block;
}

void Checker::condition(const syntax::Stmt& source, Stmt& stmt) {
    if (const Declaration* declaration = source.declaration) {
        stmt.variable = variable(*declaration, declaration->declarators[0],
                                 arrayOf(declaredType(*declaration), declaration->typeArray),
                                 storageOf(declaration->qualifiers), stmt.expr);
    } else if (source.expr) {
        stmt.expr = expression(*source.expr);
    }
    if (!stmt.expr) return;
    const Type boolean = Type::of(Base::Bool);
    if (stmt.expr->kind == ExprKind::Assign && stmt.expr->op == Operator::None &&
        stmt.expr->type != boolean) {
        reporter_.error(stmt.expr->span, "'=' assigns; to compare, write '=='");
    }
    expectType(stmt.expr, boolean, "a condition");
    addStatementSite(SiteKind::Condition, stmt, stmt.expr->span, boolean);
}

void Checker::loop(const syntax::Stmt& source, Stmt& stmt) {
    const bool testsFirst = source.kind == StmtKind::Loop;
    addStatementSite(SiteKind::Loop, stmt, stmt.span, {});
    scopes_.push();
    for (const syntax::Stmt* first : source.children) {
        if (first->kind != StmtKind::Block) statement(*first, stmt.children);
    }
    if (testsFirst) condition(source, stmt);
    if (source.step) stmt.step = expression(*source.step);
    ++loopDepth_;
    stmt.body = body(*source.body, !testsFirst);
    --loopDepth_;
    if (!testsFirst) condition(source, stmt);
    scopes_.pop();
    program_.sites[stmt.loopSite].expr = stmt.expr;
}

void Checker::switchStatement(const syntax::Stmt& source, Stmt& stmt) {
    requireEs300(source.span, "'switch'");
    stmt.expr = expression(*source.expr);
    Type type = Type::of(Base::Uint);
    if (!stmt.expr || stmt.expr->type != type) type.base = Base::Int;
    const bool valid = expectType(stmt.expr, type, "the value of a switch");
    if (valid) addStatementSite(SiteKind::Condition, stmt, stmt.expr->span, type);

    std::unordered_map<std::string, std::uint32_t> labels;
    scopes_.push();
    ++switchDepth_;
    for (const syntax::Stmt* child : source.children) {
        if (child->kind != StmtKind::Case) {
            if (child == source.children[0] && tree_.skipped.empty()) {
                reporter_.error(child->span, "a switch must start with 'case' or 'default'");
            }
            statement(*child, stmt.children);
            continue;
        }
        Stmt* label = newStmt(StmtKind::Case, child->span);
        stmt.children.push_back(label);
        std::string key;
        if (child->expr) {
            label->expr = converted(expression(*child->expr), type);
            if (!valid || !expectType(label->expr, type, "this case")) continue;
            if (constantOf(*label->expr).empty()) {
                reporter_.error(label->expr->span, "a case must be a constant");
                continue;
            }
            key = std::to_string(constantOf(*label->expr)[0]);
        }
        if (++labels[key] > 1) reporter_.error(child->span, "the switch already has this case");
        if (child == source.children.back()) {
            reporter_.error(child->span, "the last case needs a statement, such as 'break;'");
        }
    }
    --switchDepth_;
    scopes_.pop();
}

void Checker::returnStatement(const syntax::Stmt& source, Stmt& stmt) {
    returned_ = true;
    const Type& result = function_->result;
    if (source.expr) stmt.expr = converted(expression(*source.expr), result);
    if ((result.base == Base::Void) != (source.expr == nullptr)) {
        reporter_.error(stmt.span, "'{}' returns {}, so this 'return' {} a value",
                        {function_->name, result, source.expr ? "cannot have" : "needs"});
    } else {
        expectType(stmt.expr, result, "what '{}' returns", {function_->name});
    }
    addStatementSite(SiteKind::Return, stmt, stmt.span, result);
}

void Checker::statement(const syntax::Stmt& source, Statements& output) {
    if (reporter_.stopped()) return;
    if (source.kind == StmtKind::Declare) return declaration(*source.declaration, output);
    if (source.kind == StmtKind::Block) return output.push_back(body(source, true));
    Stmt& stmt = *newStmt(source.kind, source.span);
    output.push_back(&stmt);
    const auto jump = [&](bool allowed, const char* fault) {
        if (!allowed) reporter_.error(stmt.span, fault);
        addStatementSite(SiteKind::Jump, stmt, stmt.span, {});
    };
    switch (source.kind) {
        case StmtKind::If:
            condition(source, stmt);
            stmt.body = body(*source.body, true);
            if (source.otherwise) stmt.otherwise = body(*source.otherwise, true);
            return;
        case StmtKind::Loop:
        case StmtKind::DoWhile: return loop(source, stmt);
        case StmtKind::Switch: return switchStatement(source, stmt);
        case StmtKind::Return: return returnStatement(source, stmt);
        case StmtKind::Case:
            reporter_.error(stmt.span, "a case must stand directly inside a switch");
            return;
        case StmtKind::Break:
            return jump(loopDepth_ + switchDepth_ > 0, "'break' must be inside a loop or a switch");
        case StmtKind::Continue: return jump(loopDepth_ > 0, "'continue' must be inside a loop");
        case StmtKind::Discard:
            program_.discards = true;
            return jump(program_.stage == Stage::Fragment, "only a fragment shader can discard");
        default: stmt.expr = expression(*source.expr);
    }
}

}  // namespace fragscope
