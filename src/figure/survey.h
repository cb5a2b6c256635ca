#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "eval/evaluator.h"
#include "figure/deadline.h"
#include "figure/prober.h"
#include "figure/tool.h"
#include "inspect/frame_scan.h"
#include "inspect/whole_run.h"

namespace fragscope {

/// A question about many pixels: Problems, Cost, Slope or Plot.
struct SurveyRequest {
    Tool tool = Tool::None;
    std::shared_ptr<const Shader> shader;
    Inputs inputs;
    std::optional<Selector> value;
    std::optional<Selector> position;
    int row = 0;
    int components = 1;
    float pixelRatio = 1;

    bool operator==(const SurveyRequest&) const = default;
};

struct SurveyResult {
    SurveyRequest request;
    Image overlay;  // To lie over the whole picture, with straight alpha. Empty for Plot.
    std::optional<Legend> legend;
    std::vector<FrameProblem> problems;
    Scan scan;  // For Problems, so that choosing one needs no new scan.
    std::vector<LineCost> costs;
    double meanOperations = 0;
    std::uint32_t mostOperations = 0;
    bool exhausted = false;  // It stopped at a pixel that ran out of budget, and is partial.
    Plot plot;
};

/// Answers the newest request on the CPU, a slice at a time. The last answer stays meanwhile.
class Survey {
public:
    /// A request for Tool::None cancels. One that is already answered or under way does nothing.
    void request(SurveyRequest request);
    /// Returns whether there is a new result. While `animating`, no request interrupts another.
    bool advance(Evaluator& evaluator, const Outline& outline, bool animating, Deadline deadline);

    /// Tints one problem's pixels, or with none the gravest ones'. Returns whether the result
    /// changed.
    bool tint(std::optional<SiteId> problem);

    [[nodiscard]] bool busy() const { return next_ || job_; }
    [[nodiscard]] float progress() const;
    [[nodiscard]] const SurveyResult* result() const { return result_ ? &*result_ : nullptr; }

private:
    void start(Evaluator& evaluator);
    [[nodiscard]] Rect slopeBand() const;
    /// Returns whether that was the last job.
    bool takeSlopeJob(Evaluator& evaluator);
    void takeScan(const Outline& outline);
    void paintProblems(SurveyResult& result) const;
    /// Returns whether all are done.
    bool describeProblems(Evaluator& evaluator, const Outline& outline, Deadline deadline);

    SurveyRequest newest_;
    bool next_ = false;
    double startedAt_ = 0;
    std::unique_ptr<FrameJob> job_;
    SurveyResult working_;
    bool drawn_ = false;
    Prober example_;
    std::size_t described_ = 0;
    int bandRow_ = 0;
    std::optional<Raster> bandValues_;
    Spread slopes_;
    std::optional<SiteId> tinted_;
    std::optional<SurveyResult> result_;
};

}  // namespace fragscope
