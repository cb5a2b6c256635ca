#include "eval/tile.h"

#include <algorithm>

#include "ops/quad.h"

namespace fragscope::eval {
namespace {

bool isWithin(const Rect& rect, Pixel pixel) {
    return pixel.x >= rect.x && pixel.y >= rect.y && pixel.x < rect.x + rect.width &&
           pixel.y < rect.y + rect.height;
}

/// The other lanes of every quad that has one in `lanes`.
Lanes quadMates(const Lanes& lanes) {
    Lanes mates{};
    for (std::uint32_t block = 0; block < kMaxBlocks; ++block) {
        const std::uint32_t bits = lanes[block];
        const std::uint32_t quads = (bits | bits >> 1U | bits >> 2U | bits >> 3U) & 0x1111U;
        mates[block] = static_cast<std::uint16_t>(quads * 15 & ~bits);
    }
    return mates;
}

}  // namespace

Tile::Tile(const Stages& stages, const Inputs& inputs, Observer& observer)
    : shader_(stages.shader),
      geometry_(*shader_, stages.vertex, inputs),
      machine_(stages.fragment, inputs, observer) {
    // A lane's bits alternate between x and y, so that quads, blocks and tiles are all compact:
    // near pixels tend to take the same branches.
    for (std::uint32_t lane = 0; lane < machine_.code().blockCount * kBlockLanes; ++lane) {
        for (std::uint32_t bit = 0; lane >> bit != 0; ++bit) {
            (bit % 2 == 0 ? laneX_ : laneY_)[lane] |=
                static_cast<std::int32_t>((lane >> bit & 1U) << bit / 2);
        }
        insert(allLanes_, lane);
        width_ = laneX_[lane] + 1;
        height_ = laneY_[lane] + 1;
    }
    const Program& program = *shader_->fragment;
    for (const Variable& variable : program.variables) {
        if (variable.storage == Storage::Input && machine_.row(variable, 0) != nullptr)
            inputs_.push_back(&variable);
    }
    if (program.color == nullptr) return;
    colorBase_ = program.color->type.base;
    for (std::uint32_t channel = 0; channel < program.color->type.rows; ++channel)
        colorRows_[channel] = machine_.row(*program.color, channel);
}

Lanes Tile::start(const Rect& wanted, int triangle) {
    const std::uint32_t laneCount = machine_.code().blockCount * kBlockLanes;
    Lanes lanes{};
    if (geometry_.fillsFrame() && isWithin(wanted, origin_) &&
        isWithin(wanted, pixelOf(laneCount - 1))) {
        lanes = allLanes_;
    } else {
        for (std::uint32_t lane = 0; lane < laneCount; ++lane) {
            if (isWithin(wanted, pixelOf(lane)) && geometry_.triangleAt(pixelOf(lane)) == triangle)
                insert(lanes, lane);
        }
    }
    const Lanes helpers = machine_.code().readsQuad ? quadMates(lanes) : Lanes{};
    feedInputs(lanes, triangle);
    feedInputs(helpers, triangle);
    machine_.start(lanes, helpers);
    return lanes;
}

void Tile::feedInputs(const Lanes& lanes, int triangle) {
    if (lanes == Lanes{}) return;
    const std::uint32_t laneCount = machine_.code().blockCount * kBlockLanes;
    for (const Variable* input : inputs_) {
        for (std::uint32_t scalar = 0; scalar < input->type.scalarCount(); ++scalar) {
            Word* row = machine_.row(*input, scalar);
            if (input->system == SystemValue::FragCoord && scalar < 2) {
                const Floats first(floatOf(geometry_.inputAt(*input, scalar, triangle, origin_)));
                const std::int32_t* steps = (scalar == 0 ? laneX_ : laneY_).data();
                for (std::uint32_t lane = 0; lane < laneCount; lane += 4) {
                    storeQuad(row + lane,
                              first + xsimd::to_float(Ints::load_aligned(steps + lane)));
                }
            } else if (geometry_.fillsFrame() && scalar >= 2) {
                const Floats same =
                    asFloats(Ints(intOf(geometry_.inputAt(*input, scalar, triangle, origin_))));
                for (std::uint32_t lane = 0; lane < laneCount; lane += 4)
                    storeQuad(row + lane, same);
            } else {
                forEachLane(lanes, [&](std::uint32_t lane) {
                    row[lane] = geometry_.inputAt(*input, scalar, triangle, pixelOf(lane));
                });
            }
        }
    }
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

void Tile::copyFlags(const Lanes& lanes, Raster& raster) const {
    const bool isPlain = machine_.discarded() == Lanes{} && machine_.exhausted() == Lanes{};
    if (isPlain && lanes == allLanes_) {
        for (int y = 0; y < height_; ++y)
            std::fill_n(&raster.flags[raster.indexOf({origin_.x, origin_.y + y})], width_,
                        kCovered);
        return;
    }
    forEachLane(lanes, [&](std::uint32_t lane) {
        raster.flags[raster.indexOf(pixelOf(lane))] = flagsOf(lane);
    });
}

void Tile::copyColors(const Lanes& lanes, Raster& raster) const {
    const bool isPlain = machine_.discarded() == Lanes{} && machine_.exhausted() == Lanes{};
    if (!isPlain || lanes != allLanes_ || colorBase_ != Base::Float || colorRows_[3] == nullptr) {
        return forEachLane(lanes, [&](std::uint32_t lane) {
            raster.values[raster.indexOf(pixelOf(lane))] = colorOf(lane);
        });
    }
    for (std::uint32_t lane = 0; lane < machine_.code().blockCount * kBlockLanes; lane += 4) {
        std::array quad{loadQuad(colorRows_[0] + lane), loadQuad(colorRows_[1] + lane),
                        loadQuad(colorRows_[2] + lane), loadQuad(colorRows_[3] + lane)};
        xsimd::transpose(quad.data(), quad.data() + 4);
        std::array<float, 4>* bottom = &raster.values[raster.indexOf(pixelOf(lane))];
        std::array<float, 4>* top = bottom + raster.rect.width;
        quad[0].store_unaligned(bottom[0].data());
        quad[1].store_unaligned(bottom[1].data());
        quad[2].store_unaligned(top[0].data());
        quad[3].store_unaligned(top[1].data());
    }
}

}  // namespace fragscope::eval
