#include "diagram/point_guess.h"

#include <algorithm>
#include <numeric>

#include "diagram/pen.h"
#include "diagram/styling.h"
#include "program/builtins.h"

namespace fragscope {
namespace {

/// Each costs several runs of the shader as far as that event, while the pointer waits.
constexpr int kMostPositionsTried = 3;
constexpr EventId kLatestPosition = 5000;
constexpr EventId kMostEventsAfter = 20'000;
constexpr Type kVec2 = Type::of(Base::Float, 2);

/// Sorts a run's `vec2` values into sets that must share a space. It goes by events, not variables,
/// since `p *= 2.0` moves `p` to another space, and a function may be called in several.
class SharedSpaces {
public:
    SharedSpaces(const ProbedRun& run, EventId end)
        : run_(run),
          parent_(end),
          varies_(end),
          bySite_(run.outline().program().sites.size(), kNoEvent),
          byVariable_(run.outline().program().variables.size(), kNoEvent) {
        std::iota(parent_.begin(), parent_.end(), 0);
        for (EventId id = 0; id < end; ++id) {
            const SiteId site = run.trace().events[id].site;
            visit(id, run.outline().site(site));
            bySite_[site] = id;
        }
    }

    /// The first event of its set.
    EventId rootOf(EventId id) {
        while (parent_[id] != id) id = parent_[id] = parent_[parent_[id]];
        return id;
    }
    [[nodiscard]] bool mayBePosition(EventId id) const {
        return varies_[id] && siteOf(id).type == kVec2;
    }

private:
    [[nodiscard]] const Site& siteOf(EventId id) const {
        return run_.outline().site(run_.trace().events[id].site);
    }
    [[nodiscard]] EventId latest(const Expr* expr) const {
        return expr ? bySite_[expr->site] : kNoEvent;
    }

    void join(EventId a, EventId b) {
        if (a == kNoEvent || b == kNoEvent || siteOf(a).type != kVec2 || siteOf(b).type != kVec2)
            return;
        const auto [first, second] = std::pair(rootOf(a), rootOf(b));
        parent_[std::max(first, second)] = std::min(first, second);
    }
    void copy(EventId id, EventId source) {
        join(id, source);
        if (source != kNoEvent) varies_[id] = varies_[source];
    }

    void visit(EventId id, const Site& site) {
        varies_[id] = true;
        if (site.kind == SiteKind::Expression) return visitExpression(id, *site.expr);
        if (site.kind == SiteKind::Declare || site.kind == SiteKind::Return)
            copy(id, latest(site.expr));
        if (site.kind == SiteKind::Write && site.expr->kind == ExprKind::Assign &&
            site.expr->operands[0]->kind == ExprKind::Variable)
            copy(id, latest(site.expr));
        if (site.kind == SiteKind::Parameter && site.variable->direction != Direction::Out) {
            const SiteId call = run_.trace().frames[run_.trace().events[id].frame].site;
            const auto& parameters = site.function->parameters;
            const auto index = std::ranges::find(parameters, site.variable) - parameters.begin();
            if (call != kNoSite) copy(id, latest(run_.outline().site(call).expr->operands[index]));
        }
        if (site.kind == SiteKind::Return) returned_ = id;
        if (site.variable) byVariable_[site.variable->id] = id;
    }

    void visitExpression(EventId id, const Expr& expr) {
        if (expr.kind == ExprKind::Variable) {
            EventId& written = byVariable_[expr.variable->id];
            varies_[id] = expr.variable->storage == Storage::Input && !expr.variable->flat;
            copy(id, written);
            if (written == kNoEvent) written = id;
            return;
        }
        if (expr.kind == ExprKind::Call) return copy(id, returned_);
        varies_[id] = std::ranges::any_of(expr.operands, [&](const Expr* operand) {
            return latest(operand) != kNoEvent && varies_[latest(operand)];
        });
        if (expr.operands.size() < 2) return;
        const auto [first, second] = std::pair(latest(expr.operands[0]), latest(expr.operands[1]));
        if (expr.kind == ExprKind::Assign && expr.op == Operator::None) copy(id, second);
        if (expr.op == Operator::Subtract || behaviorOf(expr).sketch == Sketch::Span)
            join(first, second);
        if (behaviorOf(expr).flow == Flow::Blend) {
            join(id, first);
            join(id, second);
        }
    }

    const ProbedRun& run_;
    std::vector<EventId> parent_;
    std::vector<bool> varies_;
    std::vector<EventId> bySite_;
    std::vector<EventId> byVariable_;
    EventId returned_ = kNoEvent;
};

}  // namespace

void markAsPoint(const ProbedRun& run, const Viewport& viewport, EventId event, Sheet& sheet) {
    const Trace& trace = run.trace();
    if (run.outline().site(trace.events[event].site).type != kVec2 || event >= trace.cut) return;
    const EventId end = std::min(trace.cut, event + kMostEventsAfter);
    SharedSpaces spaces(run, end);
    const EventId root = spaces.rootOf(event);
    const glm::dvec4 value = numbersOf(Base::Float, trace.valueOf(event));
    std::vector<glm::dvec4> tried;
    for (EventId id = root;
         id < std::min(end, kLatestPosition) && tried.size() < kMostPositionsTried; ++id) {
        if (!spaces.mayBePosition(id) || spaces.rootOf(id) != root) continue;
        const glm::dvec4 position = numbersOf(Base::Float, trace.valueOf(id));
        if (std::ranges::count(tried, position) > 0) continue;
        tried.push_back(position);
        const std::optional<Space> space = flatSpace(run, viewport, id);
        if (!space) continue;
        if (position == value) {
            sheet.begin({.kind = "axes", .description = "Its axes"});
            Pen{sheet, *space}.axes();
        }
        const std::string label = labelValue(kVec2, value);
        sheet.begin({.kind = "point", .description = "The point " + label});
        Pen{sheet, *space, ShapeKind::Line, label}.point(value);
        return;
    }
}

}  // namespace fragscope
