#pragma once

#include <memory>
#include <vector>

#include "eval/tile.h"

namespace fragscope::eval {

/// Finds the shape that wins each pixel of a tile. A fragment that is kept beats one that is
/// discarded; then, with the depth test, the nearer wins; and then the later. A FixedState
/// may turn either of those two round.
class Coverage {
public:
    /// The tile must outlive it.
    Coverage(const Stages& stages, const Inputs& inputs, Tile& tile);

    /// For these lanes of the tile, where it now is.
    void start(const Lanes& wanted, const Rect& around);
    /// Returns whether the winners are known.
    bool advance(std::int64_t& fuel);
    /// How many shapes cover any of the wanted lanes.
    [[nodiscard]] std::uint32_t shapeCount() const { return shapeCount_; }
    /// Takes out pieces that can be run together. It gives none once all have been taken.
    void takePieces(std::vector<Piece>& pieces);

private:
    void claim(std::uint32_t shape);
    bool contest(std::uint32_t shape, std::int64_t& fuel);
    void giveToWinners();

    Tile& tile_;
    FixedState fixed_;
    std::uint32_t shapeLimit_;
    Observer nobody_;
    std::unique_ptr<Tile> referee_;
    const Word* writtenDepths_ = nullptr;  // The referee's `gl_FragDepth`.

    Lanes wanted_{};
    std::vector<std::uint32_t>
        shapes_;  // They are gone through once to claim, and once to contest.
    std::size_t next_ = 0;
    std::uint32_t shapeCount_ = 0;
    std::vector<Piece> pieces_;
    Lanes claimed_{};
    Lanes contested_{};             // More than one shape covers them.
    std::optional<Lanes> judging_;  // Those that the referee is running.
    struct Leader {
        std::uint64_t rank = UINT64_MAX;  // The lowest wins.
        std::uint32_t shape = 0;
    };
    std::vector<Leader> leaders_;  // By lane.
};

}  // namespace fragscope::eval
