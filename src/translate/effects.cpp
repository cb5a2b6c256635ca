#include "translate/effects.h"

#include <algorithm>

#include "program/builtins.h"

namespace fragscope::wgsl {
namespace {

/// In sites. A call that is larger, or that loops, is made only where its value is wanted.
constexpr std::size_t kLargestHarmless = 200;

bool overlap(const Effects::Variables& a, const Effects::Variables& b) {
    return std::ranges::any_of(a, [&](const Variable* each) { return b.contains(each); });
}

/// Unlike `Program::reachable`, it has them all.
std::vector<const Function*> calleesFirst(const Program& program) {
    std::vector<const Function*> order;
    std::vector<bool> isMet(program.functions.size());
    std::vector<std::pair<const Function*, std::size_t>> open;  // With how many it has followed.
    const auto meet = [&](const Function& function) {
        if (!isMet[function.id]) open.emplace_back(&function, 0);
        isMet[function.id] = true;
    };
    for (const Function& first : program.functions) {
        for (meet(first); !open.empty();) {
            auto& [function, followed] = open.back();
            if (followed < function->callees.size()) {
                meet(*function->callees[followed++]);
                continue;
            }
            order.push_back(function);
            open.pop_back();
        }
    }
    return order;
}

void forEachExprIn(const Stmt& root, const std::function<void(const Expr&)>& visit) {
    forEachStmt(root, [&](const Stmt& stmt) {
        if (stmt.expr) forEachExpr(*stmt.expr, visit);
        if (stmt.step) forEachExpr(*stmt.step, visit);
    });
}

}  // namespace

void forEachExpr(const Expr& root, const std::function<void(const Expr&)>& visit) {
    for (std::vector<const Expr*> left{&root}; !left.empty();) {
        const Expr& expr = *left.back();
        left.pop_back();
        visit(expr);
        left.insert(left.end(), expr.operands.begin(), expr.operands.end());
    }
}

void forEachStmt(const Stmt& root, const std::function<void(const Stmt&)>& visit) {
    for (std::vector<const Stmt*> left{&root}; !left.empty();) {
        const Stmt* stmt = left.back();
        left.pop_back();
        if (!stmt) continue;
        visit(*stmt);
        left.insert(left.end(), stmt->children.begin(), stmt->children.end());
        left.insert(left.end(), {stmt->body, stmt->otherwise});
    }
}

bool mentions(const Expr& expr, const Variable& variable) {
    bool found = false;
    forEachExpr(expr, [&](const Expr& each) { found |= each.variable == &variable; });
    return found;
}

bool mentions(const Stmt& stmt, const Variable& variable) {
    bool found = false;
    forEachExprIn(stmt, [&](const Expr& each) { found |= each.variable == &variable; });
    return found;
}

Effects::Effects(const Program& program)
    : functions_(program.functions.size()), variables_(program.variables.size()) {
    for (const Site& site : program.sites) noteSite(site, program);
    for (const Function* function : calleesFirst(program)) finish(*function);
    reached_ = functions_[program.main->id].reads;
    for (const Stmt* global : program.globals) {
        forEachExprIn(*global, [&](const Expr& expr) { noteSampling(expr); });
        if (global->expr) reached_.merge(readsOf(*global->expr));
    }
}

void Effects::noteSite(const Site& site, const Program& program) {
    const bool stores = site.kind == SiteKind::Write || site.kind == SiteKind::OutArgument;
    if (stores) ++variables_[site.variable->id].stores;
    if (site.kind == SiteKind::Declare || stores) noteCounting(site);
    if (!site.function) return;
    OfFunction& own = functions_[site.function->id];
    // A derivative depends on which of its neighbours take part.
    const bool readsQuad =
        site.expr && site.expr->overload && (site.expr->overload->traits & kReadsQuad) != 0;
    own.size += site.kind == SiteKind::Loop || readsQuad ? kLargestHarmless : 1;
    if (stores && !site.variable->function) own.writes.insert(site.variable);
    if (site.kind == SiteKind::Jump && site.stmt->kind == StmtKind::Discard)
        own.writes.insert(nullptr);
    const Variable* named = site.kind == SiteKind::Expression ? site.expr->variable : nullptr;
    if (!named || named->function) return;
    own.reads.insert(named);
    variables_[named->id].isNamedOutsideMain |= site.function != program.main;
}

void Effects::noteCounting(const Site& site) {
    bool& counts = variables_[site.variable->id].countsUp;
    if (site.kind == SiteKind::Declare) {
        counts = !site.expr || isNeverNegative(*site.expr);
    } else {
        counts &= site.kind == SiteKind::Write && site.expr->kind != ExprKind::Assign &&
                  site.expr->op == Operator::Add;
    }
}

bool Effects::isNeverNegative(const Expr& whole) const {
    const Expr* expr = &whole;
    for (; expr->kind == ExprKind::Binary && expr->constant.empty(); expr = expr->operands[0]) {
        const Operator op = expr->op;
        const bool isRightFine = isNeverNegative(*expr->operands[1]);
        if (op == Operator::BitAnd && isRightFine) return true;
        if (!isRightFine || (op != Operator::Add && op != Operator::Divide &&
                             op != Operator::Modulo && op != Operator::ShiftRight))
            return false;
    }
    if (const std::vector<Word>& words = constantOf(*expr); !words.empty())
        return std::ranges::none_of(words, [](Word word) { return intOf(word) < 0; });
    if (const Variable* variable = expr->variable) {
        return variables_[variable->id].countsUp || variable->system == SystemValue::VertexId ||
               variable->system == SystemValue::InstanceId ||
               (variable->storage == Storage::Uniform && variable->name == "iFrame");
    }
    return expr->overload && (expr->overload->builtin().name == "abs" ||
                              expr->overload->builtin().name == "textureSize");
}

void Effects::noteSampling(const Expr& call) {
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
        const Variable* texture = rootOf(call.operands[i])->variable;
        if (!texture || call.operands[i]->type.base != Base::Sampler) continue;
        variables_[texture->id].isSampled |=
            call.function ? isSampled(*call.function->parameters[i])
                          : call.overload && call.operands[1]->type.base == Base::Float;
    }
}

