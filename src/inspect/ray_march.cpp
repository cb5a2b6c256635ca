#include "inspect/ray_march.h"

#include <algorithm>
#include <cmath>

#include "inspect/dataflow.h"
#include "inspect/format.h"

namespace fragscope {
namespace {

/// A step may end this far inside, as a share of its length, through rounding alone.
constexpr double kOvershootShare = 1e-3;

template <typename Test>
bool anyPart(const Expr& root, Test test) {
    for (std::vector<const Expr*> pending{&root}; !pending.empty();) {
        const Expr& expr = *pending.back();
        pending.pop_back();
        if (test(expr)) return true;
        pending.insert(pending.end(), expr.operands.rbegin(), expr.operands.rend());
    }
    return false;
}

/// The `step` of `v += step` or `v = v + step`.
const Expr* incrementOf(const Site& store) {
    if (store.kind != SiteKind::Write || store.expr->kind != ExprKind::Assign ||
        store.expr->operands[0]->kind != ExprKind::Variable) {
        return nullptr;
    }
    const Expr* value = store.expr->operands[1];
    if (store.expr->op == Operator::Add) return value;
    const bool adds = store.expr->op == Operator::None && value->kind == ExprKind::Binary &&
                      value->op == Operator::Add && value->operands[0]->variable == store.variable;
    return adds ? value->operands[1] : nullptr;
}

std::optional<RayRoles> rayAdvancedBy(const Outline& outline, SiteId advance, const Expr& step) {
    const ControlFlow& flow = outline.flow();
    const Variable* travel = outline.site(advance).variable;

    // The stores of this iteration that depend on the travel, in order.
    std::vector<SiteId> stores;
    for (const Outline::Entry& entry : outline.entries()) {
        if (entry.site == kNoSite || !entry.variable || entry.variable == travel) continue;
        const SiteId store = outline.program().wholeOf(entry.site);
        if (outline.site(store).expr && flow.loopAround(store) == flow.loopAround(advance)) {
            stores.push_back(store);
        }
    }
    flow.sortAsTheyRun(stores);
    std::vector<SiteId> latest(outline.program().variables.size(), kNoSite);
    const auto follows = [&](const Expr& expr) {
        return expr.variable && (expr.variable == travel || latest[expr.variable->id] != kNoSite);
    };
    for (const SiteId id : stores) {
        const Site& store = outline.site(id);
        if (anyPart(*store.expr, follows)) latest[store.variable->id] = id;
    }

    std::optional<RayRoles> roles;
    anyPart(step, [&](const Expr& expr) {
        if (expr.type != Type::of(Base::Float)) return false;
        const Expr& whole =
            isAccess(expr) && expr.kind != ExprKind::Index ? *expr.operands[0] : expr;
        std::uint32_t scalar = expr.kind == ExprKind::Swizzle ? expr.swizzle[0] : 0;
        if (expr.kind == ExprKind::Member)
            scalar = whole.type.structure->members[expr.member].offset;
        if (whole.variable && latest[whole.variable->id] != kNoSite) {
            roles = {latest[whole.variable->id], scalar, travel};
            const SiteId part = outline.program().partOf(roles->distance);
            if (part != kNoSite && outline.nameOf(part) == outline.nameOf(expr.site)) {
                roles = {part, 0, travel};
            }
        } else if (whole.kind == ExprKind::Call && anyPart(whole, follows)) {
            roles = {whole.site, scalar, travel};
        }
        return roles.has_value();
    });
    return roles;
}

/// The travel's numbers as they were just before an event.
std::array<double, 3> travelAt(const Dataflow& dataflow, const Variable& travel, EventId event) {
    std::array<double, 3> numbers{};
    for (std::uint32_t i = 0; i < std::min(travel.type.scalarCount(), 3U); ++i) {
        if (const std::optional<Cell> writer = dataflow.lastWriter({event, i, &travel})) {
            numbers.at(i) =
                numberOf(travel.type.baseAt(i), dataflow.trace().valueOf(writer->event)[i]);
        }
    }
    return numbers;
}

std::string marchMessage(const Outline& outline, const RayMarch& march, SiteId lastSite) {
    const RayStep& last = march.steps.back();
    std::string text = (march.partial ? "At least " : "") + countOf(march.steps.size(), "step") +
                       ", ending " + formatBrief(last.along) + " along the ray at a distance of " +
                       formatBrief(last.distance) + ". ";
    text += outline.site(lastSite).kind == SiteKind::Condition
                ? "The loop's own condition ended it."
                : "It left by the `" + outline.nameOf(lastSite) + "` on " +
                      outline.describe(outline.lineOf(lastSite)) + ".";
    const auto overshot = std::ranges::find(march.steps, true, &RayStep::overshot);
    if (overshot == march.steps.end()) return text;
    return text + " Step " + std::to_string(overshot - march.steps.begin()) +
           " overshot: it landed " + formatBrief(std::abs(overshot->distance)) +
           " past the surface.";
}

}  // namespace

std::vector<RayRoles> guessRays(const Outline& outline) {
    std::vector<RayRoles> rays;
    for (const Outline::Entry& entry : outline.entries()) {
        if (entry.site == kNoSite || outline.flow().loopAround(entry.site) == kNoSite) continue;
        const Site& store = outline.site(entry.site);
        const Expr* step = incrementOf(store);
        if (!step || store.type.base != Base::Float || !store.type.isBasic() ||
            store.type.scalarCount() > 3)
            continue;
        const std::optional<RayRoles> roles = rayAdvancedBy(outline, entry.site, *step);
        if (roles && std::ranges::find(rays, *roles) == rays.end()) rays.push_back(*roles);
    }
    return rays;
}

std::optional<RayMarch> marchOf(const Occurrences& occurrences, const RayRoles& roles) {
    const Outline& outline = occurrences.outline();
    const Trace& trace = occurrences.trace();
    RayMarch march{outline.flow().loopAround(roles.distance)};
    const FrameId last = march.loop == kNoSite ? 0 : occurrences.lastIterationOf(march.loop);
    if (last == 0) return std::nullopt;
    const EventId end = trace.frames[last].endEvent;
    march.partial = trace.truncated && end >= trace.cut;

    const Dataflow dataflow(outline, trace);
    std::array<double, 3> origin{};
    for (EventId id = trace.frames[occurrences.firstIterationOf(last)].firstEvent; id < end; ++id) {
        if (trace.events[id].site != roles.distance) continue;
        const std::array<double, 3> at = travelAt(dataflow, *roles.travel, id);
        if (march.steps.empty()) origin = at;
        RayStep step{trace.frames[trace.events[id].frame].iteration,
                     roles.travel->type.isScalar()
                         ? at[0]
                         : std::hypot(at[0] - origin[0], at[1] - origin[1], at[2] - origin[2]),
                     floatOf(trace.valueOf(id)[roles.scalar])};
        if (!march.steps.empty()) {
            const RayStep& before = march.steps.back();
            const double side = march.steps.front().distance < 0 ? -1 : 1;
            step.overshot =
                before.distance * side > 0 &&
                step.distance * side < -kOvershootShare * std::abs(step.along - before.along);
        }
        march.steps.push_back(step);
    }
    if (march.steps.empty()) return std::nullopt;
    march.message = marchMessage(outline, march, trace.events[end - 1].site);
    return march;
}

}  // namespace fragscope
