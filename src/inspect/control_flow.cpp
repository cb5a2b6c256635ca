#include "inspect/control_flow.h"

#include <algorithm>
#include <utility>

#include "program/builtins.h"
#include "program/sort.h"

namespace fragscope {
namespace {

bool guardsEffects(const Expr& expr) {
    const bool mayShortCircuit =
        expr.kind == ExprKind::Binary && (expr.op == Operator::And || expr.op == Operator::Or);
    return (mayShortCircuit || expr.kind == ExprKind::Ternary) &&
           (expr.operands[1]->hasEffects || expr.operands.back()->hasEffects);
}

bool hasVariableIndex(const Expr* target) {
    for (; isAccess(*target); target = target->operands[0]) {
        if (target->kind == ExprKind::Index && constantOf(*target->operands[1]).empty())
            return true;
    }
    return false;
}

}  // namespace

std::size_t argumentIndexOf(const Program& program, SiteId outArgument) {
    const Expr& call = *program.sites[outArgument].expr;
    std::size_t written = 0;
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
        if (directionOfArgument(call, i) != Direction::In && call.writes[written++] == outArgument)
            return i;
    }
    return 0;
}

const Expr& targetOf(const Program& program, SiteId store) {
    const Site& site = program.sites[store];
    return *site.expr->operands[site.kind == SiteKind::Write ? 0 : argumentIndexOf(program, store)];
}

ControlFlow::ControlFlow(const Program& program)
    : program_(&program),
      facts_(program.sites.size()),
      scopeByFunction_(program.functions.size(), kNoScope) {
    open(ScopeKind::Run, 0);
    scopes_[0].region.wholeRun = true;
    // Callees come first, so that a call knows whether it may discard.
    for (const Function* function : program.reachable) addFunction(*function);
    for (const Function& function : program.functions) addFunction(function);
    for (const Stmt* global : program.globals) addStatement(global);
    close();
}

void ControlFlow::addFunction(const Function& function) {
    if (scopeByFunction_[function.id] != kNoScope) return;
    scopeByFunction_[function.id] = open(ScopeKind::Function, nextOrder());
    for (const Variable* parameter : function.parameters) addSite(parameter->site);
    addStatement(function.body);
    close();
}

void ControlFlow::addStatement(const Stmt* stmt) {
    if (!stmt || stmt->kind == StmtKind::Case) return;
    if (stmt->loopSite != kNoSite) return addLoop(*stmt);

    addExpression(stmt->expr);
    addSite(stmt->site);
    const bool branches = stmt->kind == StmtKind::If || stmt->kind == StmtKind::Switch;
    if (branches) {
        facts_[stmt->site].scope =
            open(stmt->kind == StmtKind::If ? ScopeKind::Branch : ScopeKind::Switch, nextOrder());
    }
    addStatement(stmt->body);
    addStatement(stmt->otherwise);
    for (const Stmt* child : stmt->children) addStatement(child);
    if (branches) close();

    switch (stmt->kind) {
        case StmtKind::Break: return leave(ScopeKind::Loop, ScopeKind::Switch);
        case StmtKind::Continue: return leave(ScopeKind::Iteration, ScopeKind::Iteration);
        case StmtKind::Return: return leave(ScopeKind::Function, ScopeKind::Function);
        case StmtKind::Discard: return leave(ScopeKind::Run, ScopeKind::Run);
        default: return;
    }
}

void ControlFlow::addLoop(const Stmt& stmt) {
    for (const Stmt* initialiser : stmt.children) addStatement(initialiser);
    const std::uint32_t scope = open(ScopeKind::Loop, nextOrder());
    addSite(stmt.loopSite);
    facts_[stmt.loopSite].scope = scope;
    const SiteId outerLoop = std::exchange(openLoop_, stmt.loopSite);
    const auto addCondition = [&] {
        addExpression(stmt.expr);
        addSite(stmt.site);
        if (stmt.site != kNoSite) facts_[stmt.site].scope = scope;
    };

    if (stmt.kind == StmtKind::Loop) addCondition();
    open(ScopeKind::Iteration, nextOrder());
    addStatement(stmt.body);
    close();
    addExpression(stmt.step);
    addStatement(stmt.otherwise);
    if (stmt.kind == StmtKind::DoWhile) addCondition();
    openLoop_ = outerLoop;
    close();
}

void ControlFlow::addExpression(const Expr* root) {
    std::vector<std::pair<const Expr*, std::size_t>> stack;
    if (root) stack.emplace_back(root, 0);
    while (!stack.empty()) {
        const Expr& expr = *stack.back().first;
        if (const std::size_t next = stack.back().second++; next < expr.operands.size()) {
            stack.emplace_back(expr.operands[next], 0);
            continue;
        }
        stack.pop_back();
        if (guardsEffects(expr)) {
            SiteFacts& guard = facts_[expr.operands[0]->site];
            guard.scope = open(ScopeKind::Branch, guard.order + 1);
            close();
        }
        addSite(expr.site);
        for (const SiteId write : expr.writes) {
            addSite(write);
            addSite(program_->partOf(write));
        }
        if (expr.kind == ExprKind::Call) {
            const std::uint32_t callee = scopeByFunction_[expr.function->id];
            if (callee != kNoScope && scopes_[callee].widest == 0) {
                leave(ScopeKind::Run, ScopeKind::Run);
            }
        }
    }
}

