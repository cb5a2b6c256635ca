#include "inspect/two_runs.h"

#include <algorithm>
#include <cmath>

#include "draw/gpu_trace.h"
#include "inspect/provenance.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// A gap is measured against the larger value, or against this near zero.
constexpr double kSmallValue = 0.1;
constexpr double kLeastColorGap = 0.01;
/// A statement made the gap if its operands' gaps are all smaller by this much.
constexpr double kJumpFactor = 8;
constexpr int kMostHopsBack = 2000;

/// Pairs each site's nth occurrence with its nth in the other run, which holds until they part.
template <typename Differ>
std::optional<EventPair> firstPair(const Trace& own, const OtherRun& other,
                                   const std::vector<bool>& wanted, Differ differ) {
    std::vector<std::vector<EventId>> theirs(other.outline.program().sites.size());
    for (EventId event = other.trace.cut; event-- > 0;)
        theirs[other.trace.events[event].site].push_back(event);
    for (EventId event = 0; event < own.cut; ++event) {
        const SiteId site = own.events[event].site;
        if (!wanted[site] || other.siteFor(site) == kNoSite) continue;
        std::vector<EventId>& left = theirs[other.siteFor(site)];
        if (left.empty()) continue;
        if (differ(site, own.valueOf(event), other.trace.valueOf(left.back())))
            return EventPair{event, left.back()};
        left.pop_back();
    }
    return std::nullopt;
}

/// Two values of a `switch` that no `case` names go the same way.
bool goDifferentWays(const Site& site, Word first, Word second) {
    if (site.kind != SiteKind::Condition || site.stmt->kind != StmtKind::Switch)
        return first != second;
    return first != second && std::ranges::any_of(site.stmt->children, [&](const Stmt* child) {
               if (child->kind != StmtKind::Case || !child->expr) return false;
               return constantOf(*child->expr)[0] == first || constantOf(*child->expr)[0] == second;
           });
}

bool valuesDiffer(const Type& type, std::span<const Word> first, std::span<const Word> second) {
    if (first.size() != second.size()) return true;
    for (std::uint32_t i = 0; i < first.size(); ++i) {
        const bool same = type.baseAt(i) == Base::Float
                              ? floatsAgree(floatOf(first[i]), floatOf(second[i]))
                              : first[i] == second[i];
        if (!same) return true;
    }
    return false;
}

/// Walks back through two runs in step.
class PairedWalk {
public:
    PairedWalk(const Outline& outline, const Trace& own, const Trace& other)
        : runs_{Dataflow(outline, own), Dataflow(outline, other)} {}

    std::vector<Parting> run() && {
        Strands at{strandOfOutput(runs_[0]), strandOfOutput(runs_[1])};
        if (at[0].event == kNoEvent || at[1].event == kNoEvent) return {};
        if (siteOf(0, at[0].event) == siteOf(1, at[1].event) && gapOf(at) < kLeastColorGap)
            return {};
        EventPair read{endOf(0), endOf(1)};
        for (int hop = 0; hop < kMostHopsBack && rejoin(at, read) && stepBack(at, read); ++hop) {
        }
        return std::move(partings_);
    }

private:
    using Strands = std::array<Strand, 2>;

    [[nodiscard]] SiteId siteOf(int run, EventId event) const {
        return runs_.at(run).trace().events[event].site;
    }
    [[nodiscard]] EventId endOf(int run) const {
        return static_cast<EventId>(runs_.at(run).trace().events.size());
    }

    [[nodiscard]] double gapOf(const Strands& at) const {
        double gap = 0;
        double size = kSmallValue;
        for (std::size_t i = 0; i < std::min(at[0].scalars.size(), at[1].scalars.size()); ++i) {
            std::array<double, 2> numbers{};
            for (const int run : {0, 1}) {
                const std::uint32_t scalar = at.at(run).scalars[i];
                const std::span<const Word> value = runs_.at(run).trace().valueOf(at.at(run).event);
                if (scalar >= value.size()) return 0;
                numbers.at(run) = numberOf(
                    runs_.at(run).siteOf(at.at(run).event).type.baseAt(scalar), value[scalar]);
            }
            if (std::isfinite(numbers[0]) != std::isfinite(numbers[1])) return 2;
            if (!std::isfinite(numbers[0])) continue;
            gap = std::max(gap, std::abs(numbers[0] - numbers[1]));
            size = std::max({size, std::abs(numbers[0]), std::abs(numbers[1])});
        }
        return gap / size;
    }

    void note(Parting::Kind kind, const Strands& at) {
        const auto isHere = [&](const Parting& each) {
            return siteOf(0, each.at.own) == siteOf(0, at[0].event);
        };
        if (std::ranges::none_of(partings_, isHere))
            partings_.push_back({kind, {at[0].event, at[1].event}});
    }

