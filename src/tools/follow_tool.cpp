// From a value to the writes that made it, one statement at a time.

#include <algorithm>
#include <set>

#include "inspect/provenance.h"
#include "tools/corner_options.h"
#include "tools/event_options.h"
#include "tools/panel_parts.h"
#include "tools/texel_sources.h"
#include "tools/tool.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr std::size_t kMostSourcesListed = 16;

std::string originText(const Situation& now, const Source& source) {
    const Trace& trace = now.probed->trace;
    if (source.write.event != kNoEvent)
        return now.outline.describe(now.outline.lineOf(trace.events[source.write.event].site));
    const Expr* root = now.outline.site(trace.events[source.operand.event].site).expr;
    if (root) root = rootOf(root);
    if (!root || !root->variable || !root->variable->isGiven()) return "never written";
    return root->variable->storage == Storage::Uniform ? "a uniform" : "an input";
}

std::string codeOf(const Outline& outline, Line line) {
    std::string code(outline.shader().files[line.file].lineText(line.number));
    code.erase(std::min(code.find("//"), code.size()));
    std::erase(code, '`');
    code.erase(0, code.find_first_not_of(" \t"));
    return printable(code.substr(0, code.find_last_not_of(" \t") + 1));
}

/// What fed the strand's own statement from outside the run.
struct Imports {
    std::vector<Cell> reads;  // Of textures.
    std::vector<Cell> given;
};

Imports importsBehind(const Dataflow& dataflow, const Strand& strand) {
    Imports imports;
    std::set<std::pair<EventId, std::uint32_t>> waiting;
    for (const std::uint32_t scalar : strand.scalars) waiting.emplace(strand.event, scalar);
    for (Feeds feeds; !waiting.empty();) {
        const auto [event, scalar] = waiting.extract(std::prev(waiting.end())).value();
        if (dataflow.trace().readAt(event)) imports.reads.push_back({event, scalar});
        if (isCall(dataflow.siteOf(event))) continue;
        dataflow.feedsOf({event, scalar}, feeds);
        for (const Cell cell : feeds.cells) {
            if (!cell.variable) waiting.emplace(cell.event, cell.scalar);
            if (cell.variable && cell.variable->isGiven()) imports.given.push_back(cell);
        }
    }
    return imports;
}

class FollowTool final : public Tool {
public:
    void forgetRun() override { view_ = {"Follow a value"}; }

    bool examineRun(const Situation& now, Deadline /*deadline*/) override {
        const Trace& trace = now.probed->trace;
        const Dataflow dataflow(now.outline, trace);
        Strand strand;
        if (!now.asked.subject) {
            strand = strandOfOutput(dataflow, channelsAskedOf(now.asked), now.asked.output);
        } else if (const EventId event = now.occurrences->eventOf(*now.asked.subject);
                   event != kNoEvent) {
            strand =
                strandOf(dataflow, event, now.asked.scalar, scalarsAskedOf(now.outline, now.asked));
        }
        if (strand.event == kNoEvent) {
            view_.text = isOfGivenDepth(now) ? kDepthIsGiven : "It did not run at this pixel.";
            return true;
        }
        const Line line = now.outline.lineOf(trace.events[strand.event].site);
        const std::string label = now.occurrences->labelOf(strand.event);
        view_ = {describeEvent(now.outline, trace, strand.event),
                 lineHeading(now.outline, line) + (label.empty() ? "" : ", " + label) + ": `" +
                     codeOf(now.outline, line) + "`" + (trace.truncated ? kPartialRunNote : "")};
        listSources(now, dataflow, strand);
        return true;
    }

    [[nodiscard]] ToolView view(const Situation& /*now*/,
                                const Findings& /*findings*/) const override {
        return view_;
    }

private:
    void listSources(const Situation& now, const Dataflow& dataflow, const Strand& strand) {
        const Trace& trace = dataflow.trace();
        const auto offer = [&](std::string label, EventId event) {
            if (std::ranges::count(view_.items, label, &ToolOption::label) > 0) return;
            view_.items.push_back(event == kNoEvent ? ToolOption{std::move(label), now.asked}
                                                    : optionToGoTo(now, std::move(label), event));
        };
        for (const Source& source : sourcesOf(dataflow, strand, true)) {
            if (view_.items.size() == kMostSourcesListed) break;
            offer(describeEvent(now.outline, trace, source.operand.event) + " · " +
                      originText(now, source),
                  source.write.event);
            // Only the components that were read are followed further.
            if (source.write.scalars.size() == 1 &&
                view_.items.back().event == source.write.event &&
                dataflow.siteOf(source.write.event).type.scalarCount() > 1) {
                view_.items.back().choice.scalar = source.write.scalars[0];
            }
        }
        const Imports imports = importsBehind(dataflow, strand);
        offerTexelSources(now, imports.reads, now.asked.tool, view_);
        offerCorners(now, imports.given, view_);
        if (const EventId test = conditionBehind(dataflow, strand.event); test != kNoEvent) {
            offer("It ran because " + describeEvent(now.outline, trace, test) + " · " +
                      now.outline.describe(now.outline.lineOf(trace.events[test].site)),
                  test);
        }
    }

    ToolView view_{"Follow a value"};
};

}  // namespace
}  // namespace deferred

extern const ToolKind kFollowTool{
    .name = "follow",
    .label = "Follow",
    .rank = 72,
    .inBar = {"Follow", "Go to the writes that made this value"},
    .forValue = {"Follow", "Go to the writes that made this value"},
    .offeredWhen = OfferedWhen::Chosen,
    .stopsClock = true,
    .followsChosen = true,
    .takesSubject = anyValue,
    .open = makeTool<FollowTool>,
};

}  // namespace fragscope
