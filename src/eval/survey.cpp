#include "eval/survey.h"

#include <algorithm>
#include <utility>

#include "program/builtins.h"
#include "program/limits.h"

namespace fragscope::eval {
namespace {

// Inlining lets constants and uniforms flow into a function, but inlining everything can grow
// exponentially. Sizes are in scalars computed.
constexpr std::uint64_t kLargestRepeatedInline = 4'000;
constexpr std::uint64_t kInlineGrowthBudget = 200'000;

/// The expressions and declarations in a statement, found without recursion.
struct Contents {
    std::vector<const Expr*> exprs;
    std::vector<const Stmt*> stmts;
    int depth = 0;  // How deep lowering it recurses.
};

Contents contentsOf(const Stmt& root) {
    Contents contents;
    std::vector<std::pair<const Stmt*, int>> stmts{{&root, 1}};
    std::vector<std::pair<const Expr*, int>> exprs;
    while (!stmts.empty()) {
        const auto [stmt, depth] = stmts.back();
        stmts.pop_back();
        if (stmt == nullptr) continue;
        contents.stmts.push_back(stmt);
        contents.depth = std::max(contents.depth, depth);
        for (const Stmt* child : stmt->children) stmts.emplace_back(child, depth + 1);
        for (const Stmt* child : {stmt->body, stmt->otherwise})
            stmts.emplace_back(child, depth + 1);
        for (const Expr* expr : {stmt->expr, stmt->step}) exprs.emplace_back(expr, depth + 1);
    }
    while (!exprs.empty()) {
        const auto [expr, depth] = exprs.back();
        exprs.pop_back();
        if (expr == nullptr) continue;
        contents.exprs.push_back(expr);
        contents.depth = std::max(contents.depth, depth);
        for (const Expr* operand : expr->operands) {
            const bool continuesChain = expr->kind == ExprKind::Binary &&
                                        operand == expr->operands[0] &&
                                        operand->kind == ExprKind::Binary;
            exprs.emplace_back(operand, continuesChain ? depth : depth + 1);
        }
    }
    return contents;
}

std::uint64_t ownSize(const Contents& contents) {
    std::uint64_t size = 0;
    for (const Expr* expr : contents.exprs) {
        size += expr->type.scalarCount();
        if (isAccess(*expr))
            size -= std::min<std::uint64_t>(size, expr->operands[0]->type.scalarCount());
    }
    for (const Stmt* stmt : contents.stmts)
        size += stmt->variable ? stmt->variable->type.scalarCount() : 1;
    return size + contents.exprs.size();
}

Writes writesIn(const Contents& contents, const Program& program, const Survey& survey) {
    Writes writes;
    for (const Expr* expr : contents.exprs) {
        for (const SiteId site : expr->writes)
            writes.variables.push_back(program.sites[site].variable);
        if (expr->kind == ExprKind::Call)
            writes.globals |= survey.functions[expr->function->id].writesGlobals;
    }
    return writes;
}

}  // namespace

Survey::Survey(const Program& program)
    : functions(program.functions.size()), variables(program.variables.size()) {
    for (const Variable& variable : program.variables) {
        variables[variable.id].mayBeUnset =
            variable.storage == Storage::Output || variable.direction == Direction::Out;
    }
    for (const Stmt& stmt : program.stmts) {
        if (stmt.kind == StmtKind::Declare && stmt.expr == nullptr)
            variables[stmt.variable->id].mayBeUnset = !program.rules.zeroesVariables;
        for (const Stmt* child : stmt.children) {
            if (stmt.kind == StmtKind::Switch && child->kind == StmtKind::Declare)
                variables[child->variable->id].mayBeUnset = true;
        }
    }
    for (const Site& site : program.sites) {
        if (site.kind == SiteKind::OutArgument) variables[site.variable->id].mayBeUnset = true;
    }
    std::vector<std::uint64_t> callCounts(functions.size());
    for (const Expr& expr : program.exprs) {
        if (expr.kind == ExprKind::Call) ++callCounts[expr.function->id];
        if (expr.kind != ExprKind::Builtin || (expr.overload->traits & kReadsQuad) == 0) continue;
        readsQuad = true;
        picksLevels |= (expr.overload->traits & kReadsTexture) != 0;
    }

    std::vector<std::uint64_t> sizes(functions.size());
    std::vector<int> depths(functions.size());
    std::uint64_t growth = 0;
    for (const Function* function : program.reachable) {
        if (function == program.main) continue;
        FunctionFacts& facts = functions[function->id];
        const Contents contents = contentsOf(*function->body);
        const Writes writes = writesIn(contents, program, *this);
        facts.writesGlobals = writes.globals;
        for (const Variable* variable : writes.variables) {
            if (variable->function != nullptr) continue;
            facts.writesGlobals = variables[variable->id].writtenByCallee = true;
        }

        std::uint64_t& size = sizes[function->id] = ownSize(contents);
        int deepestCallee = 0;
        for (const Expr* expr : contents.exprs) {
            if (expr->kind != ExprKind::Call || !functions[expr->function->id].inlined) continue;
            size += sizes[expr->function->id];
            deepestCallee = std::max(deepestCallee, depths[expr->function->id]);
        }
        depths[function->id] = contents.depth + deepestCallee;
        const std::uint64_t added = size * (callCounts[function->id] - 1);
        facts.inlined = depths[function->id] <= kMaxNesting &&
                        (added == 0 ||
                         (size <= kLargestRepeatedInline && growth + added <= kInlineGrowthBudget));
        if (facts.inlined) growth += added;
    }
}

Writes writesOf(const Stmt& stmt, const Program& program, const Survey& survey) {
    return writesIn(contentsOf(stmt), program, survey);
}

}  // namespace fragscope::eval
