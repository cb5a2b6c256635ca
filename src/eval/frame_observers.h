#pragma once

#include "eval/call_stack.h"
#include "eval/evaluator.h"
#include "eval/hazard_sets.h"
#include "eval/tile.h"

namespace fragscope::eval {

/// Gathers something from each tile of a frame.
class FrameObserver : public Observer {
public:
    /// The tile has run the pieces, which are `lanes`. Their flags are in the raster already.
    virtual void collect(Tile& tile, std::span<const Piece> pieces, const Lanes& lanes,
                         Raster& raster);
};

/// One that needs only the run, and so can watch vertices as well as pixels.
class Gatherer : public FrameObserver {
public:
    virtual void gather(const LaneLayout& layout, const Lanes& lanes, Raster& raster) = 0;
};

/// Null if the request has no selector and is no scan.
[[nodiscard]] std::unique_ptr<Gatherer> gathererFor(const Program& program,
                                                    const FrameRequest& request, Scan& scan,
                                                    const Raster& raster);

inline namespace deferred {

/// Keeps the occurrence that a Selector picks, in place of the colour.
class Capture final : public Gatherer {
public:
    Capture(const Program& program, Selector selector);

    void enter(SiteId site, const Lanes& /*lanes*/) override { stack_.enter(site); }
    void nextIteration(const Lanes& /*lanes*/) override { stack_.nextIteration(); }
    void leave() override { stack_.leave(); }
    void value(SiteId site, const TileValue& value, const Lanes& lanes) override;
    void gather(const LaneLayout& layout, const Lanes& lanes, Raster& raster) override;
    void collect(Tile& tile, std::span<const Piece> /*pieces*/, const Lanes& lanes,
                 Raster& raster) override {
        gather(tile, lanes, raster);
    }

private:
    struct Captured {
        std::uint64_t path = 0;  // Zero until the site is reached.
        std::array<Word, 4> words{};
    };

    Selector selector_;
    std::vector<Base> bases_;  // Of the scalars that are kept.
    CallStack stack_;
    std::array<Captured, kMaxBlocks * kBlockLanes> lanes_{};
};

/// Fills a Scan, beside the colour.
class Scanner final : public Gatherer {
public:
    Scanner(const Program& program, Scan& scan, std::size_t pixelCount);

    void hazard(SiteId site, HazardKind kind, const Lanes& lanes) override;
    void ran(std::span<const SiteId> sites, const Lanes& lanes) override;
    void gather(const LaneLayout& layout, const Lanes& lanes, Raster& raster) override;
    void collect(Tile& tile, std::span<const Piece> pieces, const Lanes& lanes,
                 Raster& raster) override;

private:
    Scan& scan_;
    HazardSets sets_;
    std::vector<std::uint32_t> costs_;  // By site.
    std::vector<Lanes> hazardLanes_;    // For each of `scan_.hazards`, in this tile.
};

}  // namespace deferred

}  // namespace fragscope::eval
