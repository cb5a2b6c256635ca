// How a reader's expression gets into the tree, and how the Checker keeps it from changing the run.

#include "wgsl/watch_insertion.h"

#include <algorithm>

#include "wgsl/checker.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {
namespace {

bool leavesBlock(const syntax::Stmt& stmt) {
    using enum syntax::StmtKind;
    return stmt.kind == Break || stmt.kind == Continue || stmt.kind == Discard ||
           stmt.kind == Return || stmt.kind == BreakIf;
}

/// The smallest statement that holds the site, or whose condition does.
syntax::Stmt* statementAround(syntax::Module& module, const Site& site) {
    syntax::Stmt* best = nullptr;
    std::uint32_t bestSize = UINT32_MAX;
    for (syntax::Stmt& stmt : module.stmts) {
        if (stmt.kind == syntax::StmtKind::Block) continue;
        const bool hasParts = stmt.body || stmt.kind == syntax::StmtKind::Switch;
        if (hasParts && !stmt.expr) continue;
        const Span span = hasParts ? stmt.expr->span : stmt.span;
        if (!encloses(span, site.span) || span.end - span.begin >= bestSize) continue;
        best = &stmt;
        bestSize = span.end - span.begin;
    }
    return best;
}

/// In the innermost block around that place, and before a jump that comes just before it.
void insertWatchAt(syntax::Module& module, Span at, const syntax::Expr* watch) {
    syntax::Stmt* block = nullptr;
    for (syntax::Stmt& stmt : module.stmts) {
        if (stmt.kind == syntax::StmtKind::Block &&
            encloses(stmt.span, {at.file, at.begin - 1, at.begin + 1}) &&
            (!block || encloses(block->span, stmt.span))) {
            block = &stmt;
        }
    }
    if (!block) return;
    auto next = std::ranges::find_if(
        block->children, [&](const syntax::Stmt* child) { return child->span.end > at.begin; });
    if (next != block->children.begin() && leavesBlock(*next[-1])) --next;
    module.stmts.push_back({.span = watch->span, .watchAfter = watch});
    block->children.insert(next, &module.stmts.back());
}

}  // namespace

std::string textOfWatch(std::string_view expression) {
    return "fn fragscopeWatch() { _ = (\n" + std::string(expression) + "\n); }\n";
}

Span moveWatch(syntax::Module& module, const WatchPlace& place) {
    const syntax::Expr* watch = module.topLevel.back()->body->children[0]->expr;
    module.topLevel.pop_back();
    syntax::Stmt* anchor = place.site ? statementAround(module, *place.site) : nullptr;
    if (!anchor) {
        insertWatchAt(module, place.between, watch);
    } else if (place.afterIf) {
        // It may be an `else if`, which must stay one statement.
        syntax::Stmt& inner = module.stmts.emplace_back(*anchor);
        inner.watchAfter = watch;
        *anchor = {.span = inner.span, .children = {&inner}};
    } else if (anchor->body || !anchor->children.empty() ||
               (leavesBlock(*anchor) && anchor->expr)) {
        anchor->watchOfExpr = watch;
    } else if (leavesBlock(*anchor)) {
        insertWatchAt(module, anchor->span, watch);
    } else {
        anchor->watchAfter = watch;
    }
    return watch->span;
}

const Expr* Checker::watched(const syntax::Expr& watch) {
    Value value = operand(watch);
    if (value.isFaulty()) return nullptr;
    if (value.type.form != Form::Pointer && !value.type.isConstructible())
        return reporter_.error(value.span, "{} has no value to show", {aType(value.type)});
    const Expr* node = concrete(value).node;
    if (!node || !stores(*node)) return node;
    std::vector<const Expr*> steps;
    std::vector<const Expr*> restoring;
    for (const Meaning* global : globals_) {
        if (global->space != AddressSpace::Private) continue;
        const Variable& kept = temporary(global->variable->type);
        steps.push_back(keptIn(kept, nameOf(*global->variable, nowhere())));
        restoring.push_back(keptIn(*global->variable, nameOf(kept, nowhere())));
    }
    steps.push_back(node);
    steps.insert(steps.end(), restoring.begin(), restoring.end());
    return after(steps, literal(Type::of(Base::Bool), {0}, nowhere()));
}

const Expr* Checker::withWatch(const Expr* node, const syntax::Expr* watch) {
    const Expr* aside = node && watch ? watched(*watch) : nullptr;
    if (!aside) return node;
    const Variable& kept = temporary(node->type);
    return after(std::array{keptIn(kept, node), aside}, unseen(nameOf(kept, node->span)));
}

}  // namespace fragscope::wgsl
