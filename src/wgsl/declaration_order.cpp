#include "wgsl/declaration_order.h"

#include <algorithm>
#include <array>
#include <utility>

#include "wgsl/scopes.h"

namespace fragscope::wgsl {
namespace {

/// The arguments of these are words of WGSL's own, whatever the author has declared.
constexpr auto kAttributesOfWords =
    std::to_array<std::string_view>({"builtin", "interpolate", "diagnostic"});

class MentionFinder {
public:
    explicit MentionFinder(const syntax::Module& module) : latestUsers_(module.topLevel.size()) {
        for (std::size_t i = 0; i < module.topLevel.size(); ++i)
            places_.try_emplace(module.topLevel[i]->name.text, i);
    }

    std::vector<Dependency> of(const syntax::Declaration& declaration) {
        user_ = &declaration;
        found_.clear();
        visit(declaration.attributes);
        visit(declaration.resultAttributes);
        visit(declaration.variable);
        visit(declaration.type);
        visit(declaration.expr);
        for (const syntax::Variable* member : declaration.members) visit(member);
        locals_.push();
        for (const syntax::Variable* member : declaration.members)
            locals_.bind(member->name.text, member);
        visit(declaration.body);
        locals_.pop();
        return found_;
    }

private:
    void mention(const syntax::Word& name) {
        const auto found = places_.find(name.text);
        if (found == places_.end() || locals_.find(name.text)) return;
        if (std::exchange(latestUsers_[found->second], user_) != user_)
            found_.push_back({found->second, name.span});
    }

    void visit(const syntax::Expr* expr) {
        for (; expr; expr = expr->operands.empty() ? nullptr : expr->operands[0]) {
            if (expr->kind == syntax::ExprKind::Name || expr->kind == syntax::ExprKind::Call)
                mention(expr->word);
            for (const syntax::Expr* each : expr->templates) visit(each);
            for (std::size_t i = 1; i < expr->operands.size(); ++i) visit(expr->operands[i]);
        }
    }

    void visit(const syntax::Attributes& attributes) {
        for (const syntax::Attribute& attribute : attributes) {
            if (std::ranges::count(kAttributesOfWords, attribute.name.text) > 0) continue;
            for (const syntax::Expr* argument : attribute.arguments) visit(argument);
        }
    }

    void visit(const syntax::Variable* variable) {
        if (!variable) return;
        visit(variable->attributes);
        visit(variable->type);
        visit(variable->value);
    }

    void visit(const syntax::Stmt* stmt) {
        if (!stmt) return;
        if (stmt->variable) {
            visit(stmt->variable);
            locals_.bind(stmt->variable->name.text, stmt->variable);
            return visit(stmt->watchAfter);
        }
        visit(stmt->watchAfter);
        locals_.push();
        visit(stmt->first);
        visit(stmt->target);
        visit(stmt->expr);
        visit(stmt->watchOfExpr);
        visit(stmt->step);
        for (const syntax::Expr* selector : stmt->selectors) visit(selector);
        const bool sharesScope = stmt->kind == syntax::StmtKind::Loop;
        if (!sharesScope) visit(stmt->body);
        for (const syntax::Stmt* child : (sharesScope ? stmt->body : stmt)->children) visit(child);
        visit(stmt->otherwise);
        locals_.pop();
    }

    std::unordered_map<std::string_view, std::size_t> places_;
    NameScopes<const syntax::Variable> locals_;
    std::vector<const syntax::Declaration*> latestUsers_;
    const syntax::Declaration* user_ = nullptr;
    std::vector<Dependency> found_;
};

void reportCycle(const syntax::Declaration& declaration, Span use, Reporter& reporter) {
    reporter.error(use,
                   declaration.kind == syntax::DeclarationKind::Function
                       ? "this makes '{}' recursive, which WGSL forbids; use a loop"
                       : "this makes '{}' depend on itself",
                   {declaration.name.text});
}

}  // namespace

std::vector<std::vector<Dependency>> dependenciesOf(const syntax::Module& module) {
    MentionFinder finder(module);
    std::vector<std::vector<Dependency>> dependencies;
    dependencies.reserve(module.topLevel.size());
    for (const syntax::Declaration* each : module.topLevel)
        dependencies.push_back(finder.of(*each));
    return dependencies;
}

std::vector<std::size_t> declarationOrder(const syntax::Module& module,
                                          const std::vector<std::vector<Dependency>>& dependencies,
                                          Reporter& reporter) {
    enum class Progress : std::uint8_t { Waiting, Open, Placed };
    std::vector<Progress> progress(dependencies.size());
    std::vector<std::size_t> order;
    // A chain of constants may be far longer than the stack is deep.
    std::vector<std::pair<std::size_t, std::size_t>> open;  // With how many it has followed.
    const auto start = [&](std::size_t place) {
        if (progress[place] != Progress::Waiting) return;
        progress[place] = Progress::Open;
        open.emplace_back(place, 0);
    };
    for (std::size_t turn = 0; turn < 2 * dependencies.size(); ++turn) {
        const std::size_t first = turn % dependencies.size();
        const bool isFunction = module.topLevel[first]->kind == syntax::DeclarationKind::Function;
        if (turn > first || !isFunction) start(first);
        while (!open.empty()) {
            auto& [place, followed] = open.back();
            if (followed == dependencies[place].size()) {
                progress[place] = Progress::Placed;
                order.push_back(place);
                open.pop_back();
                continue;
            }
            const Dependency& next = dependencies[place][followed++];
            if (progress[next.on] == Progress::Open)
                reportCycle(*module.topLevel[next.on], next.span, reporter);
            start(next.on);
        }
    }
    return order;
}

}  // namespace fragscope::wgsl
