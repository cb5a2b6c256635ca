#pragma once

#include <array>
#include <bit>

#include "draw/raster.h"
#include "eval/bytecode.h"

namespace fragscope::eval {

/// A lane's bits alternate between x and y, so that quads, blocks and tiles are all compact: near
/// pixels tend to take the same branches.
constexpr Pixel pixelOfLane(Pixel corner, std::uint32_t lane) {
    const auto evenBits = [](std::uint32_t bits) {
        return static_cast<int>((bits & 1U) | (bits >> 1U & 2U) | (bits >> 2U & 4U) |
                                (bits >> 3U & 8U) | (bits >> 4U & 16U));
    };
    return {corner.x + evenBits(lane), corner.y + evenBits(lane >> 1U)};
}

inline bool contains(const Lanes& lanes, std::uint32_t lane) {
    return (lanes[lane / kBlockLanes] >> (lane % kBlockLanes) & 1U) != 0;
}

inline void insert(Lanes& lanes, std::uint32_t lane) {
    lanes[lane / kBlockLanes] |= 1U << (lane % kBlockLanes);
}

inline Lanes without(Lanes lanes, const Lanes& others) {
    for (std::uint32_t block = 0; block < kMaxBlocks; ++block) lanes[block] &= ~others[block];
    return lanes;
}

inline Lanes joined(Lanes lanes, const Lanes& others) {
    for (std::uint32_t block = 0; block < kMaxBlocks; ++block) lanes[block] |= others[block];
    return lanes;
}

/// The other lanes of every quad that has one in `lanes`.
inline Lanes quadMates(const Lanes& lanes) {
    Lanes mates{};
    for (std::uint32_t block = 0; block < kMaxBlocks; ++block)
        mates[block] = static_cast<std::uint16_t>(wholeQuadsOf(lanes[block]) & ~lanes[block]);
    return mates;
}

inline bool isEmpty(const Lanes& lanes) {
    std::uint64_t any = 0;
    for (const auto part : std::bit_cast<std::array<std::uint64_t, kMaxBlocks / 4>>(lanes))
        any |= part;
    return any == 0;
}

template <typename Visit>
void forEachLane(const Lanes& lanes, Visit visit) {
    if (isEmpty(lanes)) return;
    for (std::uint32_t block = 0; block < kMaxBlocks; ++block) {
        for (std::uint32_t bits = lanes[block]; bits != 0; bits &= bits - 1)
            visit(block * kBlockLanes + std::countr_zero(bits));
    }
}

}  // namespace fragscope::eval
