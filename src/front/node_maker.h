#pragma once

#include <span>
#include <string>
#include <vector>

#include "front/source_set.h"
#include "program/program.h"

namespace fragscope {

/// Adds nodes and their sites to a Program, within the limits. Each language's checker is one.
class NodeMaker {
public:
    using Statements = std::vector<const Stmt*>;
    using Operands = std::span<const Expr* const>;

    NodeMaker(SourceSet& files, Program& program)
        : reporter_(files.reporter), program_(program), sourceSet_(files) {}

    SiteId addSite(SiteKind kind, Span span, const Type& type, const Expr* expr,
                   const Variable* variable = nullptr);
    /// `target` is the operand of `store` that it writes, and `root` is the variable of that.
    void addStoreSite(SiteKind kind, Span span, Expr& store, const Expr& target,
                      const Variable& root);
    void addStatementSite(SiteKind kind, Stmt& stmt, Span span, const Type& type);
    Stmt* newStmt(StmtKind kind, Span span);
    Expr* newExpr(ExprKind kind, Operator op, Span span, const Type& type, Operands operands);
    /// Folds it, and counts it against the limits. Null once the Reporter has stopped.
    const Expr* finish(Expr* expr);
    Variable* newVariable(const std::string& name, Span span, const Type& type, Storage storage);
    void moveScalars(std::int64_t count, Span span);

protected:
    Reporter& reporter_;
    Program& program_;
    Function* function_ = nullptr;  // The one being checked.
    std::int64_t movedScalars_ = 0;

private:
    const SourceSet& sourceSet_;
    std::uint64_t variableScalars_ = 0;
};

}  // namespace fragscope
