// The Checker's reading of statements.

#include <algorithm>
#include <unordered_set>

#include "wgsl/checker.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {

Stmt* Checker::statements(const syntax::Stmt& source) {
    Statements children;
    for (const syntax::Stmt* child : source.children) statement(*child, children);
    Stmt* block = newStmt(StmtKind::Block, source.span);
    block->children = std::move(children);
    return block;
}

const Stmt* Checker::block(const syntax::Stmt& source) {
    scopes_.push();
    const Stmt* checked = statements(source);
    scopes_.pop();
    return checked;
}

void Checker::statement(const syntax::Stmt& source, Statements& output) {
    unwatchedStatement(source, output);
    if (!source.watchAfter) return;
    Stmt* stmt = newStmt(StmtKind::Expression, source.watchAfter->span);
    stmt->expr = watched(*source.watchAfter);
    output.push_back(stmt);
}

void Checker::unwatchedStatement(const syntax::Stmt& source, Statements& output) {
    using enum syntax::StmtKind;
    if (reporter_.stopped()) return;
    switch (source.kind) {
        case Block: return output.push_back(block(source));
        case Declare: {
            // Its own value cannot see it.
            Meaning meaning{.name = source.variable->name, .source = source.variable};
            const std::size_t count = output.size();
            variable(meaning, output);
            if (output.size() > count) editableNode(*output.back()).span = source.span;
            bind(std::move(meaning));
            return;
        }
        case ConstAssert: return constAssert(*source.expr);
        case If:
        case BreakIf: return output.push_back(ifStatement(source));
        case For:
        case While:
        case Loop: return output.push_back(loop(source));
        case Switch: return output.push_back(switchStatement(source));
        case Return: return output.push_back(returnStatement(source));
        case Break: return output.push_back(jump(StmtKind::Break, source.span));
        case Continue: return output.push_back(jump(StmtKind::Continue, source.span));
        case Discard: return output.push_back(jump(StmtKind::Discard, source.span));
        default: break;
    }
    if (const Expr* expr = simpleStatement(source)) {
        Stmt* stmt = newStmt(StmtKind::Expression, source.span);
        stmt->expr = expr;
        output.push_back(stmt);
    }
}

const Expr* Checker::simpleStatement(const syntax::Stmt& source) {
    switch (source.kind) {
        case syntax::StmtKind::Assign: return assignment(source);
        case syntax::StmtKind::Increment: {
            const bool hasSemicolon = files_.textOf(source.span).ends_with(';');
            return increment(source, {source.span.file, source.span.begin,
                                      source.span.end - (hasSemicolon ? 1 : 0)});
        }
        case syntax::StmtKind::Call: return callStatement(*source.expr);
        default: break;
    }
    const Value value = operand(*source.expr);
    if (value.isFaulty() || value.type.form >= Form::Texture) return nullptr;
    if (value.type.form != Form::Pointer && !value.type.isConstructible())
        return reporter_.error(value.span, "an array with no size has no value; write & before it");
    // An abstract value need not fit any type, since nothing takes it.
    if (value.type.isAbstract() && !fits(value, types.concrete(value.type))) return nullptr;
    return concrete(value).node;
}

const Stmt* Checker::jump(StmtKind kind, Span span) {
    if (kind == StmtKind::Break && loopDepth_ + switchDepth_ == 0)
        reporter_.error(span, "'break' must be inside a loop or a switch");
    if (kind == StmtKind::Continue && loopDepth_ == 0)
        reporter_.error(span, "'continue' must be inside a loop");
    Stmt* stmt = newStmt(kind, span);
    addStatementSite(SiteKind::Jump, *stmt, span, {});
    return stmt;
}

void Checker::condition(const syntax::Stmt& source, Stmt& stmt) {
    const Value test = expect(operand(*source.expr), ValueType::of(Number::Bool), "a condition");
    stmt.expr = withWatch(test.node, source.watchOfExpr);
    if (stmt.expr) addStatementSite(SiteKind::Condition, stmt, source.expr->span, stmt.expr->type);
}

const Stmt* Checker::ifStatement(const syntax::Stmt& source) {
    Stmt& stmt = *newStmt(StmtKind::If, source.span);
    condition(source, stmt);
    stmt.body = source.body ? block(*source.body) : jump(StmtKind::Break, source.span);
    if (const syntax::Stmt* other = source.otherwise)
        stmt.otherwise = other->kind == syntax::StmtKind::If ? ifStatement(*other) : block(*other);
    return &stmt;
}

