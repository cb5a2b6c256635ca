#include "inspect/why.h"
#include "program/sort.h"

#include <algorithm>
#include <utility>

namespace fragscope {
namespace {

/// The scalars of each variable whose present value something later needs.
class LiveScalars {
public:
    explicit LiveScalars(const Program& program)
        : starts_(program.variables.size()), counts_(program.variables.size()) {
        std::size_t total = 0;
        for (const Variable& variable : program.variables) {
            starts_[variable.id] = std::exchange(total, total + variable.type.scalarCount());
        }
        live_.resize(total);
    }

    [[nodiscard]] bool any(const Variable& variable) const { return counts_[variable.id] > 0; }
    [[nodiscard]] bool has(const Variable& variable, std::uint32_t scalar) const {
        return live_[starts_[variable.id] + scalar];
    }
    void set(const Variable& variable, std::uint32_t scalar, bool live) {
        if (has(variable, scalar) == live) return;
        live_[starts_[variable.id] + scalar] = live;
        counts_[variable.id] += live ? 1 : -1;
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<int> counts_;
    std::vector<bool> live_;
};

/// Walks a trace backwards once, carrying what is still needed.
class BackwardWalk {
public:
    explicit BackwardWalk(const Dataflow& dataflow)
        : dataflow_(dataflow),
          outline_(dataflow.outline()),
          trace_(dataflow.trace()),
          live_(outline_.program()),
          litFrames_(trace_.frames.size()),
          writesByGuard_(outline_.program().sites.size()),
          nextLit_(static_cast<EventId>(trace_.events.size())) {
        why_.events.resize(trace_.events.size());
        why_.sites.resize(outline_.program().sites.size());
        why_.partial = trace_.truncated || trace_.exhausted;
    }

    void need(Cell cell) {
        if (cell.variable) return live_.set(*cell.variable, cell.scalar, true);
        needed_.push_back(std::uint64_t{cell.event} << 32U | cell.scalar);
        std::ranges::push_heap(needed_);
    }

    void light(EventId event) {
        why_.events[event] = true;
        why_.sites[trace_.events[event].site] = true;
        nextLit_ = event;
        for (FrameId id = trace_.events[event].frame; id != 0 && !litFrames_[id];
             id = trace_.frames[id].parent) {
            litFrames_[id] = true;
            const SiteId site = trace_.frames[id].site;
            if (isCall(outline_.site(site))) why_.sites[site] = true;
        }
    }

    /// Explains what is needed of the events before `end`.
    Why finish(EventId end) {
        for (EventId event = end; event-- > 0;) visit(event);
        for (const Variable& variable : outline_.program().variables) {
            if (!variable.isGiven() || !live_.any(variable)) continue;
            why_.givens.push_back(&variable);
            if (variable.storage != Storage::Input) continue;
            for (std::uint32_t i = 0; i < variable.type.scalarCount(); ++i) {
                if (live_.has(variable, i)) why_.givenCells.push_back({0, i, &variable});
            }
        }
        for (SiteId id = 0; id < why_.sites.size(); ++id) {
            const Site& site = outline_.site(id);
            if (why_.sites[id] && !site.hidden && site.kind != SiteKind::Parameter) {
                why_.lines.push_back(outline_.lineOf(id));
            }
        }
        sortBy(why_.lines);
        why_.lines.erase(std::ranges::unique(why_.lines).begin(), why_.lines.end());
        return std::move(why_);
    }

private:
    void visit(EventId event) {
        if (const Variable* variable = dataflow_.variableStoredBy(event);
            variable && live_.any(*variable)) {
            visitStore(event, *variable);
        }
        if (decidesSomethingLit(event)) need({event, 0});
        std::uint64_t previous = UINT64_MAX;
        while (!needed_.empty() && needed_.front() >> 32U == event) {
            std::ranges::pop_heap(needed_);
            const std::uint64_t key = needed_.back();
            needed_.pop_back();
            if (std::exchange(previous, key) == key) continue;
            light(event);
            const Cell own{event, static_cast<std::uint32_t>(key)};
            if (trace_.readAt(event)) why_.reads.push_back(own);
            dataflow_.feedsOf(own, feeds_);
            for (const Cell cell : feeds_.cells) need(cell);
        }
    }

    void visitStore(EventId event, const Variable& variable) {
        const StoredScalars stored = dataflow_.storedBy(event);
        for (std::uint32_t i = 0; i < stored.count; ++i) {
            if (!live_.has(variable, stored[i]) || dataflow_.leavesUnchanged({event, stored[i]})) {
                continue;
            }
            live_.set(variable, stored[i], false);
            need({event, stored[i]});
        }
        // Another index would have overwritten what is still needed.
        if (!live_.any(variable)) return;
        feeds_.cells.clear();
        dataflow_.addTargetIndices(event, feeds_);
        for (const Cell cell : feeds_.cells) need(cell);
    }

