#include "tools/corner_options.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "inspect/provenance.h"
#include "program/pass.h"

namespace fragscope {
inline namespace deferred {

bool showsCorners(const Outline& outline) { return outline.vertex() && !outline.shader().pass; }

ToolOption optionForCorner(const Situation& now, std::string label, std::size_t corner,
                           std::span<const Cell> outputs, const ToolKind* tool) {
    ToolOption option{std::move(label), now.asked};
    const Outline& vertex = *now.outline.vertex();
    const Trace& run = *now.probed->trace.winner->corners[corner].run;
    const Strand write = latestWriteTo(Dataflow(vertex, run), outputs);
    if (write.event == kNoEvent || !showsCorners(now.outline)) return option;
    const EventId event = listedEventOf(vertex, run, write.event);
    option.place = now.place;
    option.place->pass = kVertexPass;
    option.place->corner = static_cast<int>(corner);
    option.site = run.events[event].site;
    option.pins = Occurrences(vertex, run).fewestPinsTo(event);
    option.choice = {tool, option.site};
    if (write.scalars.size() == 1 && event == write.event &&
        vertex.site(*option.site).type.isVector())
        option.choice.scalar = write.scalars[0];
    return option;
}

void offerCorners(const Situation& now, std::span<const Cell> given, ToolView& view) {
    const Trace& trace = now.probed->trace;
    if (!trace.winner || !showsCorners(now.outline)) return;
    const std::vector<Winner::Corner>& corners = trace.winner->corners;
    for (const Trace::Input& input : trace.inputs) {
        std::vector<Cell> own(given.begin(), given.end());
        std::erase_if(own, [&](const Cell& cell) { return cell.variable != input.variable; });
        // One NaN spoils the blend, whatever its weight.
        const auto meritOf = [&](std::size_t at) {
            const auto isSpoilt = [&](const Cell& cell) {
                return cell.variable->type.baseAt(cell.scalar) == Base::Float &&
                       !std::isfinite(floatOf(corners[at].valueOf(*cell.variable)[cell.scalar]));
            };
            const std::vector<Cell> taken = outputsBehind(now.outline, trace, own, at);
            return std::tuple(!taken.empty(), std::ranges::any_of(taken, isSpoilt),
                              corners[at].weight);
        };
        std::size_t corner = 0;
        for (std::size_t at = 1; at < corners.size(); ++at) {
            if (meritOf(at) > meritOf(corner)) corner = at;
        }
        const std::vector<Cell> outputs = outputsBehind(now.outline, trace, own, corner);
        if (outputs.empty()) continue;
        ToolOption option =
            optionForCorner(now, "← " + input.variable->name + " · the vertex stage", corner,
                            outputs, now.asked.tool);
        if (option.place) view.items.push_back(std::move(option));
    }
}

bool isOfGivenDepth(const Situation& now) {
    return !now.asked.subject && now.asked.output == kDepthOutput && now.probed &&
           now.probed->trace.winner && !now.probed->trace.discarded && showsCorners(now.outline);
}

void offerPosition(const Situation& now, ToolView& view) {
    const std::vector<Winner::Corner>& corners = now.probed->trace.winner->corners;
    const auto heaviest = std::ranges::max_element(corners, {}, &Winner::Corner::weight);
    const Variable& position = *positionOutputOf(now.outline.vertex()->program());
    ToolOption option = optionForCorner(now, "← " + position.name + " · the vertex stage",
                                        heaviest - corners.begin(),
                                        cellsAtEndOf(*heaviest->run, position), now.asked.tool);
    if (option.place) view.items.push_back(std::move(option));
}

}  // namespace deferred
}  // namespace fragscope
