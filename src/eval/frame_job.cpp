#include <algorithm>
#include <utility>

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
    TiledFrameJob(const Stages& stages, const Inputs& inputs, FrameRequest request)
        : finishes_(request.unfinished),
          raster_(finishes_ ? std::move(*request.unfinished)
                            : Raster(request.rect.value_or(inputs.frame()))),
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
            if (scout_) stoppedAt_ = Pixel{rect.x, rect.y};
        }
    }

    bool advance(std::int64_t fuel) override {
        while (pass_ < passCount_ && fuel > 0) {
            if (scouted_) {
                runScout(fuel);
                continue;
            }
            if (!lanes_) startPass();
            if (!isEmpty(*lanes_)) {
                if (!runTile(fuel)) continue;
                collect();
            }
            fuel -= kFuelPerTileBlock * tile_.machine().code().blockCount;
            lanes_.reset();
            ++pass_;
            if (stoppedAt_) pass_ = passCount_;
            // What no triangle covered is finished too.
            else if (finishes_ && pass_ % triangles_ == 0)
                clear(waiting_);
        }
        return pass_ >= passCount_;
    }

    [[nodiscard]] float progress() const override {
        return passCount_ == 0 ? 1 : static_cast<float>(pass_) / static_cast<float>(passCount_);
    }
    [[nodiscard]] Raster& raster() override { return raster_; }
    [[nodiscard]] Scan& scan() override { return scan_; }
    [[nodiscard]] std::optional<Pixel> stoppedAt() const override { return stoppedAt_; }

private:
    std::unique_ptr<FrameObserver> observerFor(const Program& program,
                                               const FrameRequest& request) {
        if (request.selector) return std::make_unique<Capture>(program, *request.selector);
        if (request.scan) return std::make_unique<Scanner>(program, scan_, raster_.values.size());
        return std::make_unique<FrameObserver>();
    }

    void startPass() {
        if (pass_ % triangles_ == 0) {
            const int tile = pass_ / triangles_;
            tile_.moveTo({origin_.x + tile % columns_ * tile_.width(),
                          origin_.y + tile / columns_ * tile_.height()});
            waiting_ = tile_.lanesIn(raster_.rect);
            if (finishes_) waiting_ = unfinishedOf(waiting_);
        }
        lanes_ = tile_.startLanes(waiting_, pass_ % triangles_);
        fuelUntilScouting_ = scout_ ? kSuspiciousFuel : kUnlimitedFuel;
    }

    [[nodiscard]] Lanes unfinishedOf(const Lanes& lanes) const {
        Lanes unfinished{};
        forEachLane(lanes, [&](std::uint32_t lane) {
            if (raster_.flags[raster_.indexOf(tile_.pixelOf(lane))] & kExhausted)
                insert(unfinished, lane);
        });
        return unfinished;
    }

    void clear(const Lanes& lanes) {
        forEachLane(lanes, [&](std::uint32_t lane) {
            const std::size_t index = raster_.indexOf(tile_.pixelOf(lane));
            raster_.flags[index] = 0;
            raster_.values[index] = {};
        });
    }

    void collect() {
        if (finishes_) {
            clear(*lanes_);
            waiting_ = without(waiting_, *lanes_);
        }
        tile_.copyFlags(*lanes_, raster_);
        observer_->collect(tile_, *lanes_, raster_);
        if (!scout_) return;
        forEachLane(without(*lanes_, without(*lanes_, tile_.machine().exhausted())),
                    [&](std::uint32_t lane) {
                        if (!stoppedAt_) stoppedAt_ = tile_.pixelOf(lane);
                    });
    }

    bool runTile(std::int64_t& fuel) {
        const std::int64_t given = std::min(fuel, fuelUntilScouting_);
        std::int64_t left = given;
        const bool isDone = tile_.machine().run(left);
        fuel -= given - left;
        fuelUntilScouting_ -= given - left;
        if (!isDone && fuelUntilScouting_ <= 0) startScout();
        return isDone;
    }

    /// One pixel alone reaches the end of its budget many times sooner than a whole tile does.
    void startScout() {
        fuelUntilScouting_ = kUnlimitedFuel;
        forEachLane(tile_.machine().running(), [&](std::uint32_t lane) {
            if (contains(*lanes_, lane)) scouted_ = lane;
        });
        if (!scouted_) return;
        const Pixel pixel = tile_.pixelOf(*scouted_);
        scout_->moveTo(tile_.pixelOf(0));
        scout_->start({pixel.x, pixel.y, 1, 1}, pass_ % triangles_);
    }

    void runScout(std::int64_t& fuel) {
        if (!scout_->machine().run(fuel)) return;
        const std::uint32_t lane = *std::exchange(scouted_, std::nullopt);
        if (!contains(scout_->machine().exhausted(), lane)) return;
        stoppedAt_ = tile_.pixelOf(lane);
        raster_.flags[raster_.indexOf(*stoppedAt_)] = kCovered | kExhausted;
        pass_ = passCount_;
    }

    bool finishes_;  // Whether `raster_` began as the request's unfinished one.
    Raster raster_;
    Scan scan_;
    std::unique_ptr<FrameObserver> observer_;
    Tile tile_;
    Observer nobody_;
    std::optional<Tile> scout_;  // Only if the job is to stop when exhausted.
    std::int64_t fuelUntilScouting_ = 0;
    std::optional<std::uint32_t> scouted_;  // The lane that the scout is running.
    std::optional<Pixel> stoppedAt_;
    Pixel origin_;
    int columns_ = 0;
    // A tile is run once for each triangle, since a helper lane extrapolates its own triangle.
    int triangles_ = 1;
    int passCount_ = 0;
    int pass_ = 0;
    Lanes waiting_{};             // Those of this tile that are to be run.
    std::optional<Lanes> lanes_;  // Of the pass that is under way.
};

}  // namespace

std::unique_ptr<FrameJob> makeFrameJob(const Stages& stages, const Inputs& inputs,
                                       FrameRequest request) {
    return std::make_unique<TiledFrameJob>(stages, inputs, std::move(request));
}

}  // namespace fragscope::eval
