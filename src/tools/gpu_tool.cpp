// All that the GPU's own run of the probed pixel says.

#include "tools/tool.h"

namespace fragscope {
inline namespace deferred {
namespace {

class GpuTool final : public Tool {
public:
    void follow(const Situation& now) override { progress_ = now.gpu.progress; }

    [[nodiscard]] std::optional<float> progress() const override { return progress_; }

    [[nodiscard]] ToolView view(const Situation& now, const Findings& /*findings*/) const override {
        const GpuStatusLine status = gpuStatus(now.gpu, now.showsGpuRun(), now.broken);
        const GpuAnswer* answer = now.broken ? nullptr : now.gpu.answer.get();
        if (!answer) return {status.summary, status.detail};

        ToolView view{answer->comparison.summary, status.detail};
        view.text += now.showsGpuRun() ? " The values beside the code are the GPU's."
                                       : " The values beside the code are the CPU's.";
        if (const auto& difference = answer->comparison.difference) {
            const EventId event = now.showsGpuRun() ? difference->gpuEvent : difference->event;
            view.actions.push_back(
                {.label = "Go to the line",
                 .choice = now.asked,
                 .line = callerLineOf(now.outline, answer->run->trace, difference->gpuEvent)});
            if (!now.gpu.earlierTime && !now.stale) view.actions.back().event = event;
        }
        if (now.gpu.runToShow()) {
            const bool showsCpu = now.asked.showsCpu;
            view.actions.push_back({.label = "Show the CPU's values",
                                    .choice = {.tool = now.asked.tool, .showsCpu = !showsCpu},
                                    .selected = showsCpu});
        }
        return view;
    }

private:
    std::optional<float> progress_;
};

}  // namespace
}  // namespace deferred

// The verdict, which is always in sight, opens it.
extern const ToolKind kGpuTool{
    .name = "gpu",
    .label = "GPU",
    .rank = 80,
    .stopsClock = true,
    .asksGpu = true,
    .needsFragments = true,
    .open = makeTool<GpuTool>,
};

}  // namespace fragscope
