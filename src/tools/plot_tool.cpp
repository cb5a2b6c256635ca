// A value along the probed row of pixels.

#include <algorithm>

#include "tools/panel_parts.h"
#include "tools/survey.h"

namespace fragscope {
inline namespace deferred {
namespace {

struct RowPlot {
    RowPlot(const Situation& now, const SurveyRequest& request)
        : row(request.row),
          job(now.evaluator.startFrame(request.inputs,
                                       {Rect{0, row, request.inputs.width, 1}, request.value})) {}

    bool advance(const Situation& now, Deadline deadline) {
        if (!advanceUntil(*job, deadline)) return false;
        const std::uint32_t curves = std::min(scalarsAskedOf(now.outline, now.asked), 4U);
        plot = plotOfRow(job->raster(), static_cast<int>(curves));
        job.reset();
        return true;
    }
    [[nodiscard]] float progress() const { return job->progress(); }

    int row;
    std::unique_ptr<FrameJob> job;
    Plot plot;
};

class PlotTool final : public SurveyTool<RowPlot> {
public:
    [[nodiscard]] ToolView view(const Situation& now, const Findings& /*findings*/) const override {
        const int row = result() ? result()->row : now.pixel.y;
        ToolView view{subjectName(now.outline, now.asked) + " along row " + std::to_string(row)};
        addComponentPicker(now.outline, now.asked, true, view);
        if (result()) view.plot = &result()->plot;
        return view;
    }

private:
    [[nodiscard]] std::optional<SurveyRequest> wanted(const Situation& now) const override {
        return SurveyRequest{
            .inputs = now.inputs, .value = selectorOfSubject(now), .row = now.pixel.y};
    }
};

}  // namespace
}  // namespace deferred

extern const ToolKind kPlotTool{
    .name = "plot",
    .label = "Plot",
    .rank = 40,
    .forValue = {"Plot", "Plot it along the probed row"},
    .needsSubject = true,
    .takesSubject = anyValue,
    .open = makeTool<PlotTool>,
};

}  // namespace fragscope
