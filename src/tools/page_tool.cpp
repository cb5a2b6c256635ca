// Where a captured draw's output differs from what the page really drew, over the whole draw.

#include "inspect/format.h"
#include "tools/page_verdict.h"
#include "tools/panel_parts.h"
#include "tools/survey.h"

namespace fragscope {
inline namespace deferred {
namespace {

class PageComparison {
public:
    PageComparison(const Situation& now, const SurveyRequest& request)
        : inputs_(request.inputs),
          job_(now.evaluator.startFrame(inputs_, {.stopWhenExhausted = true, .crew = now.crew})),
          tint_(std::make_shared<Overlay>(blankImage(inputs_.width, inputs_.height))) {}

    bool advance(const Situation& now, Deadline deadline) {
        const Capture& capture = *now.past->capture();
        if (job_ && !advanceUntil(*job_, deadline)) return false;
        if (job_) sortPixels(capture, *std::exchange(job_, nullptr));
        // Only a pixel's own run knows its triangle's edges, and the fragments under it.
        for (; next_ < std::min(suspects_.size(), kMostPixelsExplained); ++next_) {
            if (deadline.passed()) return false;
            const Trace trace = now.evaluator.probe(inputs_, suspects_[next_]);
            count(verdictOn(capture, now.evaluator, trace, inputs_), suspects_[next_]);
        }
        for (; next_ < suspects_.size(); ++next_) paint(suspects_[next_], kUnexplainedTint);
        return true;
    }

    [[nodiscard]] float progress() const {
        const auto suspects =
            static_cast<float>(std::clamp<std::size_t>(suspects_.size(), 1, kMostPixelsExplained));
        return job_ ? job_->progress() / 2 : (1 + static_cast<float>(next_) / suspects) / 2;
    }

    [[nodiscard]] std::shared_ptr<const Overlay> tint() const { return tint_; }

    void describe(const Situation& now, ToolView& view) const {
        const std::size_t unexplained =
            suspects_.size() - std::min(suspects_.size(), kMostPixelsExplained);
        const std::size_t all = agreeing_ + differing_ + atEdges_ + unexplained;
        if (stopped_ || all == 0) {
            view.text = stopped_ ? "A pixel never finished, so the draw was not compared."
                                 : "The page has no colour of this draw's to compare with.";
            return;
        }
        view.text = "Of the " + countOf(all, "pixel") + " that the draw wrote, " +
                    percentOf(agreeing_, all) + " match the page's.";
        if (differing_ > 0)
            view.text += " Red: " + countOf(differing_, "pixel") + " where the two differ.";
        if (atEdges_ > 0)
            view.text += " Blue: " + countOf(atEdges_, "pixel") +
                         " with a difference at an edge, which the page smooths or rounds.";
        if (unexplained > 0)
            view.text += " Yellow: " + countOf(unexplained, "more pixel") +
                         " whose top fragment differs, and which were too many to look into.";
        if (first_) view.actions.push_back({"Pin a red one", now.asked, first_});
    }

private:
    using Tint = std::array<std::uint8_t, 4>;
    static constexpr std::size_t kMostPixelsExplained = 20'000;
    static constexpr Tint kDifferingTint{255, 40, 40, 230};
    static constexpr Tint kEdgeTint{60, 140, 255, 200};
    static constexpr Tint kUnexplainedTint{255, 200, 40, 200};

    void sortPixels(const Capture& capture, FrameJob& job) {
        const CapturedDraw& draw = capture.draw(inputs_.draw.number);
        const Raster& raster = job.raster();
        stopped_ = job.stoppedAt().has_value();
        for (std::size_t at = 0; !stopped_ && draw.showsColor() && at < raster.flags.size(); ++at) {
            const Pixel pixel{static_cast<int>(at % inputs_.width),
                              static_cast<int>(at / inputs_.width)};
            const bool isKept = raster.flags[at] == kCovered;
            const Fate fate = draw.fateAt(pixel);
            if (fate == (isKept ? Fate::Hidden : Fate::Untouched)) continue;
            const auto match = isKept && fate == Fate::Written
                                   ? matchWithPage(capture, draw, pixel, {&raster.values[at], 1})
                                   : std::nullopt;
            if (match && match->agrees) {
                ++agreeing_;
            } else {
                suspects_.push_back(pixel);
            }
        }
    }

    void count(const PageVerdict& verdict, Pixel pixel) {
        if (verdict.match && verdict.match->agrees) ++agreeing_;
        if (verdict.kind == PageVerdict::Kind::AtEdge) {
            ++atEdges_;
            paint(pixel, kEdgeTint);
        } else if (verdict.kind == PageVerdict::Kind::Differs) {
            if (differing_++ == 0) first_ = pixel;
            paint(pixel, kDifferingTint);
        }
    }

    void paint(Pixel pixel, const Tint& tint) {
        std::ranges::copy(
            tint, &tint_->image.rgba[4 * (std::size_t{1} * pixel.y * inputs_.width + pixel.x)]);
    }

    Inputs inputs_;
    std::unique_ptr<FrameJob> job_;
    std::shared_ptr<Overlay> tint_;
    std::vector<Pixel> suspects_;
    std::size_t next_ = 0;
    std::size_t agreeing_ = 0;
    std::size_t differing_ = 0;
    std::size_t atEdges_ = 0;
    std::optional<Pixel> first_;
    bool stopped_ = false;
};

class PageTool final : public SurveyTool<PageComparison> {
public:
    [[nodiscard]] ToolView view(const Situation& now, const Findings& /*findings*/) const override {
        ToolView view{"Against the page"};
        if (!wanted(now))
            view.text = "Only a frame that was captured from a page can be compared with it.";
        if (result()) result()->describe(now, view);
        return view;
    }

    [[nodiscard]] std::shared_ptr<const Overlay> overlay() const override {
        return result() ? result()->tint() : nullptr;
    }

protected:
    [[nodiscard]] std::optional<SurveyRequest> wanted(const Situation& now) const override {
        if (!now.past || !now.past->capture()) return {};
        SurveyRequest request{now.inputs};
        request.inputs.draw.primitives = DrawChoice().primitives;
        return request;
    }
};

}  // namespace
}  // namespace deferred

extern const ToolKind kPageTool{
    .name = "page",
    .label = "Page",
    .rank = 13,
    .inBar = {"Check the draw", "Compare all its pixels with the page's"},
    .offeredWhen = OfferedWhen::Captured,
    .needsFragments = true,
    .open = makeTool<PageTool>,
};

}  // namespace fragscope
