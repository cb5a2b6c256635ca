#include "inspect/provenance.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "inspect/format.h"
#include "inspect/varyings.h"
#include "program/builtins.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// Enough for a matrix or a small struct. Each costs a search for its write.
constexpr std::uint32_t kMostScalarsFollowed = 32;
constexpr std::size_t kLongestPath = 10;
constexpr int kMostHops = 200;
constexpr std::size_t kLongestName = 36;

bool namesOrCalls(const Site& site) {
    if (site.kind != SiteKind::Expression) return false;
    const Expr* root = rootOf(site.expr);
    return root->kind == ExprKind::Variable || site.expr->kind == ExprKind::Call;
}

bool onlyHandsOver(const Site& site) {
    return site.hidden || site.kind == SiteKind::Parameter || namesOrCalls(site) ||
           (site.kind == SiteKind::OutArgument && site.expr->function);
}

std::optional<Cell> originOf(const Dataflow& dataflow, Cell cell) {
    std::optional<Cell> handover;  // The best there is, if nothing lies behind it.
    for (Feeds feeds;; cell = feeds.cells.front()) {
        if (const Variable* variable = cell.variable) {
            std::optional<Cell> write = dataflow.lastWriter(cell);
            while (write && dataflow.leavesUnchanged(*write))
                write = dataflow.lastWriter({write->event, cell.scalar, variable});
            if (!write) return handover;
            cell = *write;
        }
        const Site& site = dataflow.siteOf(cell.event);
        if (!onlyHandsOver(site)) return cell;
        if (!site.hidden && site.kind != SiteKind::Expression) handover = cell;
        dataflow.feedsOf(cell, feeds);
        if (feeds.cells.empty()) return handover;
    }
}

void addScalar(Strand& strand, std::uint32_t scalar) {
    const auto place = std::ranges::lower_bound(strand.scalars, scalar);
    if (place == strand.scalars.end() || *place != scalar) strand.scalars.insert(place, scalar);
}

/// Whether there is nothing to learn from it: a named constant, or the zero that starts a sum.
bool isDull(const Dataflow& dataflow, const Strand& write) {
    const Site& site = dataflow.siteOf(write.event);
    if (site.kind != SiteKind::Declare) return false;
    const auto isBlank = [](Word word) { return word == 0; };
    return !site.expr || (site.variable->isConst && !dataflow.outline().isColor(*site.variable)) ||
           (!constantOf(*site.expr).empty() &&
            std::ranges::all_of(constantOf(*site.expr), isBlank));
}

std::ptrdiff_t countFloats(const Dataflow& dataflow, const Strand& strand, bool (*counts)(float)) {
    const Type& type = dataflow.siteOf(strand.event).type;
    const std::span<const Word> value = dataflow.trace().valueOf(strand.event);
    return std::ranges::count_if(strand.scalars, [&](std::uint32_t scalar) {
        return scalar < value.size() && type.baseAt(scalar) == Base::Float &&
               counts(floatOf(value[scalar]));
    });
}

bool isZero(const Dataflow& dataflow, const Strand& strand) {
    return countFloats(dataflow, strand, [](float each) { return each == 0; }) ==
           std::ssize(strand.scalars);
}

bool isNotFinite(const Dataflow& dataflow, const Strand& strand) {
    return countFloats(dataflow, strand, [](float each) { return !std::isfinite(each); }) > 0;
}

void addLosers(const Dataflow& dataflow, Cell cell, Feeds& feeds) {
    const Site& site = dataflow.siteOf(cell.event);
    if (site.kind != SiteKind::Expression || site.expr->kind != ExprKind::Builtin ||
        behaviorOf(*site.expr).flow != Flow::Winner) {
        return;
    }
    for (const Expr* operand : site.expr->operands) {
        if (const EventId event = dataflow.latest(operand->site, cell.event); event != kNoEvent)
            feeds.cells.push_back({event, operand->type.scalarCount() == 1 ? 0 : cell.scalar});
    }
}

/// The write to go on to. It has no event at the path's end.
Strand nextOnPath(const Dataflow& dataflow, const Strand& from, const std::vector<bool>& visited) {
    const Outline& outline = dataflow.outline();
    const auto siteOf = [&](const Strand& strand) {
        return dataflow.trace().events[strand.event].site;
    };
    const auto rankOf = [&](const Source& source) {
        const Variable* variable = dataflow.siteOf(source.write.event).variable;
        // Of two colours, the earlier is more often the material and the later its light.
        const bool isColor =
            outline.isColor(siteOf(from)) && outline.isColor(siteOf(source.operand));
        return std::tuple(isNotFinite(dataflow, from) && isNotFinite(dataflow, source.operand),
                          source.isCopy, isZero(dataflow, from) && isZero(dataflow, source.operand),
                          variable && variable == dataflow.siteOf(from.event).variable, isColor,
                          isColor ? kNoEvent - source.write.event : source.write.event);
    };
    std::vector<Source> sources = sourcesOf(dataflow, from);
    std::erase_if(sources, [&](const Source& source) {
        return source.write.event == kNoEvent || visited[siteOf(source.write)] ||
               isDull(dataflow, source.write);
    });
    if (!sources.empty()) return std::ranges::max(sources, {}, rankOf).write;
    const EventId condition = conditionBehind(dataflow, from.event);
    if (condition == kNoEvent || visited[dataflow.trace().events[condition].site]) return {};
    return {condition, {0}};
}

