#include "figure/watch_view.h"

#include "figure/site_names.h"
#include "inspect/format.h"
#include "inspect/provenance.h"
#include "tools/panel_parts.h"

namespace fragscope {
inline namespace deferred {
namespace {

std::string matchesText(const Figure& figure, const LiveWatch& watch) {
    const std::optional<std::size_t> count = watch.matchCount();
    if (!count) return figure.situation().animating ? "pause to find where it holds" : "counting…";
    if (*count == 0) return "true at no pixel";
    return "true at " + countOf(*count, "pixel") + ", " +
           percentOf(static_cast<double>(*count),
                     1.0 * figure.inputs().width * figure.inputs().height);
}

}  // namespace

std::vector<WatchRow> watchRows(const Figure& figure) {
    std::vector<WatchRow> rows;
    for (const std::unique_ptr<LiveWatch>& watch : figure.watches()) {
        const std::size_t index = rows.size();
        WatchRow& row = rows.emplace_back(WatchRow{figure.state().watches[index]});
        row.flaw = watch->compiled().flaw();
        row.shown = figure.state().shownWatch == index;
        if (watch->thumbnail().width > 0) row.thumbnail = &watch->thumbnail();
        row.thumbnailRevision = watch->thumbnailRevision();
        const auto addNote = [&](const std::string& text) {
            row.note += (row.note.empty() || text.empty() ? "" : " · ") + text;
        };
        if (watch->isCondition()) addNote(matchesText(figure, *watch));
        row.canFind = watch->matchCount().value_or(0) > 0;
        const Occurrences* shown = watch->run().occurrences();
        if (!shown) continue;
        row.value = watch->compiled().valueIn(*shown, watch->run().probed()->inputs);
        row.stale = watch->run().stale() || figure.broken();
        if (shown->outline().program().stage == Stage::Vertex && !figure.showsVertices())
            addNote("at corner " + std::to_string(figure.inputs().corner + 1));
        addNote(shown->labelOf(row.value->event));
        if (figure.showsGpuRun() && !shown->trace().replay) addNote("the CPU's value");
    }
    return rows;
}

WatchSpec suggestedWatch(const Figure& figure) {
    const std::optional<ChosenSite>& chosen = figure.state().chosen;
    if (!figure.probed()) return {};
    const Outline& outline = *figure.outline();
    if (!chosen) {
        // Where the colour is finished, most of the entry point's variables are in reach.
        const Probed& run = *figure.probed();
        const Trace trace =
            run.trace.isBrief() ? figure.evaluator().probe(run.inputs, run.trace.pixel) : run.trace;
        const EventId last = strandOfOutput(Dataflow(outline, trace)).event;
        return {.line = last == kNoEvent ? 1 : callerLineOf(outline, trace, last).number};
    }
    const Line line = lineOfChoice(outline, *chosen);
    const Site& site = outline.site(chosen->site);
    const bool isNamed = site.kind != SiteKind::Return && site.kind != SiteKind::Condition;
    return {line.file == 0 ? "" : outline.shader().files[line.file].name(), line.number,
            isNamed ? outline.partOf(chosen->site, chosen->scalar).name
                    : outline.nameOf(site.expr->site)};
}

}  // namespace deferred
}  // namespace fragscope