void ControlFlow::addSite(SiteId site) {
    if (site == kNoSite) return;
    facts_[site].order = nextOrder();
    facts_[site].loop = openLoop_;
    sitesInOrder_.push_back(site);
}

void ControlFlow::leave(ScopeKind kind, ScopeKind alternative) {
    for (std::size_t i = openScopes_.size(); i-- > 0;) {
        Scope& scope = scopes_[openScopes_[i]];
        if (scope.kind != kind && scope.kind != alternative) continue;
        scope.afterLastExit = nextOrder();
        return;
    }
}

std::uint32_t ControlFlow::open(ScopeKind kind, std::uint32_t begin) {
    openScopes_.push_back(static_cast<std::uint32_t>(scopes_.size()));
    scopes_.push_back({kind, {begin}});
    return openScopes_.back();
}

void ControlFlow::close() {
    Scope& scope = scopes_[openScopes_.back()];
    openScopes_.pop_back();
    scope.region.end = nextOrder();
    for (const std::uint32_t outer : openScopes_) {
        if (scopes_[outer].afterLastExit <= scope.region.begin) continue;
        scope.widest = outer;
        return;
    }
}

ControlFlow::Region ControlFlow::regionOf(const Function& function) const {
    return scopes_[scopeByFunction_[function.id]].region;
}

SiteId ControlFlow::firstSiteOf(const Function& function) const {
    const Region region = regionOf(function);
    return region.begin < region.end ? sitesInOrder_[region.begin] : kNoSite;
}

std::vector<bool> ControlFlow::functionsCalledIn(Region region) const {
    std::vector<const Function*> pending;
    for (std::uint32_t order = region.begin; order < region.end; ++order) {
        const Site& site = program_->sites[sitesInOrder_[order]];
        if (isCall(site)) pending.push_back(site.expr->function);
    }
    std::vector<bool> called(program_->functions.size());
    while (!pending.empty()) {
        const Function& function = *pending.back();
        pending.pop_back();
        if (called[function.id]) continue;
        called[function.id] = true;
        pending.insert(pending.end(), function.callees.begin(), function.callees.end());
    }
    return called;
}

bool ControlFlow::canEnclose(SiteId outer, SiteId inner) const {
    const bool isLoop = program_->sites[outer].kind == SiteKind::Loop;
    const Region region =
        isLoop ? scopes_[facts_[outer].scope].region : Region{orderOf(outer), orderOf(outer) + 1};
    if (region.holds(orderOf(inner))) return inner != outer;

    const Function* function = program_->sites[inner].function;
    if (!function) return false;
    functionsInside_.resize(facts_.size());
    if (functionsInside_[outer].empty()) functionsInside_[outer] = functionsCalledIn(region);
    return functionsInside_[outer][function->id];
}

std::optional<ControlFlow::Region> ControlFlow::regionDecidedBy(SiteId site) const {
    std::uint32_t scope = facts_[site].scope;
    if (scope == kNoScope) return std::nullopt;
    while (scopes_[scope].widest != kNoScope) {
        const Scope& wider = scopes_[scopes_[scope].widest];
        scope = scopes_[scope].widest;
        // What a jump skips matters further out only if that code could itself have jumped.
        if (wider.widest != kNoScope && loopAround(site) == kNoSite &&
            scopes_[wider.widest].afterLastExit <= orderOf(site)) {
            break;
        }
    }
    return scopes_[scope].region;
}

std::vector<ControlFlow::PossibleWrite> ControlFlow::writesAfter(SiteId site, Region region) const {
    Region rest{orderOf(site), region.end};
    for (SiteId loop = loopAround(site); loop != kNoSite && region.holds(orderOf(loop));
         loop = loopAround(loop)) {
        rest.begin = orderOf(loop);
    }

    std::vector<PossibleWrite> writes;
    const auto collect = [&](Region code, bool globalsOnly) {
        for (std::uint32_t order = code.begin; order < code.end; ++order) {
            const SiteId id = sitesInOrder_[order];
            const Site& store = program_->sites[id];
            if (store.kind != SiteKind::Write && store.kind != SiteKind::OutArgument) continue;
            if (globalsOnly && store.variable->function) continue;
            const Expr* target = &targetOf(*program_, id);
            const bool isPart = isAccess(*target) && !hasVariableIndex(target);
            writes.push_back({store.variable, isPart ? target : nullptr});
        }
    };
    collect(rest, false);
    const std::vector<bool> called = functionsCalledIn(rest);
    for (const Function& function : program_->functions) {
        if (called[function.id]) collect(regionOf(function), true);
    }
    return writes;
}

void ControlFlow::sortAsTheyRun(std::vector<SiteId>& sites) const {
    sortBy(sites, [&](SiteId id) { return std::pair(orderOf(id), id); });
}

}  // namespace fragscope