/// Leaves out what says least: first the middle of a run of writes to one variable, then whatever
/// passes on the value of the next, and then the far end.
void shorten(const Dataflow& dataflow, std::vector<EventId>& path) {
    const auto variableAt = [&](std::size_t i) { return dataflow.siteOf(path[i]).variable; };
    const auto dropWhere = [&](auto saysLittle) {
        for (std::size_t i = 1; i + 1 < path.size() && path.size() > kLongestPath; ++i) {
            if (saysLittle(i)) path.erase(path.begin() + static_cast<std::ptrdiff_t>(i--));
        }
    };
    dropWhere([&](std::size_t i) {
        return variableAt(i) && variableAt(i) == variableAt(i - 1) &&
               variableAt(i) == variableAt(i + 1);
    });
    dropWhere([&](std::size_t i) {
        const Site& site = dataflow.siteOf(path[i]);
        const Expr* value = site.kind == SiteKind::Write && site.expr->op == Operator::None
                                ? site.expr->operands[1]
                                : site.expr;
        return site.kind != SiteKind::Condition && value &&
               namesOrCalls(dataflow.outline().site(value->site));
    });
    path.resize(std::min(path.size(), kLongestPath));
}

}  // namespace

Strand latestWriteTo(const Dataflow& dataflow, std::span<const Cell> cells) {
    Strand latest;
    for (const Cell cell : cells) {
        const std::optional<Cell> origin = originOf(dataflow, cell);
        if (!origin || (latest.event != kNoEvent && origin->event < latest.event)) continue;
        if (origin->event != latest.event) latest = {origin->event};
        addScalar(latest, origin->scalar);
    }
    return latest;
}

Strand strandOf(const Dataflow& dataflow, EventId event, std::optional<std::uint32_t> scalar,
                std::uint32_t count) {
    const Site& site = dataflow.siteOf(event);
    const bool isPart = site.kind == SiteKind::Part;
    Strand strand{isPart ? event - 1 : event};
    if (scalar && isPart) *scalar += dataflow.scalarsOf(*site.expr, event)[0];
    const StoredScalars stored = dataflow.storedBy(strand.event);
    for (std::uint32_t i = 0; i < stored.count && strand.scalars.size() < kMostScalarsFollowed;
         ++i) {
        if (!scalar || stored[i] - *scalar < count) addScalar(strand, stored[i]);
    }
    if (!strand.scalars.empty() || !scalar || !dataflow.variableStoredBy(strand.event))
        return strand;
    // The part that was asked for is older than this store.
    const Strand older = latestWriteTo(
        dataflow, std::array{Cell{strand.event, *scalar, dataflow.variableStoredBy(strand.event)}});
    return older.event == kNoEvent ? strand : older;
}

Strand strandOfOutput(const Dataflow& dataflow, Channels channels, OutputIndex output) {
    const Trace& trace = dataflow.trace();
    const Program& program = dataflow.outline().program();
    const Variable* position = positionOutputOf(program);
    if (trace.events.empty() || !(position || program.color || output != 0)) return {};
    if (position) return latestWriteTo(dataflow, cellsAtEndOf(trace, *position));
    if (trace.discarded) return {static_cast<EventId>(trace.events.size() - 1)};
    if (channels == kAllChannels && !dataflow.outline().shader().pass) channels = 0b0111;
    return latestWriteTo(dataflow, cellsOfOutput(dataflow, channels, output));
}

