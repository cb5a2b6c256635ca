#pragma once

#include "eval/hazard_sets.h"

namespace fragscope::eval {
inline namespace deferred {

/// What the job of one band came to.
struct BandResult {
    Raster raster;
    Scan scan;
    std::optional<Pixel> stoppedAt;
};

[[nodiscard]] BandResult resultOf(FrameJob& finished);

/// A frame that is cut into bands of rows, for a Crew to run in any order. They are put together
/// from the bottom, so the answer does not depend on who ran which.
class BandedJob : public FrameJob {
public:
    BandedJob(const Inputs& inputs, FrameRequest request);

    [[nodiscard]] float progress() const final;
    [[nodiscard]] Raster& raster() final { return raster_; }
    [[nodiscard]] Scan& scan() final { return scan_; }
    [[nodiscard]] std::optional<Pixel> stoppedAt() const final { return stoppedAt_; }

    [[nodiscard]] const Inputs& inputs() const { return inputs_; }
    [[nodiscard]] bool isScan() const { return request_.scan; }
    [[nodiscard]] std::size_t bandCount() const { return bands_.size(); }
    [[nodiscard]] bool isDone() const { return joined_ == bands_.size(); }
    /// The lowest band that nobody has, which is then the caller's. None if there is no more to do.
    [[nodiscard]] std::optional<std::size_t> take();
    [[nodiscard]] FrameRequest requestFor(std::size_t band) const;
    void finish(std::size_t band, BandResult result);
    void giveBack(std::size_t band) { bands_[band].isTaken = false; }

private:
    struct Band {
        Rect rect;
        bool isTaken = false;
        std::optional<BandResult> result{};  // Until those below it have come.
    };

    void joinScan(const BandResult& result);

    Inputs inputs_;
    FrameRequest request_;  // If it had an unfinished Raster, that is `raster_` now.
    Raster raster_;
    Scan scan_;
    HazardSets sets_;
    std::optional<Pixel> stoppedAt_;
    std::vector<Band> bands_;
    std::size_t joined_ = 0;
};

}  // namespace deferred
}  // namespace fragscope::eval