    /// If different lines wrote what was `read`, moves to the condition that chose between them.
    /// Returns whether both are now at one site.
    bool rejoin(Strands& at, EventPair read) {
        if (siteOf(0, at[0].event) == siteOf(1, at[1].event)) return true;
        for (const int run : {0, 1}) {
            const Dataflow& here = runs_.at(run);
            const Dataflow& there = runs_.at(1 - run);
            for (EventId test = conditionBehind(here, at.at(run).event); test != kNoEvent;
                 test = conditionBehind(here, test)) {
                const EventId theirs =
                    there.latest(siteOf(run, test), run == 0 ? read.other : read.own);
                if (theirs == kNoEvent ||
                    !goDifferentWays(here.siteOf(test), here.trace().valueOf(test)[0],
                                     there.trace().valueOf(theirs)[0])) {
                    continue;
                }
                at.at(run) = {test, {0}};
                at.at(1 - run) = {theirs, {0}};
                note(Parting::Kind::Branch, at);
                return true;
            }
        }
        note(Parting::Kind::Choice, at);
        return false;
    }

    /// Moves to the writes of the operand that differs most. Returns false where there are none.
    bool stepBack(Strands& at, EventPair& read) {
        const std::vector<Source> own = sourcesOf(runs_[0], at[0]);
        const std::vector<Source> other = sourcesOf(runs_[1], at[1]);
        std::array<const Source*, 2> widest{};
        double widestGap = 0;
        bool unpaired = own.empty() != other.empty();
        for (const Source& source : own) {
            const auto match = std::ranges::max_element(other, {}, [&](const Source& each) {
                return std::pair(siteOf(1, each.operand.event) == siteOf(0, source.operand.event),
                                 each.operand.scalars == source.operand.scalars);
            });
            if (match == other.end() ||
                siteOf(1, match->operand.event) != siteOf(0, source.operand.event)) {
                unpaired = true;
            } else if (match->operand.scalars == source.operand.scalars) {
                const double gap = gapOf({source.operand, match->operand});
                if (gap > widestGap) widest = {&source, &*match};
                widestGap = std::max(widestGap, gap);
            }
        }
        if (!widest[0] || widestGap * kJumpFactor < gapOf(at)) {
            note(unpaired ? Parting::Kind::Choice : Parting::Kind::Jump, at);
            return false;
        }
        if (unpaired) note(Parting::Kind::Choice, at);
        read = {widest[0]->operand.event, widest[1]->operand.event};
        at = {widest[0]->write, widest[1]->write};
        return at[0].event != kNoEvent && at[1].event != kNoEvent;
    }

    std::array<Dataflow, 2> runs_;
    std::vector<Parting> partings_;
};

}  // namespace

std::optional<EventPair> firstBranch(const Outline& outline, const Trace& own,
                                     const OtherRun& other) {
    const Program& program = outline.program();
    std::vector<bool> wanted(program.sites.size());
    for (SiteId id = 0; id < wanted.size(); ++id) {
        const Site& site = program.sites[id];
        if (site.hidden) continue;
        if (site.kind == SiteKind::Condition) wanted[id] = true;
        if (site.kind != SiteKind::Expression) continue;
        const Expr& expr = *site.expr;
        const bool shortCircuits = expr.op == Operator::And || expr.op == Operator::Or;
        if (expr.kind == ExprKind::Ternary || (shortCircuits && expr.operands[1]->hasEffects))
            wanted[expr.operands[0]->site] = true;
    }
    return firstPair(own, other, wanted, [&](SiteId site, auto first, auto second) {
        return goDifferentWays(program.sites[site], first[0], second[0]);
    });
}

std::optional<EventPair> firstChange(const Outline& outline, const Trace& own,
                                     const OtherRun& other) {
    std::vector<bool> wanted(outline.program().sites.size());
    for (SiteId id = 0; id < wanted.size(); ++id) wanted[id] = outline.site(id).isStep();
    return firstPair(own, other, wanted, [&](SiteId site, auto first, auto second) {
        return valuesDiffer(outline.site(site).type, first, second);
    });
}

std::vector<Parting> partingsBehindColor(const Outline& outline, const Trace& own,
                                         const Trace& other) {
    return PairedWalk(outline, own, other).run();
}

void addOtherValues(std::vector<LineValues>& lines, const Occurrences& own, const OtherRun& other) {
    std::vector<Pin> pins;
    for (const Pin& pin : own.pins()) {
        if (other.siteFor(pin.site) != kNoSite)
            pins.push_back({other.siteFor(pin.site), pin.iteration});
    }
    const Occurrences theirs(other.outline, other.trace, pins);
    for (LineValues& line : lines) {
        for (ShownValue& value : line.values) {
            std::optional<ShownValue> second;
            if (value.site == kNoSite) {
                second = givenNamed(theirs, other.inputs, value.name);
            } else if (other.siteFor(value.site) != kNoSite) {
                second = siteValue(theirs, other.siteFor(value.site));
            }
            value.other = second ? second->text() : "new";
            value.differs = !second || second->ran != value.ran ||
                            valuesDiffer(value.type, value.words, second->words);
            if (second && second->ran) line.notRun = false;
        }
    }
}

}  // namespace deferred
}  // namespace fragscope