std::vector<Source> sourcesOf(const Dataflow& dataflow, const Strand& strand, bool withClamped) {
    struct Visit {
        Cell cell;
        bool isCopy = false;
    };
    // Why counts only the winner of a comparison that stands for a `min`, but both sides are read.
    const Site& start = dataflow.siteOf(strand.event);
    const EventId tested = start.kind == SiteKind::Condition
                               ? dataflow.latest(start.expr->site, strand.event)
                               : strand.event;
    std::vector<Visit> pending;
    for (const std::uint32_t scalar : strand.scalars) {
        if (tested != kNoEvent) pending.push_back({{tested, scalar}, true});
    }
    std::vector<Source> sources;
    std::vector<std::pair<EventId, std::uint32_t>> seen;
    for (Feeds feeds; !pending.empty();) {
        const auto [cell, isCopy] = pending.back();
        pending.pop_back();
        if (!cell.variable && !namesOrCalls(dataflow.siteOf(cell.event))) {
            const std::pair key(cell.event, cell.scalar);
            const auto place = std::ranges::lower_bound(seen, key);
            if (place != seen.end() && *place == key) continue;
            seen.insert(place, key);
            dataflow.feedsOf(cell, feeds);
            if (withClamped && feeds.cells.empty()) addLosers(dataflow, cell, feeds);
            for (const Cell& feed : feeds.cells)
                pending.push_back({feed, isCopy && feeds.isCopy && &feed == feeds.cells.data()});
            continue;
        }
        const std::optional<Cell> origin = originOf(dataflow, cell);
        const EventId write = origin ? origin->event : kNoEvent;
        const EventId operand = cell.event;
        auto source = std::ranges::find_if(sources, [&](const Source& each) {
            return each.operand.event == operand && each.write.event == write;
        });
        if (source == sources.end()) source = sources.insert(source, {{operand}, {write}, isCopy});
        addScalar(source->operand, cell.scalar);
        if (origin) addScalar(source->write, origin->scalar);
    }
    std::ranges::sort(sources, {}, [](const Source& source) {
        return std::pair(source.operand.event, source.write.event);
    });
    return sources;
}

Strand writeBehind(const Dataflow& dataflow, const Strand& strand) {
    if (!namesOrCalls(dataflow.siteOf(strand.event))) return strand;
    std::vector<Cell> cells(strand.scalars.size());
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = {strand.event, strand.scalars[i]};
    const Strand write = latestWriteTo(dataflow, cells);
    return write.event == kNoEvent ? strand : write;
}

EventId conditionBehind(const Dataflow& dataflow, EventId event) {
    const Trace& trace = dataflow.trace();
    const Outline& outline = dataflow.outline();
    FrameId call = trace.events[event].frame;
    while (call != 0 && !isCall(outline.site(trace.frames[call].site)))
        call = trace.frames[call].parent;
    const Site& site = dataflow.siteOf(event);
    const std::uint32_t order = outline.flow().orderOf(trace.events[event].site);
    for (EventId at = event; at-- > trace.frames[call].firstEvent;) {
        const Site& test = dataflow.siteOf(at);
        if (test.kind != SiteKind::Condition || test.function != site.function ||
            test.stmt->loopSite != kNoSite ||
            outline.flow().orderOf(trace.events[at].site) >= order) {
            continue;
        }
        const auto region = outline.flow().regionDecidedBy(trace.events[at].site);
        if (region && region->holds(order)) return at;
    }
    return kNoEvent;
}

std::vector<EventId> shortPathFrom(const Dataflow& dataflow, Strand strand) {
    std::vector<EventId> path;
    std::vector<bool> visited(dataflow.outline().program().sites.size());
    for (int hop = 0; strand.event != kNoEvent && hop < kMostHops; ++hop) {
        path.push_back(strand.event);
        visited[dataflow.trace().events[strand.event].site] = true;
        strand = nextOnPath(dataflow, strand, visited);
    }
    shorten(dataflow, path);
    return path;
}

EventId listedEventOf(const Outline& outline, const Trace& trace, EventId event) {
    const SiteId part = outline.program().partOf(trace.events[event].site);
    const bool follows = event + 1 < trace.events.size() && trace.events[event + 1].site == part;
    return follows ? event + 1 : event;
}

std::string nameOfEvent(const Outline& outline, const Trace& trace, EventId event) {
    const SiteId id = trace.events[listedEventOf(outline, trace, event)].site;
    const Site& site = outline.site(id);
    if (site.kind == SiteKind::Return) return site.function->name + " returns";
    std::string name = outline.nameOf(site.kind == SiteKind::Condition ? site.expr->site : id);
    if (name.size() > kLongestName) name = printable(name.substr(0, kLongestName - 1)) + "…";
    return name;
}

std::string describeEvent(const Outline& outline, const Trace& trace, EventId event) {
    event = listedEventOf(outline, trace, event);
    const Site& site = outline.site(trace.events[event].site);
    const std::span<const Word> value = trace.valueOf(event);
    std::string name = nameOfEvent(outline, trace, event);
    if (value.empty() || site.type.base == Base::Sampler) return name;
    const char* link = site.kind == SiteKind::Return ? " "
                       : site.kind == SiteKind::Condition ||
                               (site.kind == SiteKind::Expression &&
                                site.expr->kind == ExprKind::Binary && site.type.base == Base::Bool)
                           ? " is "
                           : " = ";
    return name + link + formatBrief(site.type, value);
}

}  // namespace deferred
}  // namespace fragscope
