#include "inspect/field_check.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "inspect/format.h"
#include "inspect/why.h"

namespace fragscope {
namespace {

/// Differences between whole pixels are this far off wherever the field curves.
constexpr double kSlopeTolerance = 0.03;

bool canBePosition(const Type& type) {
    return type.isVector() && type.base == Base::Float && type.rows <= 3;
}

/// The same occurrence in another pixel's trace: the same calls and iterations, the same site.
EventId counterpart(const Trace& from, EventId event, const Trace& to) {
    const auto samePlace = [&](EventId other) {
        if (to.events[other].site != from.events[event].site) return false;
        FrameId a = from.events[event].frame;
        FrameId b = to.events[other].frame;
        for (; a != 0 && b != 0; a = from.frames[a].parent, b = to.frames[b].parent) {
            if (from.frames[a].site != to.frames[b].site ||
                from.frames[a].iteration != to.frames[b].iteration) {
                return false;
            }
        }
        return a == b;
    };
    // Neighbours mostly run alike.
    if (event < to.events.size() && samePlace(event)) return event;
    for (EventId other = 0; other < to.events.size(); ++other) {
        if (samePlace(other)) return other;
    }
    return kNoEvent;
}

/// Follows a wrong slope back to the operation whose operands did not have it.
class CulpritSearch {
public:
    CulpritSearch(const Outline& outline, const NeighbourTraces& traces,
                  const FieldSamples& samples, const FieldCheck& check, bool isSlice)
        : dataflow_(outline, *traces[0]),
          traces_(traces),
          samples_(samples),
          check_(check),
          isSlice_(isSlice) {}

    EventId from(Cell cell) {
        EventId culprit = kNoEvent;
        for (std::optional<Cell> next = cell; next; next = brokenSource()) {
            const SiteId site = traces_[0]->events[next->event].site;
            dataflow_.feedsOf(*next, feeds_);
            if (!feeds_.isCopy && !dataflow_.outline().site(site).hidden) culprit = next->event;
            if (feeds_.isCopy && feeds_.cells.size() > 1) feeds_.cells.resize(1);
        }
        return culprit;
    }

private:
    /// Among `feeds_`; none if one operand is still sound, for then the fault is made here.
    std::optional<Cell> brokenSource() {
        if (feeds_.isCopy && !feeds_.cells.empty()) {
            return feeds_.cells[0].variable ? dataflow_.lastWriter(feeds_.cells[0])
                                            : feeds_.cells[0];
        }
        std::optional<Cell> broken;
        for (auto cell = feeds_.cells.begin(); cell != feeds_.cells.end();) {
            bool anySound = false;
            bool anyBroken = false;
            for (const EventId operand = cell->event;
                 cell != feeds_.cells.end() && cell->event == operand; ++cell) {
                const double steepness = steepnessOf(*cell);
                if (steepness < 1e-6) continue;
                const bool sound = steepness <= 1 + kSlopeTolerance &&
                                   (isSlice_ || steepness >= 1 - kSlopeTolerance);
                (sound ? anySound : anyBroken) = true;
                if (!sound && !broken) broken = *cell;
            }
            if (anySound && !anyBroken) return std::nullopt;
        }
        return broken;
    }

    [[nodiscard]] double steepnessOf(Cell cell) const {
        if (cell.variable || dataflow_.siteOf(cell.event).type.baseAt(cell.scalar) != Base::Float)
            return 0;
        const int quadrant = check_.slope.quadrant;
        FieldSamples samples;
        for (const int i : {0, 1 + quadrant, 1 + (quadrant + 1) % 4}) {
            const Trace& trace = *traces_.at(i);
            const EventId event = counterpart(*traces_[0], cell.event, trace);
            if (event == kNoEvent || cell.scalar >= trace.events[event].wordCount) return 0;
            samples.at(i) = {floatOf(trace.valueOf(event)[cell.scalar]), samples_.at(i)->position};
        }
        return slopeIn(samples, quadrant).value_or(Slope{}).steepness;
    }

