#include "inspect/two_runs.h"

#include <algorithm>
#include <cmath>

#include "draw/gpu_trace.h"
#include "inspect/provenance.h"
#include "inspect/why.h"
#include "program/builtins.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// A gap is measured against the larger value, or against this near zero.
constexpr double kSmallValue = 0.1;
constexpr double kLeastColorGap = 0.01;
/// A statement made the gap if its operands' gaps are all smaller by this much.
constexpr double kJumpFactor = 8;
constexpr double kLeastAngleLeap = 2;
constexpr int kMostHopsBack = 2000;
constexpr std::size_t kMostEarlyOfAKind = 2;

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
        if (const EventPair pair{event, left.back()}; differ(site, pair)) return pair;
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

double widestGap(std::span<const Word> first, std::span<const Word> second) {
    double gap = 0;
    for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i)
        gap = std::max<double>(gap, std::abs(floatOf(first[i]) - floatOf(second[i])));
    return gap;
}

bool leapsBetween(const Dataflow& own, const Dataflow& other, EventPair pair) {
    const Expr& call = *own.siteOf(pair.own).expr;
    // An angle is steep near its centre, and leaps only by half a turn or more.
    double before = behaviorOf(call).edge == Edge::Nowhere ? kLeastAngleLeap / kJumpFactor : 0;
    for (const Expr* operand : call.operands) {
        before = std::max(before, widestGap(own.operandValue(*operand, pair.own),
                                            other.operandValue(*operand, pair.other)));
    }
    return widestGap(own.trace().valueOf(pair.own), other.trace().valueOf(pair.other)) >
           kJumpFactor * before;
}

/// By variable: the last store of a constant to it that fed the colour.
std::vector<EventId> constantsGiven(const Dataflow& run, const Why& why) {
    std::vector<EventId> stores(run.outline().program().variables.size(), kNoEvent);
    for (EventId event = 0; event < run.trace().cut; ++event) {
        const Site& site = run.siteOf(event);
        if (!why.events[event] || site.hidden || !site.expr || !site.variable) continue;
        const bool assigns = site.kind == SiteKind::Write && site.expr->kind == ExprKind::Assign &&
                             site.expr->op == Operator::None;
        if (!assigns && site.kind != SiteKind::Declare) continue;
        if (!constantOf(assigns ? *site.expr->operands[1] : *site.expr).empty())
            stores[site.variable->id] = event;
    }
    return stores;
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
        // That a loop's counter differs says only that the loop ended elsewhere.
        const auto counts = [&](int run) {
            const Expr* expr = runs_.at(run).siteOf(at.at(run).event).expr;
            return expr && (expr->kind == ExprKind::Prefix || expr->kind == ExprKind::Postfix);
        };
        if (!counts(0) && !counts(1) && std::ranges::none_of(partings_, isHere))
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
        double widestSoFar = 0;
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
                if (gap > widestSoFar) widest = {&source, &*match};
                widestSoFar = std::max(widestSoFar, gap);
            }
        }
        if (!widest[0] || widestSoFar * kJumpFactor < gapOf(at)) {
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
    return firstPair(own, other, wanted, [&](SiteId site, EventPair pair) {
        return goDifferentWays(program.sites[site], own.valueOf(pair.own)[0],
                               other.trace.valueOf(pair.other)[0]);
    });
}

std::optional<EventPair> firstChange(const Outline& outline, const Trace& own,
                                     const OtherRun& other) {
    std::vector<bool> wanted(outline.program().sites.size());
    for (SiteId id = 0; id < wanted.size(); ++id) wanted[id] = outline.site(id).isStep();
    return firstPair(own, other, wanted, [&](SiteId site, EventPair pair) {
        return valuesDiffer(outline.site(site).type, own.valueOf(pair.own),
                            other.trace.valueOf(pair.other));
    });
}

std::vector<Parting> partingsBehindColor(const Outline& outline, const Trace& own,
                                         const Trace& other) {
    return PairedWalk(outline, own, other).run();
}

std::vector<Parting> earlyPartings(const Outline& outline, const Trace& own,
                                   const OtherRun& other) {
    const Dataflow here(outline, own);
    const Dataflow there(outline, other.trace);
    const Why whyHere = whyOutput(here);
    const Why whyThere = whyOutput(there);
    std::vector<Parting> partings;

    const std::vector<EventId> theirs = constantsGiven(there, whyThere);
    for (const EventId store : constantsGiven(here, whyHere)) {
        if (store == kNoEvent || partings.size() == kMostEarlyOfAKind) continue;
        const Site& site = here.siteOf(store);
        const EventId their = theirs[site.variable->id];
        if (their != kNoEvent && own.events[store].site != other.trace.events[their].site &&
            valuesDiffer(site.type, own.valueOf(store), other.trace.valueOf(their))) {
            partings.push_back({Parting::Kind::Constant, {store, their}});
        }
    }

    std::vector<bool> wanted(outline.program().sites.size());
    for (SiteId id = 0; id < wanted.size(); ++id) {
        const Site& site = outline.site(id);
        wanted[id] = site.kind == SiteKind::Expression && site.expr->kind == ExprKind::Builtin &&
                     behaviorOf(*site.expr).leaps;
    }
    for (std::size_t found = 0; found < kMostEarlyOfAKind; ++found) {
        const auto jump = firstPair(own, other, wanted, [&](SiteId /*site*/, EventPair pair) {
            return whyHere.events[pair.own] && whyThere.events[pair.other] &&
                   leapsBetween(here, there, pair);
        });
        if (!jump) break;
        partings.push_back({Parting::Kind::Jump, *jump});
        wanted[own.events[jump->own].site] = false;
    }
    return partings;
}

std::vector<Parting> likeliestPartings(const Outline& outline, const Trace& own,
                                       const OtherRun& other) {
    const auto lineOf = [&](const Parting& each) {
        return outline.lineOf(own.events[each.at.own].site);
    };
    std::vector<Parting> partings = earlyPartings(outline, own, other);
    const std::vector<Parting> behind = partingsBehindColor(outline, own, other.trace);
    for (auto each = behind.rbegin(); each != behind.rend(); ++each) {
        const bool foundTwice = std::erase_if(partings, [&](const Parting& early) {
                                    return lineOf(early) == lineOf(*each);
                                }) > 0;
        partings.insert(foundTwice ? partings.begin() : partings.end(), *each);
    }
    return partings;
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
            if (second && second->event != kNoEvent &&
                (!line.labelled() || &value == line.labelled()))
                line.otherLabel = theirs.labelOf(second->event);
        }
    }
}

}  // namespace deferred
}  // namespace fragscope
