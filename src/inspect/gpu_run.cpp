#include "inspect/gpu_run.h"

#include <algorithm>
#include <vector>

namespace fragscope {
namespace {

/// Rebuilds calls and iterations from a bare list of steps. GLSL has no recursion, so a step of
/// another function means that calls have returned; and within a call, a step that stands no later
/// than the one before it means that a loop has gone round.
class FrameBuilder {
public:
    FrameBuilder(const Outline& outline, Trace& trace) : outline_(outline), trace_(trace) {
        trace_.frames.emplace_back();
        calls_.push_back({outline.program().main});
    }

    void add(const GpuTrace::Step& step) {
        const Site& site = outline_.site(step.site);
        if (site.function) {
            returnTo(*site.function);
            enterLoopsOf(step.site);
        } else {
            returnTo(*outline_.program().main);
        }
        ++trace_.runsBySite[step.site];
        if (isCall(site)) {
            open(step.site, 0);
            calls_.push_back({site.expr->function, current_});
            return;
        }
        trace_.events.push_back({step.site, current_,
                                 static_cast<std::uint32_t>(trace_.words.size()),
                                 static_cast<std::uint32_t>(step.value.size())});
        trace_.words.insert(trace_.words.end(), step.value.begin(), step.value.end());
    }

    void finish() {
        closeUpTo(0);
        trace_.frames[0].endEvent = trace_.cut = nextEvent();
    }

private:
    struct RunningCall {
        const Function* function = nullptr;
        FrameId frame = 0;
        std::uint32_t lastOrder = 0;
    };

    [[nodiscard]] EventId nextEvent() const { return static_cast<EventId>(trace_.events.size()); }

    void open(SiteId site, std::uint32_t iteration) {
        trace_.frames.push_back({current_, site, iteration, nextEvent()});
        current_ = static_cast<FrameId>(trace_.frames.size() - 1);
    }

    void closeUpTo(FrameId frame) {
        for (; current_ != frame && current_ != 0; current_ = trace_.frames[current_].parent) {
            trace_.frames[current_].endEvent = nextEvent();
        }
    }

    void returnTo(const Function& function) {
        while (calls_.size() > 1 && calls_.back().function != &function) {
            closeUpTo(trace_.frames[calls_.back().frame].parent);
            calls_.pop_back();
        }
        // The `main` around a Shadertoy shader is hidden, and may have left no mark of its call.
        calls_.back().function = &function;
    }

    void enterLoopsOf(SiteId site) {
        const ControlFlow& flow = outline_.flow();
        RunningCall& call = calls_.back();
        std::vector<SiteId> unopened;  // Innermost first.
        for (SiteId loop = flow.loopAround(site); loop != kNoSite; loop = flow.loopAround(loop)) {
            unopened.push_back(loop);
        }
        // A loop whose condition has just failed is over, even if the next step is in it again.
        if (current_ != call.frame && justEnded(trace_.frames[current_])) {
            closeUpTo(trace_.frames[current_].parent);
        }
        while (current_ != call.frame) {
            const auto shared = std::ranges::find(unopened, trace_.frames[current_].site);
            if (shared != unopened.end()) {
                unopened.erase(shared, unopened.end());
                break;
            }
            closeUpTo(trace_.frames[current_].parent);
        }
        if (current_ != call.frame && flow.orderOf(site) <= call.lastOrder) {
            const TraceFrame finished = trace_.frames[current_];
            closeUpTo(finished.parent);
            open(finished.site, finished.iteration + 1);
        }
        for (; !unopened.empty(); unopened.pop_back()) open(unopened.back(), 0);
        call.lastOrder = flow.orderOf(site);
    }

    [[nodiscard]] bool justEnded(const TraceFrame& iteration) const {
        return nextEvent() > iteration.firstEvent &&
               trace_.events.back().site == outline_.site(iteration.site).stmt->site &&
               trace_.events.back().wordCount > 0 && trace_.words.back() == 0;
    }

    const Outline& outline_;
    Trace& trace_;
    std::vector<RunningCall> calls_;
    FrameId current_ = 0;
};

}  // namespace

Trace traceOfGpu(const Outline& outline, const Trace& cpu, const GpuTrace& gpu) {
    Trace trace{
        .pixel = cpu.pixel, .color = gpu.color, .covered = cpu.covered, .discarded = gpu.discarded};
    trace.stepsOnly = true;
    trace.truncated = !gpu.complete;
    trace.inputs = cpu.inputs;
    trace.runsBySite.resize(outline.program().sites.size());
    FrameBuilder builder(outline, trace);
    for (const GpuTrace::Step& step : gpu.steps) builder.add(step);
    builder.finish();
    return trace;
}

}  // namespace fragscope
