// The Distance tool, with a map of the slope at every pixel.

#include <algorithm>

#include "inspect/slope.h"
#include "tools/field_question.h"
#include "tools/survey.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// Makes the map in bands of rows: for each the values, then the positions, then their slopes.
class SlopeMap {
public:
    SlopeMap(const Situation& now, SurveyRequest request)
        : request_(std::move(request)),
          map_{MapKind::Slope, 1, {0, 2}, request_.pixelRatio},
          image_{request_.inputs.width, request_.inputs.height, {}} {
        startBand(now, request_.value);
    }

    bool advance(const Situation& now, Deadline deadline) {
        while (advanceUntil(*job_, deadline)) {
            if (request_.position && !values_) {
                values_ = std::move(job_->raster());
                startBand(now, request_.position);
            } else {
                addBand();
                if (row_ == image_.height) return finish();
                startBand(now, request_.value);
            }
            if (deadline.passed()) break;
        }
        return false;
    }

    [[nodiscard]] float progress() const {
        return static_cast<float>(row_) / static_cast<float>(image_.height);
    }
    [[nodiscard]] const std::shared_ptr<const Overlay>& overlay() const { return overlay_; }

private:
    static constexpr int kBandRows = 124;
    static constexpr int kBandMargin = 2;  // Rows to spare on either side, for the differences.

    void startBand(const Situation& now, const std::optional<Selector>& selector) {
        const int bottom = std::max(row_ - kBandMargin, 0);
        const int top = std::min(row_ + kBandRows + kBandMargin, image_.height);
        job_ = now.evaluator.startFrame(request_.inputs,
                                        {.rect = Rect{0, bottom, image_.width, top - bottom},
                                         .selector = selector,
                                         .crew = now.crew});
    }

    void addBand() {
        const Raster slopes =
            values_ ? slopeRaster(*values_, &job_->raster()) : slopeRaster(job_->raster(), nullptr);
        values_.reset();
        const Image band = paint(map_, slopes);
        const int end = std::min(row_ + kBandRows, image_.height);
        const auto rowAt = [&](int y) {
            return band.rgba.begin() + 4 * static_cast<std::ptrdiff_t>(slopes.indexOf({0, y}));
        };
        image_.rgba.insert(image_.rgba.end(), rowAt(row_), rowAt(end));
        spread_.add(spreadOf(slopes, 1));
        row_ = end;
    }

    bool finish() {
        job_.reset();
        overlay_ = std::make_shared<Overlay>(
            Overlay{std::move(image_), legendOf(map_, spread_, "grey is a true distance")});
        return true;
    }

    SurveyRequest request_;
    ColorMap map_;
    Image image_;
    int row_ = 0;
    std::unique_ptr<FrameJob> job_;
    std::optional<Raster> values_;
    Spread spread_;
    std::shared_ptr<const Overlay> overlay_;
};

class SlopeTool final : public SurveyTool<SlopeMap> {
public:
    explicit SlopeTool(const ToolChoice& choice) : field_(choice) {}

    void forgetRun() override { field_.forgetRun(); }
    bool examineRun(const Situation& now, Deadline deadline) override {
        return field_.examineRun(now, deadline);
    }
    [[nodiscard]] ToolView view(const Situation& now, const Findings& findings) const override {
        return field_.view(now, findings);
    }
    void mark(const Situation& now, const MarkedCode& code, LineMarks& marks) const override {
        field_.mark(now, code, marks);
    }
    [[nodiscard]] std::shared_ptr<const Overlay> overlay() const override {
        return result() ? result()->overlay() : nullptr;
    }

private:
    [[nodiscard]] std::optional<SurveyRequest> wanted(const Situation& now) const override {
        const std::optional<SiteId> position = field_.position();
        if (!position) return {};
        SurveyRequest request = requestForPicture(now);
        request.value = selectorOfSubject(now);
        if (position != kNoSite) request.position = now.outline.selectorFor(*position, now.pins);
        return request;
    }

    FieldQuestion field_;
};

}  // namespace
}  // namespace deferred

extern const ToolKind kSlopeTool{
    .name = "slope",
    .label = "Slope",
    .rank = 60,
    .stopsClock = true,
    .paintsOver = true,
    .needsCpuRun = true,
    .needsSubject = true,
    .needsFragments = true,
    .takesSubject = anyFloat,
    .takesPartner = anyPosition,
    .open = makeTool<SlopeTool>,
};

}  // namespace fragscope
