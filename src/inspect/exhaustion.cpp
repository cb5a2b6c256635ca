#include "inspect/exhaustion.h"

namespace fragscope {

std::optional<Span> unfinishedLoop(const Shader& shader, const Trace& probed) {
    const Trace& trace = probed.endlessVertex ? *probed.endlessVertex : probed;
    const Program& program = probed.endlessVertex ? *shader.vertex : shader.program();
    if (trace.events.empty() && trace.frames.size() == 1) return {};
    // A loop with no condition and an empty body has frames and no events.
    const bool inEmptyFrame = trace.frames.back().firstEvent == trace.events.size();
    std::optional<Span> loop;
    FrameId id = static_cast<FrameId>(trace.frames.size() - 1);
    if (!inEmptyFrame) id = trace.events.back().frame;
    for (; id != 0; id = trace.frames[id].parent) {
        const TraceFrame& frame = trace.frames[id];
        const Site& site = program.sites[frame.site];
        if (site.kind != SiteKind::Loop) continue;
        loop = site.span;
        if (inEmptyFrame) break;
        // Its condition, or else what it ran last, counts the iterations of all its runs.
        const SiteId counted =
            site.stmt->site != kNoSite ? site.stmt->site : trace.events.back().site;
        if (frame.iteration > trace.runsBySite[counted] / 2) break;
    }
    return loop;
}

}  // namespace fragscope
