#include "eval/tile.h"

#include <algorithm>
#include <utility>

#include "ops/simd.h"

namespace fragscope::eval {
namespace {

constexpr std::uint32_t kShapesPerBlock = 8;

}  // namespace

[[gnu::cold]] Tile::Tile(const Stages& stages, const Inputs& inputs, Observer& observer)
    : LaneLayout(stages.fragment, inputs, observer),
      shader_(stages.shader),
      geometry_(stages.geometry),
      known_(shader_->draw.isOneQuad() ? 2 : kShapesPerBlock * machine_.code().blockCount) {
    const std::uint32_t blocks = machine_.code().blockCount;
    for (std::uint32_t lane = 0; lane < blocks * kBlockLanes; ++lane) {
        laneX_[lane] = pixelOfLane({}, lane).x;
        laneY_[lane] = pixelOfLane({}, lane).y;
        // The referee must be able to run any of its lanes.
        if (stages.referee && lane >= stages.referee->blockCount * kBlockLanes) continue;
        insert(allLanes_, lane);
        width_ = laneX_[lane] + 1;
        height_ = laneY_[lane] + 1;
    }
    const Program& program = *shader_->fragment;
    for (const bool isRead : {true, false}) {
        for (const Variable& input : program.variables) {
            if (input.storage != Storage::Input || (machine_.row(input, 0) != nullptr) != isRead)
                continue;
            const InputSource source = sourceOf(*shader_, inputs, input);
            for (std::uint32_t scalar = 0; scalar < input.type.scalarCount(); ++scalar) {
                feeds_.push_back({&input, scalar, machine_.row(input, scalar), source.output});
                if (!source.value.empty()) feeds_.back().value = source.value[scalar];
            }
        }
        if (isRead) rowCount_ = feeds_.size();
    }
    if (program.color == nullptr) return;
    colorBase_ = program.color->type.base;
    for (std::uint32_t channel = 0; channel < program.color->type.rows; ++channel)
        colorRows_[channel] = machine_.row(*program.color, channel);
}

Lanes Tile::lanesIn(const Rect& rect) const {
    if (rect.holds(origin_) && rect.holds({origin_.x + width_ - 1, origin_.y + height_ - 1})) {
        return allLanes_;
    }
    Lanes kept{};
    forEachLane(allLanes_, [&](std::uint32_t lane) {
        if (rect.holds(pixelOf(lane))) insert(kept, lane);
    });
    return kept;
}

Tile::KnownShape& Tile::known(std::uint32_t shape) {
    KnownShape& known = known_[shape & (known_.size() - 1)];
    if (std::exchange(known.id, shape) != shape) {
        known.shape = geometry_->shapeOf(shape);
        known.interpolants.clear();
    }
    return known;
}

Lanes Tile::coveredLanes(Lanes lanes, std::uint32_t shape) {
    const Shape& placed = shapeOf(shape);
    const Shape::Cover cover = placed.coverOf(rect());
    if (cover == Shape::Cover::None) return {};
    for (std::uint32_t block = 0; cover == Shape::Cover::Mixed && block < kMaxBlocks; ++block) {
        if (lanes[block] == 0) continue;
        lanes[block] &=
            static_cast<std::uint16_t>(placed.lanesOfBlock(pixelOf(block * kBlockLanes)));
    }
    return lanes;
}

Lanes Tile::start(std::span<const Piece> pieces) {
    if (machine_.code().readsIdleLanes) {
        machine_.clearSlots();
        for (Feed& feed : feeds_) feed.held.reset();
    }
    Lanes lanes{};
    for (const Piece& piece : pieces) {
        feedInputs(piece, pieces.size() == 1);
        lanes = joined(lanes, piece.lanes);
    }
    machine_.start(lanes, machine_.code().readsQuad ? quadMates(lanes) : Lanes{});
    return lanes;
}

[[gnu::cold]] Interpolant Tile::interpolantOf(const Feed& feed, const Shape& shape) const {
    const Variable& input = *feed.input;
    const std::uint32_t scalar = feed.scalar;
    if (input.system == SystemValue::FrontFacing) return {wordOf(shape.frontFacing())};
    if (input.system == SystemValue::PointCoord) return shape.pointCoord(scalar);
    const Screen2d& screen = geometry_->screen();
    const bool fromTop = shader_->fragment->rules.countsFromTop &&
                         (input.system == SystemValue::FragCoord || shader_->draw.turnsTexCoords);
    const auto coordinate = [&] {
        return fromTop ? shape.positionFromTop(scalar, screen.height) : shape.fragCoord(scalar);
    };
    if (input.system == SystemValue::FragCoord) return coordinate();
    if (feed.value) return {*feed.value};
    if (feed.output) {
        const auto valueAt = [&](std::size_t corner) {
            const std::uint32_t vertex = shape.corners().vertices[input.flat ? 2 : corner];
            return geometry_->outputAt(*feed.output, scalar, vertex);
        };
        return shape.varying({valueAt(0), valueAt(1), valueAt(2)}, !input.noPerspective);
    }
    const Base base = input.type.baseAt(scalar);
    if (scalar >= 2 || base != Base::Float) return {wordFromNumber(base, scalar == 3 ? 1 : 0)};
    return {
        0, coordinate().numerator,
        Interpolant::Plane{0, 0, static_cast<float>(scalar == 0 ? screen.width : screen.height)}};
}

void Tile::feedInputs(const Piece& piece, bool isAlone) {
    KnownShape& fed = known(piece.shape);
    while (fed.interpolants.size() < rowCount_)
        fed.interpolants.push_back(interpolantOf(feeds_[fed.interpolants.size()], fed.shape));
    for (std::size_t at = 0; at < rowCount_; ++at) {
        Feed& feed = feeds_[at];
        const Word base = fed.interpolants[at].base;
        if (fed.interpolants[at].numerator || !isAlone) {
            feed.held.reset();
        } else if (std::exchange(feed.held, base) != base) {
            std::fill_n(feed.row, machine_.code().blockCount * kBlockLanes, base);
        }
    }
    const Ints left(origin_.x - fed.shape.origin().x);
    const Ints bottom(origin_.y - fed.shape.origin().y);
    for (std::uint32_t block = 0; block < machine_.code().blockCount; ++block) {
        if (piece.lanes[block] == 0) continue;
        const std::uint32_t first = block * kBlockLanes;
        const std::uint32_t own = isAlone ? UINT16_MAX : piece.lanes[block];
        const Floats x = xsimd::to_float(left + Ints::load_aligned(&laneX_[first]));
        const Floats y = xsimd::to_float(bottom + Ints::load_aligned(&laneY_[first]));
        for (std::size_t at = 0; at < rowCount_; ++at) {
            if (feeds_[at].held) continue;
            const Interpolant& interpolant = fed.interpolants[at];
            const std::array quads{interpolant.at(x, y), interpolant.at(x + 2.0F, y),
                                   interpolant.at(x, y + 2.0F), interpolant.at(x + 2.0F, y + 2.0F)};
            Word* const row = feeds_[at].row + first;
#pragma GCC unroll 4
            for (std::size_t quad = 0; quad < 4; ++quad) {
                if ((own >> (4 * quad) & 15U) != 0) storeVector(row + 4 * quad, quads[quad]);
            }
        }
    }
}

[[gnu::cold]] std::vector<Word> Tile::inputAt(const Variable& input, std::uint32_t shape,
                                              Pixel pixel) {
    const Shape& placed = shapeOf(shape);
    std::vector<Word> value;
    for (const Feed& feed : feeds_) {
        if (feed.input == &input)
            value.push_back(interpolantOf(feed, placed).at(pixel, placed.origin()));
    }
    return value;
}

std::uint8_t Tile::flagsOf(std::uint32_t lane) const {
    if (contains(machine_.exhausted(), lane)) return kCovered | kExhausted;
    return contains(machine_.discarded(), lane) ? kCovered | kDiscarded : kCovered;
}

std::array<float, 4> Tile::colorOf(std::uint32_t lane) const {
    std::array<float, 4> color{};
    if (colorRows_[0] == nullptr || flagsOf(lane) != kCovered) return color;
    color[3] = 1;
    for (std::size_t channel = 0; channel < 4 && colorRows_[channel] != nullptr; ++channel) {
        const Word word = colorRows_[channel][lane];
        color[channel] = colorBase_ == Base::Float ? floatOf(word)
                                                   : static_cast<float>(numberOf(colorBase_, word));
    }
    return color;
}

/// The quads that are whole in `lanes`, and in which nothing was discarded or exhausted.
Lanes Tile::plainQuadsOf(const Lanes& lanes) const {
    Lanes plain = without(lanes, joined(machine_.discarded(), machine_.exhausted()));
    for (std::uint16_t& bits : plain)
        bits = (bits & bits >> 1U & bits >> 2U & bits >> 3U & 0x1111U) * 15;
    return plain;
}

void Tile::copyFlags(const Lanes& lanes, Raster& raster) const {
    const Lanes plain = plainQuadsOf(lanes);
    for (std::uint32_t block = 0; block < machine_.code().blockCount; ++block) {
        if (plain[block] == 0) continue;
        std::uint8_t* const flags = raster.flags.data();
        const int stride = raster.rect.width;
        for (std::uint32_t quad = 0; quad < kBlockLanes; quad += 4) {
            if ((plain[block] >> quad & 1U) == 0) continue;
            std::uint8_t* bottom = flags + raster.indexOf(pixelOf(block * kBlockLanes + quad));
            bottom[0] = bottom[1] = bottom[stride] = bottom[stride + 1] = kCovered;
        }
    }
    forEachLane(without(lanes, plain), [&](std::uint32_t lane) {
        raster.flags[raster.indexOf(pixelOf(lane))] = flagsOf(lane);
    });
}

void Tile::copyColors(const Lanes& lanes, Raster& raster) const {
    const bool isVec4 = colorBase_ == Base::Float && colorRows_[3] != nullptr;
    const Lanes plain = isVec4 ? plainQuadsOf(lanes) : Lanes{};
    const auto [reds, greens, blues, alphas] = colorRows_;
    const int stride = raster.rect.width;
    for (std::uint32_t block = 0; block < machine_.code().blockCount; ++block) {
        if (plain[block] == 0) continue;
        for (std::uint32_t first = 0; first < kBlockLanes; first += 4) {
            if ((plain[block] >> first & 1U) == 0) continue;
            const std::uint32_t lane = block * kBlockLanes + first;
            std::array quad{loadVector(reds + lane), loadVector(greens + lane),
                            loadVector(blues + lane), loadVector(alphas + lane)};
            xsimd::transpose(quad.data(), quad.data() + 4);
            std::array<float, 4>* bottom = &raster.values[raster.indexOf(pixelOf(lane))];
            quad[0].store_unaligned(bottom[0].data());
            quad[1].store_unaligned(bottom[1].data());
            quad[2].store_unaligned(bottom[stride].data());
            quad[3].store_unaligned(bottom[stride + 1].data());
        }
    }
    forEachLane(without(lanes, plain), [&](std::uint32_t lane) {
        raster.values[raster.indexOf(pixelOf(lane))] = colorOf(lane);
    });
}

}  // namespace fragscope::eval
