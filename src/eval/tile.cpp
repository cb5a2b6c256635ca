#include "eval/tile.h"

#include <algorithm>
#include <utility>

#include "ops/quad.h"

namespace fragscope::eval {

[[gnu::cold]] Tile::Tile(const Stages& stages, const Inputs& inputs, Observer& observer)
    : shader_(stages.shader),
      geometry_(*shader_, stages.vertex, inputs),
      machine_(stages.fragment, inputs, observer) {
    for (std::uint32_t lane = 0; lane < machine_.code().blockCount * kBlockLanes; ++lane) {
        laneX_[lane] = pixelOfLane({}, lane).x;
        laneY_[lane] = pixelOfLane({}, lane).y;
        insert(allLanes_, lane);
        width_ = laneX_[lane] + 1;
        height_ = laneY_[lane] + 1;
    }
    const Program& program = *shader_->fragment;
    for (const Variable& variable : program.variables) {
        if (variable.storage != Storage::Input || machine_.row(variable, 0) == nullptr) continue;
        for (std::uint32_t scalar = 0;
             scalar < variable.type.scalarCount() && !geometry_.exhausted(); ++scalar) {
            feeds_.push_back({machine_.row(variable, scalar),
                              {geometry_.interpolantOf(variable, scalar, 0),
                               geometry_.interpolantOf(variable, scalar, 1)}});
        }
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

Lanes Tile::coveredLanes(Lanes lanes, int triangle) const {
    const Geometry::Cover cover =
        geometry_.coverOf({origin_.x, origin_.y, width_, height_}, triangle);
    if (cover == Geometry::Cover::None) return {};
    const std::uint32_t blockCount = machine_.code().blockCount;
    for (std::uint32_t block = 0; cover == Geometry::Cover::Mixed && block < blockCount; ++block) {
        lanes[block] &= static_cast<std::uint16_t>(
            geometry_.lanesOfBlock(pixelOf(block * kBlockLanes), triangle));
    }
    return lanes;
}

Lanes Tile::startLanes(const Lanes& wanted, int triangle) {
    const Lanes lanes = coveredLanes(wanted, triangle);
    if (isEmpty(lanes)) return lanes;
    if (machine_.code().readsIdleLanes) {
        machine_.clearSlots();
        fedTriangle_ = Geometry::kUncovered;
    }
    feedInputs(lanes, triangle);
    machine_.start(lanes, machine_.code().readsQuad ? quadMates(lanes) : Lanes{});
    return lanes;
}

void Tile::feedInputs(const Lanes& lanes, int triangle) {
    const Pixel origin = geometry_.originOf(triangle);
    if (std::exchange(fedTriangle_, triangle) != triangle) {
        for (const Feed& feed : feeds_) {
            const Word base = feed.interpolants[triangle].base;
            if (feed.interpolants[triangle].numerator ||
                (feed.row[0] == base && !feed.interpolants[1 - triangle].numerator))
                continue;
            std::fill_n(feed.row, machine_.code().blockCount * kBlockLanes, base);
        }
    }
    const Ints left(origin_.x - origin.x);
    const Ints bottom(origin_.y - origin.y);
    for (std::uint32_t block = 0; block < machine_.code().blockCount; ++block) {
        if (lanes[block] == 0) continue;
        const std::uint32_t first = block * kBlockLanes;
        const Floats x = xsimd::to_float(left + Ints::load_aligned(&laneX_[first]));
        const Floats y = xsimd::to_float(bottom + Ints::load_aligned(&laneY_[first]));
        for (const Feed& feed : feeds_) {
            const Interpolant& interpolant = feed.interpolants[triangle];
            if (!interpolant.numerator) continue;
            const std::array quads{interpolant.at(x, y), interpolant.at(x + 2.0F, y),
                                   interpolant.at(x, y + 2.0F), interpolant.at(x + 2.0F, y + 2.0F)};
            Word* const row = feed.row + first;
#pragma GCC unroll 4
            for (std::size_t quad = 0; quad < 4; ++quad) storeQuad(row + 4 * quad, quads[quad]);
        }
    }
}

std::vector<Word> Tile::inputAt(const Variable& input, int triangle, Pixel pixel) const {
    const Floats x(static_cast<float>(pixel.x - geometry_.originOf(triangle).x));
    const Floats y(static_cast<float>(pixel.y - geometry_.originOf(triangle).y));
    std::vector<Word> value(input.type.scalarCount());
    for (std::uint32_t scalar = 0; scalar < value.size(); ++scalar) {
        value[scalar] =
            wordOf(asInts(geometry_.interpolantOf(input, scalar, triangle).at(x, y)).get(0));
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
            std::array quad{loadQuad(reds + lane), loadQuad(greens + lane), loadQuad(blues + lane),
                            loadQuad(alphas + lane)};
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
