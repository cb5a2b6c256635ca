// The operations that each pixel and each line take.

#include <algorithm>
#include <cmath>

#include "inspect/format.h"
#include "tools/panel_parts.h"
#include "tools/survey.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr std::size_t kCostliestLines = 3;

struct CostCount {
    CostCount(const Situation& now, const SurveyRequest& request)
        : scanning(now.evaluator, request.inputs, ScanJob::Wants::Costs, now.crew),
          frame(request.inputs.frame()),
          pixelRatio(request.pixelRatio) {}

    bool advance(const Situation& now, Deadline deadline) {
        const std::optional<Scan> scan = scanning.advance(deadline);
        if (!scan) return false;
        costs = lineCosts(now.outline, *scan);
        most = std::ranges::max(scan->operationsByPixel);
        for (const LineCost& cost : costs) mean += cost.operations;
        const Raster raster = costRaster(*scan, frame);
        ColorMap map{MapKind::Heat, 1, {}, pixelRatio};
        const Spread spread = spreadOf(raster, 1);
        map.range = {0, fitRange(map, raster, spread).high};
        overlay = std::make_shared<Overlay>(
            Overlay{paint(map, raster), legendOf(map, spread, "operations")});
        return true;
    }
    [[nodiscard]] float progress() const { return scanning.progress(); }

    ScanJob scanning;
    Rect frame;
    float pixelRatio;

    std::vector<LineCost> costs;
    double mean = 0;
    std::uint32_t most = 0;
    std::shared_ptr<const Overlay> overlay;
};

class CostTool final : public SurveyTool<CostCount> {
public:
    [[nodiscard]] ToolView view(const Situation& now, const Findings& /*findings*/) const override {
        ToolView view{"Cost"};
        if (now.probed) {
            view.text = "This pixel takes " + countOf(now.probed->trace.operations, "operation") +
                        "; each line shows its own. ";
        }
        const CostCount* count = result();
        if (!count) return view;
        view.text += "The average is " + formatBrief(std::round(count->mean)) + " and the most " +
                     std::to_string(count->most) + "." + count->scanning.caveat();
        std::vector<LineCost> costs = count->costs;
        while (!costs.empty() && view.items.size() < kCostliestLines) {
            const auto most = std::ranges::max_element(costs, {}, &LineCost::operations);
            view.items.push_back({lineHeading(now.outline, most->line) + ": " +
                                      percentOf(most->operations, count->mean) + " of the frame",
                                  now.asked,
                                  {},
                                  most->line});
            costs.erase(most);
        }
        return view;
    }

    void mark(const Situation& now, const MarkedCode& code, LineMarks& marks) const override {
        if (!now.probed) return;
        const Trace& trace = now.probed->trace;
        if (!code.function) {
            marks.costs = lineCosts(now.outline, trace);
            return;
        }
        Trace inside;
        inside.runsBySite.resize(trace.runsBySite.size());
        for (const EventId event : code.ownEvents(now.outline, trace))
            ++inside.runsBySite[trace.events[event].site];
        marks.costs = lineCosts(now.outline, inside);
    }

    [[nodiscard]] std::shared_ptr<const Overlay> overlay() const override {
        return result() ? result()->overlay : nullptr;
    }

private:
    [[nodiscard]] std::optional<SurveyRequest> wanted(const Situation& now) const override {
        return requestForPicture(now);
    }
};

}  // namespace
}  // namespace deferred

extern const ToolKind kCostTool{
    .name = "cost",
    .label = "Cost",
    .rank = 30,
    .inTabs = {"Cost", "Count the operations of each pixel and each line"},
    .stopsClock = true,
    .paintsOver = true,
    .needsFragments = true,
    .open = makeTool<CostTool>,
};

}  // namespace fragscope
