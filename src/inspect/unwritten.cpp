#include "inspect/unwritten.h"

namespace fragscope {
namespace {

struct Gap {
    bool unwritten = false;
    const Variable* parameter = nullptr;  // The `out` one that it came from, if any.
};

/// Follows a variable's cell back through the calls that copied it out.
Gap gapAt(const Dataflow& dataflow, Cell cell) {
    Feeds feeds;
    while (const std::optional<Cell> writer = dataflow.lastWriter(cell)) {
        const Site& site = dataflow.siteOf(writer->event);
        if (site.kind == SiteKind::Parameter && site.variable->direction == Direction::Out) {
            return {true, site.variable};
        }
        if (site.kind != SiteKind::OutArgument || !site.expr->function) {
            return {site.kind == SiteKind::Declare && !site.expr};
        }
        dataflow.feedsOf(*writer, feeds);
        cell = feeds.cells[0];
    }
    return {true};
}

}  // namespace

std::string unwrittenReadMessage(const Dataflow& dataflow, const HazardEvent& hazard) {
    const Site& site = dataflow.outline().site(hazard.site);
    const std::string name = "`" + dataflow.outline().nameOf(hazard.site) + "`";
    const Expr* root = rootOf(site.expr);
    const StoredScalars read = dataflow.scalarsOf(*site.expr, hazard.event);
    for (std::uint32_t i = 0; hazard.event < dataflow.trace().cut && i < read.count; ++i) {
        const Variable* parameter =
            gapAt(dataflow, {hazard.event, read[i], root->variable}).parameter;
        if (!parameter || parameter->function == site.function) continue;
        return name + " has no value: `" + parameter->function->name +
               "` did not write to its `out` parameter `" + parameter->name + "`";
    }
    return name + " is read before any write";
}

std::string unwrittenOutputMessage(const Dataflow& dataflow) {
    const Program& program = dataflow.outline().program();
    const auto end = static_cast<EventId>(dataflow.trace().events.size());
    std::string channels;
    for (std::uint32_t i = 0; i < program.authorsChannels && !dataflow.trace().truncated; ++i) {
        if (gapAt(dataflow, {end, i, program.authorsColor}).unwritten) channels += "rgba"[i];
    }
    const std::string what = channels.size() == program.authorsChannels ? "the colour"
                             : channels.empty() ? "all of the colour"
                                                : "the colour's `." + channels + "`";
    return "`" + dataflow.outline().nameOf(program.end) + "` ends without writing " + what;
}

}  // namespace fragscope
