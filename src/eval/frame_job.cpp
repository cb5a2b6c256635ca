#include <algorithm>

#include "eval/frame_observers.h"
#include "eval/jobs.h"

namespace fragscope::eval {
namespace {

/// What starting and collecting a tile takes, for each block.
constexpr std::int64_t kFuelPerTileBlock = 32;
/// A tile that has used this much may be in an endless loop.
constexpr std::int64_t kSuspiciousFuel = 20'000'000;

class TiledFrameJob final : public FrameJob {
public:
    TiledFrameJob(const Stages& stages, const Inputs& inputs, const FrameRequest& request)
        : raster_(request.rect.value_or(inputs.frame())),
          observer_(observerFor(*stages.shader->fragment, request)),
          tile_(stages, inputs, *observer_),
          origin_{raster_.rect.x & ~1, raster_.rect.y & ~1} {
        if (request.stopWhenExhausted) scout_.emplace(stages, inputs, nobody_);
        const Rect& rect = raster_.rect;
        columns_ = (rect.x + rect.width - origin_.x + tile_.width() - 1) / tile_.width();
        const int rows = (rect.y + rect.height - origin_.y + tile_.height() - 1) / tile_.height();
        triangles_ = tile_.geometry().fillsFrame() ? 1 : 2;
        passCount_ = columns_ * rows * triangles_;
        if (tile_.geometry().exhausted()) {
            std::ranges::fill(raster_.flags, kCovered | kExhausted);
            pass_ = passCount_;
        }
    }

    bool advance(std::int64_t fuel) override {
        while (pass_ < passCount_ && fuel > 0) {
            if (!lanes_) {
                const int tile = pass_ / triangles_;
                tile_.moveTo({origin_.x + tile % columns_ * tile_.width(),
                              origin_.y + tile / columns_ * tile_.height()});
                lanes_ = tile_.start(raster_.rect, pass_ % triangles_);
                fuelUntilScouting_ = scout_ ? kSuspiciousFuel : kUnlimitedFuel;
            }
            if (!isEmpty(*lanes_)) {
                if (!runTile(fuel)) continue;
                tile_.copyFlags(*lanes_, raster_);
                observer_->collect(tile_, *lanes_, raster_);
            }
            fuel -= kFuelPerTileBlock * tile_.machine().code().blockCount;
            pass_ = scout_ && anyExhausted() ? passCount_ : pass_ + 1;
            lanes_.reset();
        }
        return pass_ >= passCount_;
    }

    [[nodiscard]] float progress() const override {
        return passCount_ == 0 ? 1 : static_cast<float>(pass_) / static_cast<float>(passCount_);
    }
    [[nodiscard]] Raster& raster() override { return raster_; }
    [[nodiscard]] Scan& scan() override { return scan_; }

private:
    std::unique_ptr<FrameObserver> observerFor(const Program& program,
                                               const FrameRequest& request) {
        if (request.selector) return std::make_unique<Capture>(program, *request.selector);
        if (request.scan) return std::make_unique<Scanner>(program, scan_, raster_.values.size());
        return std::make_unique<FrameObserver>();
    }

    bool runTile(std::int64_t& fuel) {
        const std::int64_t given = std::min(fuel, fuelUntilScouting_);
        std::int64_t left = given;
        const bool isDone = tile_.machine().run(left);
        fuel -= given - left;
        fuelUntilScouting_ -= given - left;
        if (!isDone && fuelUntilScouting_ <= 0) scout();
        return isDone;
    }

    /// One pixel alone reaches the end of its budget many times sooner than a whole tile does.
    void scout() {
        fuelUntilScouting_ = kUnlimitedFuel;
        std::uint32_t lane = 0;
        forEachLane(tile_.machine().running(), [&](std::uint32_t running) { lane = running; });
        if (!contains(*lanes_, lane)) return;
        const Pixel pixel = tile_.pixelOf(lane);
        scout_->moveTo(tile_.pixelOf(0));
        scout_->start({pixel.x, pixel.y, 1, 1}, pass_ % triangles_);
        std::int64_t fuel = kUnlimitedFuel;
        scout_->machine().run(fuel);
        if (!contains(scout_->machine().exhausted(), lane)) return;
        raster_.flags[raster_.indexOf(pixel)] = kCovered | kExhausted;
        pass_ = passCount_;
    }

    bool anyExhausted() {
        for (std::uint32_t block = 0; block < kMaxBlocks; ++block) {
            if (((*lanes_)[block] & tile_.machine().exhausted()[block]) != 0) return true;
        }
        return false;
    }

    Raster raster_;
    Scan scan_;
    std::unique_ptr<FrameObserver> observer_;
    Tile tile_;
    Observer nobody_;
    std::optional<Tile> scout_;  // Only if the job is to stop when exhausted.
    std::int64_t fuelUntilScouting_ = 0;
    Pixel origin_;
    int columns_ = 0;
    // A tile is run once for each triangle, since a helper lane extrapolates its own triangle.
    int triangles_ = 1;
    int passCount_ = 0;
    int pass_ = 0;
    std::optional<Lanes> lanes_;  // Of the pass that is under way.
};

}  // namespace

std::unique_ptr<FrameJob> makeFrameJob(const Stages& stages, const Inputs& inputs,
                                       const FrameRequest& request) {
    return std::make_unique<TiledFrameJob>(stages, inputs, request);
}

}  // namespace fragscope::eval