    bool decidesSomethingLit(EventId event) {
        const SiteId site = trace_.events[event].site;
        const std::optional<ControlFlow::Region> region = outline_.flow().regionDecidedBy(site);
        if (!region) return false;
        if (region->wholeRun || nextLitIsIn(*region, trace_.events[event].frame)) return true;

        auto& writes = writesByGuard_[site];
        if (!writes) writes = outline_.flow().writesAfter(site, *region);
        return std::ranges::any_of(*writes, [&](const ControlFlow::PossibleWrite& write) {
            if (!live_.any(*write.variable)) return false;
            if (!write.target) return true;
            const StoredScalars scalars = dataflow_.scalarsOf(*write.target, event);
            for (std::uint32_t i = 0; i < scalars.count; ++i) {
                if (live_.has(*write.variable, scalars[i])) return true;
            }
            return false;
        });
    }

    /// Whether the next lit event belongs to this very run of the region.
    [[nodiscard]] bool nextLitIsIn(ControlFlow::Region region, FrameId host) const {
        const ControlFlow& flow = outline_.flow();
        while (host != 0 && region.holds(flow.orderOf(trace_.frames[host].site))) {
            host = trace_.frames[host].parent;
        }
        if (nextLit_ >= trace_.frames[host].endEvent) return false;
        SiteId site = trace_.events[nextLit_].site;
        for (FrameId id = trace_.events[nextLit_].frame; id != host && id != 0;
             id = trace_.frames[id].parent) {
            site = trace_.frames[id].site;
        }
        return region.holds(flow.orderOf(site));
    }

    const Dataflow& dataflow_;
    const Outline& outline_;
    const Trace& trace_;
    Why why_;
    LiveScalars live_;
    std::vector<std::uint64_t> needed_;  // A heap of events and their scalars, latest first.
    std::vector<bool> litFrames_;
    std::vector<std::optional<std::vector<ControlFlow::PossibleWrite>>> writesByGuard_;
    Feeds feeds_;
    EventId nextLit_;
};

}  // namespace

std::vector<Cell> cellsOfOutput(const Dataflow& dataflow, Channels channels, OutputIndex output) {
    const auto end = static_cast<EventId>(dataflow.trace().events.size());
    std::vector<Cell> cells;
    const Program& program = dataflow.outline().program();
    for (const Variable& each : program.variables) {
        const bool isDepth = each.system == SystemValue::FragDepth;
        const bool isOther = each.storage == Storage::Output && (isDepth || each.location > 0);
        if (end == 0 || (&each != program.color && !isOther)) continue;
        const int first = isDepth ? kDepthOutput : isOther ? each.location : 0;
        const int rows = each.type.rows;
        for (int i = 0; i < static_cast<int>(each.type.scalarCount()); ++i) {
            if (first + i / rows == output && (isDepth || hasChannel(channels, i % rows)))
                cells.push_back({end, static_cast<std::uint32_t>(i), &each});
        }
    }
    return cells;
}

Why whyOutput(const Dataflow& dataflow, Channels channels, OutputIndex output) {
    const Trace& trace = dataflow.trace();
    const auto end = static_cast<EventId>(trace.events.size());
    const Program& program = dataflow.outline().program();
    const bool isVertex = program.stage == Stage::Vertex;
    const bool stopped =
        isVertex ? trace.exhausted && !trace.winner : trace.discarded || trace.exhausted;
    if (stopped && end > 0) {
        BackwardWalk walk(dataflow);
        walk.light(end - 1);
        return walk.finish(end - 1);
    }
    if (!isVertex) return whyCells(dataflow, cellsOfOutput(dataflow, channels, output));
    std::vector<Cell> cells;
    for (const Variable& each : program.variables) {
        if (end == 0 || each.storage != Storage::Output) continue;
        for (std::uint32_t i = 0; i < each.type.scalarCount(); ++i)
            cells.push_back({end, i, &each});
    }
    return whyCells(dataflow, cells);
}

Why whyCells(const Dataflow& dataflow, std::span<const Cell> cells) {
    BackwardWalk walk(dataflow);
    for (const Cell cell : cells) walk.need(cell);
    return walk.finish(static_cast<EventId>(dataflow.trace().events.size()));
}

Why whyValue(const Dataflow& dataflow, EventId event, std::optional<std::uint32_t> scalar,
             std::uint32_t count) {
    BackwardWalk walk(dataflow);
    // A store's value is the whole variable, parts of which may be older.
    const Variable* variable = dataflow.variableStoredBy(event);
    for (std::uint32_t i = 0; i < dataflow.trace().events[event].wordCount; ++i) {
        if (!scalar || (i >= *scalar && i < *scalar + count)) walk.need({event, i, variable});
    }
    walk.light(event);
    return walk.finish(event + 1);
}

}  // namespace fragscope