void Effects::finish(const Function& function) {
    OfFunction& own = functions_[function.id];
    if (!function.body) return;
    forEachExprIn(*function.body, [&](const Expr& expr) { noteSampling(expr); });
    bool callsDefined = true;
    for (const Function* callee : function.callees) {
        const OfFunction& other = functions_[callee->id];
        own.reads.insert(other.reads.begin(), other.reads.end());
        own.writes.insert(other.writes.begin(), other.writes.end());
        own.size = std::min(own.size + other.size, kLargestHarmless);
        callsDefined &= other.isDefined;
    }
    own.isDefined = callsDefined;
}

Effects::Variables Effects::writesOf(const Expr& expr) const {
    Variables writes;
    if (!expr.hasEffects) return writes;
    forEachExpr(expr, [&](const Expr& each) {
        if (each.function) {
            const Variables& callees = functions_[each.function->id].writes;
            writes.insert(callees.begin(), callees.end());
        }
        for (std::size_t i = 0; i < each.operands.size() && !each.writes.empty(); ++i) {
            const bool isCall = each.kind == ExprKind::Call || each.kind == ExprKind::Builtin;
            if (isCall ? directionOfArgument(each, i) != Direction::In : i == 0)
                writes.insert(rootOf(each.operands[i])->variable);
        }
    });
    return writes;
}

Effects::Variables Effects::readsOf(const Expr& expr) const {
    Variables reads;
    forEachExpr(expr, [&](const Expr& each) {
        if (each.variable) reads.insert(each.variable);
        if (!each.function) return;
        const Variables& callees = functions_[each.function->id].reads;
        reads.insert(callees.begin(), callees.end());
    });
    return reads;
}

bool Effects::conflict(const Expr& a, const Expr& b) const {
    const auto disturbs = [&](const Expr& writer, const Expr& reader) {
        const Variables writes = writesOf(writer);
        return !writes.empty() && overlap(writes, readsOf(reader));
    };
    return disturbs(b, a) || disturbs(a, b);
}

bool Effects::isHarmless(const Expr& expr) const {
    bool isCostly = false;
    forEachExpr(expr, [&](const Expr& each) {
        isCostly |= each.function && functions_[each.function->id].size >= kLargestHarmless;
    });
    return !isCostly && writesOf(expr).empty();
}

}  // namespace fragscope::wgsl
