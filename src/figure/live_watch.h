#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "figure/compiled_watch.h"
#include "figure/leader.h"
#include "figure/offscreen_picture.h"
#include "figure/shown_run.h"

namespace fragscope {
inline namespace deferred {

/// One watch: its value at the probed pixel, a small picture of it, and where a condition holds.
class LiveWatch {
public:
    LiveWatch(const Leader& leader, const WatchSpec& spec, Gpu* gpu);

    [[nodiscard]] bool isOf(const Leader& leader, const WatchSpec& spec) const;
    void follow(const Leader& leader);
    /// The value alone.
    void advanceValue(Deadline deadline);
    /// `gpus` is whether the figure shows the GPU's run. Returns whether there is more to do.
    bool advance(const GpuCheck::Circumstances& now, bool gpus, Deadline deadline);
    void pick(bool gpus);

    [[nodiscard]] const CompiledWatch& compiled() const { return compiled_; }
    /// Its picture as a figure with this state would draw it.
    [[nodiscard]] PictureRequest picture(FigureState state, double pixelRatio) const;
    [[nodiscard]] const ShownRun& run() const { return run_; }
    /// Empty until the first has been drawn.
    [[nodiscard]] const Image& thumbnail() const { return thumbnail_; }
    /// A hash of it.
    [[nodiscard]] std::uint32_t thumbnailRevision() const { return thumbnailHash_; }
    [[nodiscard]] bool isCondition() const;
    /// How many pixels it is true at. None while that is unknown, as when the clock runs.
    [[nodiscard]] std::optional<std::size_t> matchCount() const;
    /// The nearest to `from`; or if that is one, another some way on.
    [[nodiscard]] std::optional<Pixel> nextMatch(Pixel from) const;

private:
    void paintThumbnail();
    /// Returns whether there is more to do.
    bool findMatches();

    std::shared_ptr<const GoodShader> original_;  // The leader's, or its other stage.
    WatchSpec spec_;
    CompiledWatch compiled_;
    Tracker<std::vector<Pin>> leadersPins_;
    std::vector<Pin> pins_;
    Inputs inputs_;
    bool animating_ = false;
    ShownRun run_;

    OffscreenPicture picture_;
    Deadline nextPicture_;
    std::uint32_t painted_ = 0;
    Image thumbnail_;
    std::uint32_t thumbnailHash_ = 0;
    Tracker<Inputs, std::vector<Pin>> searched_;
    bool searchEnded_ = false;
    std::optional<std::vector<Pixel>> matches_;
};

}  // namespace deferred
}  // namespace fragscope
