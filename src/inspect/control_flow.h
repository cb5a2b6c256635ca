#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "program/program.h"

namespace fragscope {

/// The order in which a program's sites run, what runs inside what, and what each condition
/// decides.
class ControlFlow {
public:
    /// The sites whose `orderOf` lies in [begin, end).
    struct Region {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        bool wholeRun = false;  // It may `discard`, which decides everything after it.

        [[nodiscard]] bool holds(std::uint32_t order) const {
            return order >= begin && order < end;
        }
    };

    struct PossibleWrite {
        const Variable* variable = nullptr;
        const Expr* target = nullptr;  // Null if it may be any part.
    };

    explicit ControlFlow(const Program& program);

    /// Grows along one pass through a function. A Loop site comes just before its iteration.
    [[nodiscard]] std::uint32_t orderOf(SiteId site) const { return facts_[site].order; }
    /// By `orderOf`.
    void sortAsTheyRun(std::vector<SiteId>& sites) const;
    /// The innermost Loop site of its own function whose iterations hold this site, or kNoSite.
    [[nodiscard]] SiteId loopAround(SiteId site) const { return facts_[site].loop; }
    /// A site of the function that is in none of its loops, or kNoSite if it is empty.
    [[nodiscard]] SiteId firstSiteOf(const Function& function) const;
    /// Whether `inner` can run inside `outer`, which is a Loop site or a Call's Expression site.
    [[nodiscard]] bool canEnclose(SiteId outer, SiteId inner) const;

    /// For a Condition, or the left of a `?:`, `&&` or `||` that guards effects: the code that
    /// runs or not by its outcome, out to the end of whatever a jump in that code can leave.
    [[nodiscard]] std::optional<Region> regionDecidedBy(SiteId site) const;
    /// What the region may write from `site` onwards, in later iterations and in calls too.
    [[nodiscard]] std::vector<PossibleWrite> writesAfter(SiteId site, Region region) const;

private:
    static constexpr std::uint32_t kNoScope = UINT32_MAX;

    struct SiteFacts {
        std::uint32_t order = 0;
        SiteId loop = kNoSite;
        std::uint32_t scope = kNoScope;  // What it decides, or a Loop site's loop.
    };
    enum class ScopeKind : std::uint8_t { Run, Function, Loop, Iteration, Switch, Branch };
    struct Scope {
        ScopeKind kind = ScopeKind::Branch;
        Region region;
        std::uint32_t afterLastExit = 0;  // The order just past the latest jump that leaves it.
        std::uint32_t widest = kNoScope;  // The outermost scope that a jump inside it leaves.
    };

    void addFunction(const Function& function);
    void addStatement(const Stmt* stmt);
    void addLoop(const Stmt& stmt);
    void addExpression(const Expr* root);
    void addSite(SiteId site);
    void leave(ScopeKind kind, ScopeKind alternative);
    std::uint32_t open(ScopeKind kind, std::uint32_t begin);
    void close();
    [[nodiscard]] std::uint32_t nextOrder() const {
        return static_cast<std::uint32_t>(sitesInOrder_.size());
    }
    [[nodiscard]] std::vector<bool> functionsCalledIn(Region region) const;
    [[nodiscard]] Region regionOf(const Function& function) const;

    const Program* program_;
    std::vector<SiteFacts> facts_;
    std::vector<SiteId> sitesInOrder_;
    std::vector<Scope> scopes_;
    std::vector<std::uint32_t> scopeByFunction_;
    mutable std::vector<std::vector<bool>> functionsInside_;  // By site, filled on first use.

    std::vector<std::uint32_t> openScopes_;
    SiteId openLoop_ = kNoSite;
};

/// The assignment's target, or the `out` argument, that a Write or an OutArgument site stores to.
[[nodiscard]] const Expr& targetOf(const Program& program, SiteId store);
/// Which of its call's arguments an OutArgument site stands for.
[[nodiscard]] std::size_t argumentIndexOf(const Program& program, SiteId outArgument);
/// Whether this is the Expression site of a call to one of the program's own functions.
[[nodiscard]] inline bool isCall(const Site& site) {
    return site.kind == SiteKind::Expression && site.expr->kind == ExprKind::Call;
}

}  // namespace fragscope
