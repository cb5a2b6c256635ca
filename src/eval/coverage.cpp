#include "eval/coverage.h"

#include <algorithm>
#include <cmath>

namespace fragscope::eval {
namespace {

constexpr std::int64_t kFuelPerCandidate = 32;

}  // namespace

Coverage::Coverage(const Stages& stages, const Inputs& inputs, Tile& tile)
    : tile_(tile), fixed_(inputs.fixed), shapeLimit_(inputs.draw.primitives) {
    if (!stages.referee) return;
    referee_ = std::make_unique<Tile>(Stages{stages.shader, stages.referee, stages.geometry},
                                      inputs, nobody_);
    for (const Variable& variable : stages.shader->fragment->variables) {
        if (variable.system == SystemValue::FragDepth)
            writtenDepths_ = referee_->machine().row(variable, 0);
    }
}

void Coverage::start(const Lanes& wanted, const Rect& around) {
    wanted_ =
        fixed_.scissor ? without(wanted, without(wanted, tile_.lanesIn(*fixed_.scissor))) : wanted;
    tile_.geometry().findShapes(around, shapes_);
    std::erase_if(shapes_, [&](std::uint32_t shape) { return shape >= shapeLimit_; });
    next_ = shapeCount_ = 0;
    pieces_.clear();
    claimed_ = contested_ = {};
    leaders_.clear();
}

bool Coverage::advance(std::int64_t& fuel) {
    const std::size_t count = shapes_.size();
    for (; next_ < count; ++next_, fuel -= kFuelPerCandidate) {
        if (fuel <= 0) return false;
        claim(shapes_[next_]);
    }
    if (isEmpty(contested_) || (!fixed_.testsDepth && !referee_)) return true;
    leaders_.resize(kMaxBlocks * kBlockLanes);
    for (; next_ < 2 * count; ++next_, fuel -= kFuelPerCandidate) {
        if (fuel <= 0 || !contest(shapes_[next_ - count], fuel)) return false;
    }
    giveToWinners();
    return true;
}

/// The last to be drawn comes first, and keeps its lanes unless they are contested.
void Coverage::claim(std::uint32_t shape) {
    const Lanes lanes = tile_.coveredLanes(wanted_, shape);
    if (isEmpty(lanes)) return;
    ++shapeCount_;
    const Lanes fresh = without(lanes, claimed_);
    contested_ = joined(contested_, without(lanes, fresh));
    claimed_ = joined(claimed_, lanes);
    if (!isEmpty(fresh)) pieces_.push_back({shape, fresh});
}

bool Coverage::contest(std::uint32_t shape, std::int64_t& fuel) {
    const auto rankOf = [&](std::uint32_t lane, bool judged) {
        const bool discarded = judged && contains(referee_->machine().discarded(), lane);
        float depth = judged && writtenDepths_ && !discarded
                          ? floatOf(writtenDepths_[lane])
                          : tile_.shapeOf(shape).depthAt(tile_.pixelOf(lane));
        if (fixed_.fartherWins) depth = 1 - depth;
        const Word nearness = fixed_.testsDepth && depth > 0 ? wordOf(std::min(depth, 1.0F)) : 0;
        // The later shapes come first, and so keep a pixel unless an earlier one ranks before them.
        const std::uint64_t order = fixed_.firstOfEqualsWins ? shape : 0;
        return (discarded ? std::uint64_t{1} << 63U : 0) | std::uint64_t{nearness} << 32U | order;
    };
    Lanes hopeful{};
    if (!judging_) {
        forEachLane(tile_.coveredLanes(contested_, shape), [&](std::uint32_t lane) {
            if (writtenDepths_ || rankOf(lane, false) < leaders_[lane].rank) insert(hopeful, lane);
            --fuel;
        });
    }
    if (!judging_ && referee_ && !isEmpty(hopeful)) {
        referee_->moveTo(tile_.pixelOf(0));
        judging_ = referee_->start(std::array{Piece{shape, hopeful}});
    }
    if (judging_) {
        if (!referee_->machine().run(fuel)) return false;
        hopeful = *std::exchange(judging_, std::nullopt);
    }
    forEachLane(hopeful, [&](std::uint32_t lane) {
        const std::uint64_t rank = rankOf(lane, referee_ != nullptr);
        if (rank < leaders_[lane].rank) leaders_[lane] = {rank, shape};
    });
    return true;
}

void Coverage::giveToWinners() {
    for (Piece& piece : pieces_) piece.lanes = without(piece.lanes, contested_);
    std::erase_if(pieces_, [](const Piece& piece) { return isEmpty(piece.lanes); });
    forEachLane(std::exchange(contested_, {}), [&](std::uint32_t lane) {
        const std::uint32_t shape = leaders_[lane].shape;
        std::size_t after = pieces_.size();
        while (after > 0 && pieces_[after - 1].shape != shape) --after;
        if (after == 0) pieces_.push_back({shape});
        insert((after == 0 ? pieces_.back() : pieces_[after - 1]).lanes, lane);
    });
}

void Coverage::takePieces(std::vector<Piece>& pieces) {
    pieces.clear();
    if (pieces_.size() <= 1) return pieces.swap(pieces_);
    Lanes taken{};
    // A piece gives up the quads that are free, so four rounds are always enough.
    for (Piece& piece : pieces_) {
        const Lanes free = without(piece.lanes, taken);
        if (isEmpty(free)) continue;
        pieces.push_back({piece.shape, free});
        piece.lanes = without(piece.lanes, free);
        taken = joined(taken, joined(free, quadMates(free)));
    }
}

}  // namespace fragscope::eval
