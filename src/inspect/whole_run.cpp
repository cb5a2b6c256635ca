#include "inspect/whole_run.h"

#include <algorithm>
#include <cmath>

namespace fragscope {
namespace {

constexpr std::array<float, 4> kGap{NAN, NAN, NAN, NAN};

}  // namespace

ValueRange Plot::range() const {
    ValueRange range{INFINITY, -INFINITY};
    for (const auto& point : points) {
        for (const float number : std::span(point).first(components)) {
            if (std::isfinite(number))
                range = {std::min(range.low, number), std::max(range.high, number)};
        }
    }
    return range.low <= range.high ? range : ValueRange{};
}

std::vector<LoopRun> loopRuns(const Occurrences& occurrences, std::uint32_t file) {
    const Outline& outline = occurrences.outline();
    const Trace& trace = occurrences.trace();
    std::vector<LoopRun> runs;
    for (SiteId id = 0; id < outline.program().sites.size(); ++id) {
        const FrameId last = occurrences.lastIterationOf(id);
        if (last == 0 || outline.site(id).span.file != file) continue;
        LoopRun run{id, outline.lineOf(id), occurrences.iterationCount(last)};
        for (const Pin& pin : occurrences.pins()) {
            if (pin.site == id) run.iteration = pin.iteration;
        }
        run.partial = trace.truncated && trace.frames[last].endEvent >= trace.cut;
        runs.insert(std::ranges::upper_bound(runs, run.line, {}, &LoopRun::line), run);
    }
    return runs;
}

std::vector<Series> seriesOf(const Occurrences& occurrences, SiteId loop, std::uint32_t maxPoints) {
    const FrameId last = occurrences.lastIterationOf(loop);
    if (last == 0) return {};
    const Trace& trace = occurrences.trace();
    const Program& program = occurrences.outline().program();
    const std::uint64_t count = occurrences.iterationCount(last);
    const std::uint64_t pointCount = std::min<std::uint64_t>(count, maxPoints);

    std::vector<Series> all;
    for (EventId id = trace.frames[occurrences.firstIterationOf(last)].firstEvent;
         id < trace.frames[last].endEvent; ++id) {
        const Event& event = trace.events[id];
        const TraceFrame& frame = trace.frames[event.frame];
        if (frame.site != loop || frame.iteration >= count) continue;
        const Site& site = program.sites[event.site];
        const bool isShown =
            site.kind == SiteKind::Part || (site.variable && program.partOf(event.site) == kNoSite);
        if (!isShown || !site.type.isBasic() || site.type.isMatrix()) continue;

        auto series = std::ranges::find(all, event.site, &Series::site);
        if (series == all.end()) {
            series = all.insert(
                series,
                {event.site, {site.type.rows, {static_cast<std::size_t>(pointCount), kGap}}});
        }
        std::array<float, 4>& point = series->plot.points[frame.iteration * pointCount / count];
        for (std::uint32_t i = 0; i < event.wordCount; ++i) {
            point.at(i) = static_cast<float>(numberOf(site.type.base, trace.valueOf(id)[i]));
        }
    }
    return all;
}

Plot plotOfRow(const Raster& row, int components) {
    Plot plot{components, row.values};
    for (std::size_t i = 0; i < plot.points.size(); ++i) {
        if ((row.flags[i] & kReached) == 0) plot.points[i] = kGap;
    }
    return plot;
}

std::vector<SiteId> callsOn(const Outline& outline, Line line) {
    std::vector<SiteId> calls;
    for (const Expr& expr : outline.program().exprs) {
        if (expr.kind != ExprKind::Call || !expr.function->body ||
            outline.lineOf(expr.site) != line)
            continue;
        const auto order = [&](SiteId id) { return outline.flow().orderOf(id); };
        calls.insert(std::ranges::upper_bound(calls, order(expr.site), {}, order), expr.site);
    }
    return calls;
}

OpenCall openCall(const Outline& outline, SiteId call, std::span<const Pin> pins) {
    const Function& function = *outline.site(call).expr->function;
    OpenCall opened{&function,
                    {pins.begin(), pins.end()},
                    outline.lineOf(function.span),
                    outline.shader().files[function.span.file].lineOf(function.span.end - 1)};
    std::erase(opened.pins, Pin{call});
    opened.pins.push_back({call});
    return opened;
}

std::vector<ShownValue> argumentsOf(const Occurrences& occurrences, const Function& function) {
    std::vector<ShownValue> arguments;
    for (const Variable* parameter : function.parameters) {
        if (parameter->direction != Direction::Out && parameter->site != kNoSite) {
            arguments.push_back(siteValue(occurrences, parameter->site));
        }
    }
    return arguments;
}

ShownValue partValue(const ShownValue& whole, const ValuePart& part) {
    ShownValue value = whole;
    value.name = part.name;
    value.type = part.type;
    value.isColor = part.isColor || (whole.isColor && part.type.isVector());
    const bool known = part.firstScalar + part.type.scalarCount() <= whole.words.size();
    value.words = known ? whole.words.subspan(part.firstScalar, part.type.scalarCount())
                        : std::span<const Word>();
    return value;
}

}  // namespace fragscope