    Dataflow dataflow_;
    const NeighbourTraces& traces_;
    const FieldSamples& samples_;
    const FieldCheck& check_;
    bool isSlice_;
    Feeds feeds_;
};

std::optional<FieldSample> sampleOf(const Occurrences& occurrences, const FieldRoles& roles) {
    const Trace& trace = occurrences.trace();
    const EventId distance = occurrences.eventOf(roles.distance);
    if (distance == kNoEvent || roles.scalar >= trace.events[distance].wordCount)
        return std::nullopt;
    FieldSample sample{floatOf(trace.valueOf(distance)[roles.scalar]),
                       {trace.pixel.x, trace.pixel.y, 0}};
    if (roles.position == kNoSite) return sample;
    const EventId position = occurrences.eventOf(roles.position);
    if (position == kNoEvent) return std::nullopt;
    for (int i = 0; i < std::min<int>(3, trace.events[position].wordCount); ++i) {
        sample.position[i] = floatOf(trace.valueOf(position)[i]);
    }
    return sample;
}

std::string fieldMessage(const Outline& outline, const FieldCheck& check) {
    std::string text = "Slope " + formatBrief(std::round(check.slope.steepness * 100) / 100);
    switch (check.verdict) {
        case FieldVerdict::Exact: return text + ", as a true distance has.";
        case FieldVerdict::Unproven: return text + " in this slice: no fault shows here.";
        case FieldVerdict::Bound: text += ": it understates the distance."; break;
        case FieldVerdict::Overstated: text += ": it overstates the distance."; break;
    }
    if (check.culprit == kNoSite) return text;
    return text + " It stops being one at " + outline.describe(outline.lineOf(check.culprit)) + ".";
}

}  // namespace

std::vector<SiteId> positionCandidates(const Outline& outline, const NeighbourTraces& traces,
                                       SiteId distance, std::span<const Pin> pins) {
    const Trace& trace = *traces[0];
    const Occurrences occurrences(outline, trace, pins);
    const EventId end = occurrences.eventOf(distance);
    const Trace* beside = traces[1] ? traces[1] : traces[3];
    if (end == kNoEvent || !beside) return {};
    const Why why = whyValue(Dataflow(outline, trace), end);

    // One site for each variable: a parameter as it arrived, anything else as it was last set.
    std::vector<SiteId> byVariable(outline.program().variables.size(), kNoSite);
    for (SiteId id = 0; id < why.sites.size(); ++id) {
        const Site& site = outline.site(id);
        const bool readsInput = site.kind == SiteKind::Expression && site.expr->variable &&
                                site.expr->variable->storage == Storage::Input;
        // A member or an element may be a position, but a vector's component is none.
        const SiteId whole = outline.program().wholeOf(id);
        const Variable* variable = readsInput ? site.expr->variable : outline.site(whole).variable;
        const EventId event = occurrences.eventOf(id);
        if (!why.sites[whole] || !variable || site.hidden || !canBePosition(site.type) ||
            event > end)
            continue;
        SiteId& best = byVariable[variable->id];
        if (best != kNoSite &&
            (outline.site(best).kind == SiteKind::Parameter ||
             (site.kind != SiteKind::Parameter && occurrences.eventOf(best) > event))) {
            continue;
        }
        const EventId other = counterpart(trace, event, *beside);
        if (other != kNoEvent && !std::ranges::equal(trace.valueOf(event), beside->valueOf(other)))
            best = id;
    }
    std::erase(byVariable, kNoSite);
    std::ranges::sort(byVariable, {}, [&](SiteId id) {
        std::string name = outline.nameOf(id);
        name.erase(0, name.rfind('.') + 1);
        const int byName = name == "p"                                              ? 0
                           : name == "pos" || name == "position" || name == "point" ? 1
                           : name == "uv" || name == "st"                           ? 2
                                                                                    : 3;
        return std::tuple(outline.site(id).function != outline.site(distance).function, byName,
                          occurrences.eventOf(id));
    });
    return byVariable;
}

std::optional<FieldCheck> checkField(const Outline& outline, const NeighbourTraces& traces,
                                     const FieldRoles& roles, std::span<const Pin> pins) {
    FieldSamples samples;
    EventId event = kNoEvent;
    for (std::size_t i = 0; i < traces.size(); ++i) {
        if (!traces.at(i)) continue;
        const Occurrences occurrences(outline, *traces.at(i), pins);
        samples.at(i) = sampleOf(occurrences, roles);
        if (i == 0) event = occurrences.eventOf(roles.distance);
    }
    const std::optional<Slope> slope = slopeAt(samples);
    if (!slope) return std::nullopt;

    FieldCheck check{samples[0]->value, *slope};
    check.partial = traces[0]->truncated;
    const bool isSlice = roles.position != kNoSite && outline.site(roles.position).type.rows > 2;
    if (slope->steepness > 1 + kSlopeTolerance) {
        check.verdict = FieldVerdict::Overstated;
    } else if (slope->steepness < 1 - kSlopeTolerance) {
        check.verdict = isSlice ? FieldVerdict::Unproven : FieldVerdict::Bound;
    }
    if (check.verdict == FieldVerdict::Overstated || check.verdict == FieldVerdict::Bound) {
        check.culpritEvent =
            CulpritSearch(outline, traces, samples, check, isSlice).from({event, roles.scalar});
        if (check.culpritEvent != kNoEvent)
            check.culprit = traces[0]->events[check.culpritEvent].site;
    }
    check.message = fieldMessage(outline, check);
    return check;
}

}  // namespace fragscope
