// A function may not know one variable by two names, if it writes through either.

#include <unordered_map>

#include "wgsl/references.h"
#include "wgsl/validation.h"

namespace fragscope::wgsl {
namespace {

enum MemoryUse : std::uint8_t { kLoaded = 1, kStored = 2 };

class AliasChecker {
public:
    explicit AliasChecker(Checker& checker) : checker_(checker) {}

    void run() {
        // Only a global that is passed somewhere can have two names, so no other is followed.
        for (const syntax::Expr& expr : checker_.module().exprs) {
            if (expr.kind == syntax::ExprKind::AddressOf)
                pointedTo_.insert(referenceOf(expr, checker_).root);
        }
        for (const Meaning* meaning : checker_.globals()) {
            if (!meaning->function) continue;
            own_ = &uses_[meaning];
            visit(meaning->declaration->body);
        }
    }

private:
    using Uses = std::unordered_map<const Variable*, unsigned>;

    void visit(const syntax::Stmt* stmt) {
        if (!stmt) return;
        if (stmt->target) {
            visit(*stmt->target, stmt->op == Operator::None ? kStored : kLoaded | kStored);
        }
        if (stmt->expr) visitValue(*stmt->expr);
        if (stmt->variable && stmt->variable->value) visitValue(*stmt->variable->value);
        for (const syntax::Stmt* part : {stmt->first, stmt->step, stmt->body, stmt->otherwise})
            visit(part);
        for (const syntax::Stmt* child : stmt->children) visit(child);
    }

    void visitValue(const syntax::Expr& expr) { visit(expr, isLoad(expr, checker_) ? kLoaded : 0); }

    void visit(const syntax::Expr& expr, unsigned use) {
        if (expr.kind == syntax::ExprKind::Name) return add(referenceOf(expr, checker_).root, use);
        if (expr.kind == syntax::ExprKind::Binary) {
            const std::vector<const syntax::Expr*> links = chainOf(expr);
            visitValue(*links[0]->operands[0]);
            for (const syntax::Expr* link : links) visitValue(*link->operands[1]);
            return;
        }
        for (const syntax::Expr* const& operand : expr.operands) {
            if (picksFrom(expr) && &operand == expr.operands.data()) {
                visit(*operand, use);
            } else {
                visitValue(*operand);
            }
        }
        const Meaning* callee = checker_.meaningOf(expr.word);
        if (expr.kind == syntax::ExprKind::Call && callee && callee->function)
            checkCall(expr, *callee);
    }

    void add(const Variable* root, unsigned use) {
        if (root && (root->storage == Storage::Parameter ||
                     (root->storage == Storage::Global && pointedTo_.contains(root))))
            (*own_)[root] |= use;
    }

    void checkCall(const syntax::Expr& call, const Meaning& callee) {
        Uses& inside = uses_[&callee];
        Uses passed;
        for (std::size_t i = 0; i < call.operands.size(); ++i) {
            if (callee.parameters[i]->type.form != Form::Pointer) continue;
            const Variable* root = referenceOf(*call.operands[i], checker_).root;
            const unsigned use = inside[callee.parameters[i]->variable];
            const unsigned byName = inside.contains(root) ? inside[root] : 0;
            const unsigned other = passed[root] | byName;
            if (use != 0 && other != 0 && ((use | other) & kStored) != 0) {
                checker_.reporter().error(
                    call.operands[i]->span,
                    "'{}' would have '{}' both by this pointer and by {}, and it writes to one of "
                    "them; pass it a copy",
                    {callee.name.text, root->name, byName != 0 ? "its name" : "another"});
            }
            passed[root] |= use;
            add(root, use);
        }
        // A text in which thousands of functions each reach thousands of variables is cut short.
        steps_ += inside.size();
        if (steps_ > kMostSteps) return;
        for (const auto& [variable, use] : inside) {
            if (variable->storage == Storage::Global) add(variable, use);
        }
    }

    static constexpr std::size_t kMostSteps = 2'000'000;

    Checker& checker_;
    std::unordered_set<const Variable*> pointedTo_;
    std::unordered_map<const Meaning*, Uses> uses_;  // Of its parameters and of globals.
    Uses* own_ = nullptr;
    std::size_t steps_ = 0;
};

}  // namespace

void checkAliases(Checker& checker) { AliasChecker(checker).run(); }

}  // namespace fragscope::wgsl
