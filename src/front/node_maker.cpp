#include "front/node_maker.h"

#include <algorithm>

#include "front/fold.h"
#include "program/limits.h"

namespace fragscope {

SiteId NodeMaker::addSite(SiteKind kind, Span span, const Type& type, const Expr* expr,
                          const Variable* variable) {
    program_.sites.push_back(
        {kind, sourceSet_.roleOf(span) == FileRole::Hidden, span, type, function_, variable, expr});
    return program_.sites.size() - 1;
}

void NodeMaker::addStoreSite(SiteKind kind, Span span, Expr& store, const Expr& target,
                             const Variable& root) {
    store.hasEffects = true;
    store.writes.push_back(addSite(kind, span, root.type, &store, &root));
    const Expr* part = &target;
    for (const Expr* inner = part; isAccess(*inner); inner = inner->operands[0]) {
        if (inner->kind == ExprKind::Swizzle) part = inner->operands[0];
    }
    if (isAccess(*part)) addSite(SiteKind::Part, span, part->type, part);
}

void NodeMaker::addStatementSite(SiteKind kind, Stmt& stmt, Span span, const Type& type) {
    (kind == SiteKind::Loop ? stmt.loopSite : stmt.site) =
        addSite(kind, span, type, stmt.expr, kind == SiteKind::Declare ? stmt.variable : nullptr);
    program_.sites.back().stmt = &stmt;
}

Stmt* NodeMaker::newStmt(StmtKind kind, Span span) {
    Stmt& stmt = program_.stmts.emplace_back();
    stmt.kind = kind;
    stmt.span = span;
    return &stmt;
}

Expr* NodeMaker::newExpr(ExprKind kind, Operator op, Span span, const Type& type,
                         Operands operands) {
    Expr& expr = program_.exprs.emplace_back();
    expr.kind = kind;
    expr.op = op;
    expr.span = span;
    expr.type = type;
    expr.operands.assign(operands.begin(), operands.end());
    expr.hasEffects = std::ranges::any_of(operands, &Expr::hasEffects);
    expr.site = addSite(SiteKind::Expression, expr.span, type, &expr);
    return &expr;
}

const Expr* NodeMaker::finish(Expr* expr) {
    moveScalars(expr->type.scalarCount(), expr->span);
    const bool onlyLocates =
        isAccess(*expr) || (expr->kind == ExprKind::Assign && expr->op == Operator::None);
    if (onlyLocates && expr->operands[0]->constant.empty()) {
        movedScalars_ -= expr->operands[0]->type.scalarCount();
    }
    if (reporter_.stopped()) return nullptr;
    moveScalars(primitiveCount(*expr), expr->span);
    if (!expr->operands.empty()) expr->constant = foldConstant(*expr);
    return expr;
}

void NodeMaker::moveScalars(std::int64_t count, Span span) {
    movedScalars_ += count;
    if (movedScalars_ <= kMaxMovedScalars) return;
    reporter_.fatal(span, "the shader's expressions hold more than the limit of {} scalars in all",
                    {kMaxMovedScalars});
}

Variable* NodeMaker::newVariable(const std::string& name, Span span, const Type& type,
                                 Storage storage) {
    variableScalars_ += type.scalarCount();
    if (variableScalars_ > kMaxScalars) {
        reporter_.fatal(span, "the variables hold more than the limit of {} scalars",
                        {kMaxScalars});
    }
    Variable& variable = program_.variables.emplace_back();
    variable.name = name;
    variable.id = program_.variables.size() - 1;
    variable.type = type;
    variable.span = span;
    variable.storage = storage;
    if (storage == Storage::Local) variable.function = function_;
    return &variable;
}

}  // namespace fragscope