const Stmt* Checker::loop(const syntax::Stmt& source) {
    Stmt& stmt = *newStmt(StmtKind::Loop, source.span);
    addStatementSite(SiteKind::Loop, stmt, stmt.span, {});
    scopes_.push();
    if (source.first) statement(*source.first, stmt.children);
    if (source.expr) condition(source, stmt);
    if (source.step) stmt.step = simpleStatement(*source.step);
    if (stmt.step && source.step->watchAfter) {
        const Expr* watch = watched(*source.step->watchAfter);
        if (watch) stmt.step = after({&stmt.step, 1}, watch);
    }
    ++loopDepth_;
    scopes_.push();
    stmt.body = statements(*source.body);
    if (source.otherwise) stmt.otherwise = block(*source.otherwise);
    scopes_.pop();
    --loopDepth_;
    scopes_.pop();
    program_.sites[stmt.loopSite].expr = stmt.expr;
    return &stmt;
}

const Stmt* Checker::returnStatement(const syntax::Stmt& source) {
    Stmt& stmt = *newStmt(StmtKind::Return, source.span);
    const ValueType& result = owner_->type;
    const std::string_view name = owner_->name.text;
    const Value value = source.expr ? operand(*source.expr) : Value();
    if (result.form == Form::Void && !value.isFaulty()) {
        reporter_.error(value.span, "'{}' returns nothing; write '-> {}' after its parameters",
                        {name, types.concrete(value.type).name()});
    } else if (result.form > Form::Void && !source.expr) {
        reporter_.error(source.span, "'{}' returns {}, so this 'return' needs a value",
                        {name, aType(result)});
    } else {
        stmt.expr =
            withWatch(expect(value, result, "what '{}' returns", {name}).node, source.watchOfExpr);
    }
    addStatementSite(SiteKind::Return, stmt, stmt.span, function_->result);
    return &stmt;
}

/// The tested value, and then each case's, all of one concrete type unless they are faulty.
std::vector<Value> Checker::switchValues(const syntax::Stmt& source) {
    std::vector<Value> values{operand(*source.expr)};
    for (const syntax::Stmt* clause : source.children) {
        for (const syntax::Expr* selector : clause->selectors) {
            if (selector) values.push_back(operand(*selector));
        }
    }
    const auto decides = std::ranges::find_if(values, [](const Value& each) {
        return each.type == ValueType::of(Number::I32) || each.type == ValueType::of(Number::U32);
    });
    const ValueType type = decides == values.end() ? ValueType::of(Number::I32) : decides->type;
    for (Value& value : values) {
        const bool isCase = &value != values.data();
        value = expect(value, type, isCase ? "this case" : "the value of a switch");
        if (isCase && !value.isFaulty() && value.phase != Phase::Const)
            value = error(value.span, "a case must be a constant");
    }
    return values;
}

const Stmt* Checker::switchStatement(const syntax::Stmt& source) {
    Stmt& stmt = *newStmt(StmtKind::Switch, source.span);
    const std::vector<Value> values = switchValues(source);
    stmt.expr = withWatch(values[0].node, source.watchOfExpr);
    if (stmt.expr) addStatementSite(SiteKind::Condition, stmt, source.expr->span, stmt.expr->type);

    constexpr std::int64_t kDefault = -1;
    std::unordered_set<std::int64_t> seen;
    auto next = values.begin() + 1;
    ++switchDepth_;
    for (const syntax::Stmt* clause : source.children) {
        const Span heading{clause->span.file, clause->span.begin, clause->body->span.begin};
        for (const syntax::Expr* selector : clause->selectors) {
            Stmt* label = newStmt(StmtKind::Case, heading);
            stmt.children.push_back(label);
            if (selector) label->expr = next++->node;
            if (selector && !label->expr) continue;
            if (!seen.insert(selector ? constantOf(*label->expr)[0] : kDefault).second)
                reporter_.error(selector ? selector->span : heading,
                                "the switch already has this case");
        }
        stmt.children.push_back(block(*clause->body));
        // No case falls through.
        stmt.children.push_back(jump(StmtKind::Break, nowhere()));
    }
    --switchDepth_;
    if (!seen.contains(kDefault))
        reporter_.error(source.expr->span, "a switch needs a default; add 'default: {}'", {"{}"});
    return &stmt;
}

}  // namespace fragscope::wgsl
