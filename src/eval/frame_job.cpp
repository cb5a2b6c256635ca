#include <algorithm>
#include <utility>

#include "eval/coverage.h"
#include "eval/jobs.h"

namespace fragscope::eval {
namespace {

/// What starting and collecting a tile takes, for each block.
constexpr std::int64_t kFuelPerTileBlock = 32;
/// A tile that has used this much may be in an endless loop.
constexpr std::int64_t kSuspiciousFuel = 20'000'000;

class TiledFrameJob final : public TiledJob {
public:
    TiledFrameJob(const Stages& stages, const Inputs& inputs, FrameRequest request)
        : finishes_(request.unfinished),
          raster_(finishes_ ? std::move(*request.unfinished)
                            : Raster(request.rect.value_or(inputs.frame()))),
          collector_(gathererFor(*stages.shader->fragment, request, scan_, raster_)),
          geometry_(stages.geometry),
          tile_(stages, inputs, collector_ ? *collector_ : nobody_),
          coverage_(stages, inputs, tile_),
          origin_{raster_.rect.x & ~1, raster_.rect.y & ~1} {
        if (request.stopWhenExhausted) scout_.emplace(stages, inputs, nobody_);
        const Rect& rect = raster_.rect;
        const Rect tile = tile_.rect();
        columns_ = (rect.x + rect.width - origin_.x + tile.width - 1) / tile.width;
        tileCount_ =
            columns_ * ((rect.y + rect.height - origin_.y + tile.height - 1) / tile.height);
    }

    void observeWith(std::unique_ptr<FrameObserver> collector) override {
        collector_ = std::move(collector);
    }

    bool advance(std::int64_t fuel) override {
        if (!geometry_->prepare(fuel)) return false;
        if (geometry_->exhaustedVertex()) {
            std::ranges::fill(raster_.flags, kCovered | kExhausted);
            tilesDone_ = tileCount_;
            if (scout_) stoppedAt_ = Pixel{raster_.rect.x, raster_.rect.y};
        }
        while (tilesDone_ < tileCount_ && fuel > 0) {
            if (scouted_) {
                runScout(fuel);
            } else if (!waiting_) {
                startTile();
            } else if (!lanes_) {
                if (coverage_.advance(fuel)) startPass();
                fuel -= kFuelPerTileBlock * tile_.machine().code().blockCount / 2;
            } else if (runTile(fuel)) {
                collect();
                lanes_.reset();
            }
            if (stoppedAt_) tilesDone_ = tileCount_;
        }
        return tilesDone_ >= tileCount_;
    }

    [[nodiscard]] float progress() const override {
        return tileCount_ == 0 ? 1
                               : static_cast<float>(tilesDone_) / static_cast<float>(tileCount_);
    }
    [[nodiscard]] Raster& raster() override { return raster_; }
    [[nodiscard]] Scan& scan() override { return scan_; }
    [[nodiscard]] std::optional<Pixel> stoppedAt() const override { return stoppedAt_; }

private:
    void startTile() {
        tile_.moveTo({origin_.x + tilesDone_ % columns_ * tile_.rect().width,
                      origin_.y + tilesDone_ / columns_ * tile_.rect().height});
        waiting_ = tile_.lanesIn(raster_.rect);
        if (finishes_) waiting_ = unfinishedOf(*waiting_);
        coverage_.start(*waiting_, tile_.rect());
    }

    /// A tile is run once for each shape that shares a quad with another.
    void startPass() {
        coverage_.takePieces(pieces_);
        fuelUntilScouting_ = scout_ ? kSuspiciousFuel : kUnlimitedFuel;
        if (!pieces_.empty()) {
            lanes_ = tile_.start(pieces_);
            return;
        }
        if (finishes_) clear(*waiting_);  // What nothing covered is finished too.
        waiting_.reset();
        ++tilesDone_;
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
            waiting_ = without(*waiting_, *lanes_);
        }
        tile_.copyFlags(*lanes_, raster_);
        (collector_ ? *collector_ : nobody_).collect(tile_, pieces_, *lanes_, raster_);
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
        Piece alone;
        insert(alone.lanes, *scouted_);
        for (const Piece& piece : pieces_) {
            if (contains(piece.lanes, *scouted_)) alone.shape = piece.shape;
        }
        scout_->moveTo(tile_.pixelOf(0));
        scout_->start(std::array{alone});
    }

    void runScout(std::int64_t& fuel) {
        if (!scout_->machine().run(fuel)) return;
        const std::uint32_t lane = *std::exchange(scouted_, std::nullopt);
        if (!contains(scout_->machine().exhausted(), lane)) return;
        stoppedAt_ = tile_.pixelOf(lane);
        raster_.flags[raster_.indexOf(*stoppedAt_)] = kCovered | kExhausted;
    }

    bool finishes_;  // Whether `raster_` began as the request's unfinished one.
    Raster raster_;
    Scan scan_;
    FrameObserver nobody_;
    std::unique_ptr<FrameObserver> collector_;  // Null if only the colour is wanted.
    std::shared_ptr<Geometry> geometry_;
    Tile tile_;
    Coverage coverage_;
    std::optional<Tile> scout_;  // Only if the job is to stop when exhausted.
    std::int64_t fuelUntilScouting_ = 0;
    std::optional<std::uint32_t> scouted_;  // The lane that the scout is running.
    std::optional<Pixel> stoppedAt_;
    Pixel origin_;
    int columns_ = 0;
    int tileCount_ = 0;
    int tilesDone_ = 0;
    std::optional<Lanes> waiting_;  // Those that are to be run, of the tile that is under way.
    std::vector<Piece> pieces_;     // These two are of the pass that is.
    std::optional<Lanes> lanes_;
};

}  // namespace

std::unique_ptr<TiledJob> makeFrameJob(const Stages& stages, const Inputs& inputs,
                                       FrameRequest request) {
    return std::make_unique<TiledFrameJob>(stages, inputs, std::move(request));
}

}  // namespace fragscope::eval
