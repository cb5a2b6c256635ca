#include "glsl/watch_insertion.h"

#include <algorithm>

#include "glsl/amendment.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// Those outside any function that some function other than an entry point writes.
std::vector<const Variable*> writtenGlobals(const Program& program) {
    std::vector<const Variable*> variables;
    for (const Site& site : program.sites) {
        const bool writes = site.kind == SiteKind::Write || site.kind == SiteKind::OutArgument;
        if (writes && !site.variable->function && site.function && !site.function->isEntry &&
            std::ranges::count(variables, site.variable) == 0) {
            variables.push_back(site.variable);
        }
    }
    return variables;
}

/// Puts an expression into the tree, between calls that keep and restore the globals. The pieces
/// are parsed as the statements of a function of our own, which is then taken apart.
class WatchInsertion final : public Amendment {
public:
    WatchInsertion(const Program& program, const WatchPlace& place, std::string_view expression)
        : program_(program), place_(place), expression_(expression) {}

    [[nodiscard]] std::string text() const override {
        std::string text = "precision highp float;\nprecision highp int;\n";
        std::string keeping;
        std::string restoring;
        for (const Variable* variable : writtenGlobals(program_)) {
            const std::string kept = "fragscopeKept" + std::to_string(variable->id);
            text += variable->type.name() + " " + kept + ";\n";
            keeping += kept + " = " + variable->name + ";";
            restoring += variable->name + " = " + kept + ";";
        }
        // The sequence is false, so these keep the value of whatever takes the place of the 0.
        const bool isSwitch = place_.site && place_.site->kind == SiteKind::Condition &&
                              place_.site->type.base != Base::Bool;
        const std::string joining = isSwitch ? "0 + " + place_.site->type.name() : "0 ^^ ";
        const std::string sequence =
            "(fragscopeKeep(), (\n" + std::string(expression_) + "\n), fragscopeRestore())";
        return text + "bool fragscopeKeep() {" + keeping + "return false; }\n" +
               "bool fragscopeRestore() {" + restoring + "return false; }\n" +
               "bool fragscopeKeep();\nbool fragscopeRestore();\nvoid fragscopePieces() {\n" +
               sequence + ";" + joining + "(" + sequence + "); 0, " + sequence +
               "; return fragscopeHeld; }\n";
    }

    void rewrite(syntax::Tree& tree) const override {
        std::vector<const syntax::Declaration*>& top = tree.topLevel;
        const Pieces pieces{top.back()->body->children};
        top.pop_back();
        std::rotate(top.begin(), top.end() - 2, top.end());  // The two prototypes.

        const Anchor anchor = place_.site ? findAnchor(tree) : Anchor();
        if (anchor.role == Role::Statement || (anchor.stmt && place_.afterIf)) {
            surround(tree, *anchor.stmt, pieces);
        } else if (anchor.role != Role::None) {
            const bool isStep = anchor.role == Role::Step;
            const syntax::Expr*& host = isStep ? anchor.stmt->step : anchor.stmt->expr;
            syntax::Expr& joined = tree.exprs.emplace_back(*pieces.joining(isStep));
            joined.operands[0] = std::exchange(host, &joined);
        } else {
            insertBetween(tree, pieces.statement());
        }
    }

private:
    struct Pieces {
        const std::vector<const syntax::Stmt*>& all;

        [[nodiscard]] const syntax::Stmt* statement() const { return all[0]; }
        [[nodiscard]] const syntax::Expr* joining(bool isStep) const {
            return all[isStep ? 2 : 1]->expr;
        }
        [[nodiscard]] const syntax::Stmt* returnOfHeld() const { return all[3]; }
    };

    enum class Role : std::uint8_t { None, Statement, Condition, Step };

    struct Anchor {
        Role role = Role::None;
        syntax::Stmt* stmt = nullptr;
    };

