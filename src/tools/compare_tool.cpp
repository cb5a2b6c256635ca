// Where the runs of two pixels part.

#include "inspect/format.h"
#include "inspect/provenance.h"
#include "inspect/two_runs.h"
#include "tools/event_options.h"
#include "tools/panel_parts.h"
#include "tools/tool.h"

namespace fragscope {
inline namespace deferred {
namespace {

std::string pixelText(Pixel pixel) {
    return std::to_string(pixel.x) + ", " + std::to_string(pixel.y);
}

class CompareTool final : public Tool {
public:
    void forgetRun() override { items_.clear(); }

    bool examineRun(const Situation& now, Deadline /*deadline*/) override {
        const OtherRun* other = now.second.run;
        if (!other) return true;
        const Trace& own = now.probed->trace;
        std::optional<EventPair> first = firstBranch(now.outline, own, *other);
        for (const auto& [kind, at] : likeliestPartings(now.outline, own, *other)) {
            constexpr std::array kHeadings{"Branch", "Another wins", "Jump", "Another constant"};
            const bool isFirst = first && first->own == at.own;
            if (isFirst) first.reset();
            items_.push_back(optionForPair(
                now, isFirst ? "First branch" : kHeadings.at(static_cast<int>(kind)), at));
        }
        if (first) items_.push_back(optionForPair(now, "First branch", *first));
        return true;
    }

    [[nodiscard]] ToolView view(const Situation& now, const Findings& findings) const override {
        const OtherRun* other = now.second.run;
        if (!other || !now.probed) return {"Compare"};
        const Pixel own = now.probed->trace.pixel;
        if (own == other->trace.pixel) {
            return {"Compare with pixel " + pixelText(own),
                    "Point at another pixel, and click to pin it."};
        }
        ToolView view{"Pixel " + pixelText(own) + " against " + pixelText(other->trace.pixel),
                      "Each line has this pixel's value, and then the ringed one's."};
        if (items_.empty() && !findings.pending)
            view.text += " Both take the same branches, and no value jumps between them.";
        view.items = items_;
        view.actions.push_back({.label = "Swap", .choice = now.asked, .deed = Deed::SwapPixels});
        return view;
    }

private:
    std::vector<ToolOption> items_;
};

}  // namespace
}  // namespace deferred

constexpr std::string_view kCompareHint =
    "Keep this pixel, and see where another's run parts from it";

extern const ToolKind kCompareTool{
    .name = "compare",
    .label = "Compare",
    .rank = 74,
    .inBar = {"Compare", kCompareHint},
    .inTabs = {"Compare", kCompareHint},
    .offeredWhen = OfferedWhen::Pinned,
    .compares = Comparison::Pixels,
    .stopsClock = true,
    .open = makeTool<CompareTool>,
};

}  // namespace fragscope
