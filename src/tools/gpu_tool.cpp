// All that the GPU's own run of the probed pixel says.

#include "tools/tool.h"

namespace fragscope {
namespace {

class GpuTool final : public Tool {
public:
    [[nodiscard]] ToolView view(const Situation& now, const Findings& /*findings*/) const override {
        const GpuStatusLine status = gpuStatus(now.gpu, now.broken);
        ToolView view{status.summary, status.detail};
        const bool follows = now.asked.followGpu;
        if (follows) {
            view.text += now.showsGpuRun()
                             ? " The values beside the code are the GPU's."
                             : " The values beside the code are the CPU's until the GPU answers.";
        }
        const GpuAnswer* answer = now.gpu.answer.get();
        if (answer && answer->comparison.difference) {
            const Line line = now.outline.lineOf(answer->comparison.difference->site);
            view.actions.push_back({"Go to the line", now.asked, {}, line});
        }
        if (answer || follows) {
            view.actions.push_back({.label = "Follow the GPU's values",
                                    .choice = {.tool = now.asked.tool, .followGpu = !follows},
                                    .selected = follows});
        }
        return view;
    }
};

}  // namespace

// The verdict, which is always in sight, opens it.
extern const ToolKind kGpuTool{
    .name = "gpu",
    .label = "GPU",
    .rank = 80,
    .stopsClock = true,
    .asksGpu = true,
    .open = makeTool<GpuTool>,
};

}  // namespace fragscope