    /// The smallest part of a statement that holds the site. All that a macro makes has one span,
    /// so of equals it takes the last of the right kind.
    [[nodiscard]] Anchor findAnchor(syntax::Tree& tree) const {
        const Site& site = *place_.site;
        Anchor best;
        std::pair<std::uint32_t, bool> bestCost{UINT32_MAX, true};
        for (syntax::Stmt& stmt : tree.stmts) {
            const auto offer = [&](Role role, Span span) {
                const bool isCondition = role == Role::Condition;
                const bool isOwnKind = site.stmt ? stmt.kind == site.stmt->kind : !isCondition;
                const std::pair cost(span.end - span.begin, !isOwnKind);
                if (!encloses(span, site.span) || cost > bestCost ||
                    (site.kind == SiteKind::Condition && !isCondition)) {
                    return;
                }
                best = {role, &stmt};
                bestCost = cost;
            };
            if (stmt.step) offer(Role::Step, stmt.step->span);
            if (stmt.body || stmt.kind == StmtKind::Switch) {
                const bool fits = stmt.kind != StmtKind::Switch || site.kind == SiteKind::Condition;
                if (stmt.expr && fits) offer(Role::Condition, stmt.expr->span);
            } else if (stmt.kind != StmtKind::Block && stmt.kind != StmtKind::Case) {
                offer(Role::Statement, stmt.span);
            }
        }
        return best;
    }

    /// A `return`'s expression comes first, since it may write what the watch reads.
    [[nodiscard]] std::vector<const syntax::Stmt*> withWatch(syntax::Tree& tree,
                                                             const syntax::Stmt& stmt,
                                                             const Pieces& pieces) const {
        if (stmt.kind == StmtKind::Declare || stmt.kind == StmtKind::Expression ||
            stmt.kind == StmtKind::If)
            return {&stmt, pieces.statement()};
        if (!stmt.expr) return {pieces.statement(), &stmt};

        const auto function = std::ranges::find_if(tree.topLevel, [&](const auto* each) {
            return each->body && each->declarators[0].name.span == place_.site->function->nameSpan;
        });
        if (function == tree.topLevel.end()) return {pieces.statement(), &stmt};
        syntax::Declaration& held = tree.declarations.emplace_back();
        held.span = stmt.span;
        held.qualifiers.precision = (*function)->qualifiers.precision;
        held.typeName = (*function)->typeName;
        held.typeArray = (*function)->typeArray;
        held.declarators = {{pieces.returnOfHeld()->expr->token, {}, stmt.expr, stmt.span}};
        tree.stmts.push_back({.kind = StmtKind::Declare, .span = stmt.span, .declaration = &held});
        return {&tree.stmts.back(), pieces.statement(), pieces.returnOfHeld()};
    }

    void surround(syntax::Tree& tree, syntax::Stmt& anchor, const Pieces& pieces) const {
        const std::vector<const syntax::Stmt*> all =
            withWatch(tree, tree.stmts.emplace_back(anchor), pieces);
        // What a declaration declares must stay in the scope that it was in.
        for (syntax::Stmt& parent : tree.stmts) {
            const auto at = std::ranges::find(parent.children, &anchor);
            if (at == parent.children.end()) continue;
            parent.children.insert(parent.children.erase(at), all.begin(), all.end());
            return;
        }
        anchor = {.span = anchor.span, .children = all};
    }

    void insertBetween(syntax::Tree& tree, const syntax::Stmt* watch) const {
        const Span at = place_.between;
        syntax::Stmt* block = nullptr;
        for (syntax::Stmt& stmt : tree.stmts) {
            const bool isList = stmt.kind == StmtKind::Block ||
                                (stmt.kind == StmtKind::Switch && !stmt.children.empty() &&
                                 stmt.children[0]->span.end <= at.begin);
            if (isList && encloses(stmt.span, {at.file, at.begin - 1, at.begin + 1}) &&
                (!block || encloses(block->span, stmt.span))) {
                block = &stmt;
            }
        }
        if (!block) return;
        auto next = std::ranges::find_if(block->children, [&](const syntax::Stmt* child) {
            return child->span.file == at.file && child->span.end > at.begin;
        });
        if (next != block->children.begin() && next[-1]->kind >= StmtKind::Break) --next;
        block->children.insert(next, watch);
    }

    const Program& program_;
    WatchPlace place_;
    std::string_view expression_;
};

}  // namespace

CheckedWithWatch checkGlslWithWatch(const Shader& shader, const WatchPlace& place,
                                    std::string_view expression) {
    CheckedWithWatch copy{
        checkAmended(sourcesOf(shader), WatchInsertion(shader.program(), place, expression))};
    if (!copy.checked.shader) return copy;
    for (const Expr& expr : copy.checked.shader->program().exprs) {
        const Function* first = expr.op == Operator::Comma ? expr.operands[0]->function : nullptr;
        if (!first || first->name != "fragscopeKeep") continue;
        copy.watched = expr.operands[1];
        break;
    }
    return copy;
}

}  // namespace deferred
}  // namespace fragscope
