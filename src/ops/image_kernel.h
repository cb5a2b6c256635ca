#pragma once

// Reads of a flat image, a vector of lanes at a time.

#include <bit>

#include "ops/float_math.h"
#include "ops/kernels.h"

namespace fragscope {
inline namespace FRAGSCOPE_WIDTH {

/// In this form, which is the drivers', a NaN or an infinity spreads even where it has no weight.
inline Floats blend(Floats from, Floats to, Floats share) { return from + (to - from) * share; }

/// Hardware filters bytes in fixed point, so that halfway between black and white is just over a
/// half.
inline Floats roundedTo16Bits(Floats channels) { return roundEven(channels * 65535.0F) / 65535.0F; }

inline Ints wrappedLanes(Ints index, int size, Wrap wrap) {
    if (wrap == Wrap::Clamp) return xsimd::min(xsimd::max(index, Ints(0)), Ints(size - 1));
    if (wrap == Wrap::Repeat && (size & (size - 1)) == 0) return index & Ints(size - 1);
    if (xsimd::all((index >= Ints(0)) & (index < Ints(size)))) return index;
    return asInts(eachLane(asFloats(index), asFloats(index), [&](Word each, Word /*unused*/) {
        return wordOf(wrapped(intOf(each), size, wrap));
    }));
}

/// The two texels that each lane's coordinate lies between, along one axis.
struct LanesBetween {
    Ints low;
    Ints high;
    Floats share;

    LanesBetween(const ImageRead& read, std::size_t axis, Floats coordinate, int count) {
        Floats position = coordinate * static_cast<float>(count) - (read.blends ? 0.5F : 0);
        position = position & asFloats(!xsimd::isnan(position));
        position = lesserOrSecond(greaterOrSecond(position, Floats(-kFarthestTexel)),
                                  Floats(kFarthestTexel));
        const Ints whole = xsimd::to_int(roundDown(position));
        share = position - xsimd::to_float(whole);
        low = wrappedLanes(whole + read.offset[axis], count, read.wrap[axis]);
        high = wrappedLanes(whole + (read.offset[axis] + 1), count, read.wrap[axis]);
    }
};

inline void sampleOneLevel(const ImageRead& read, const ImageRead::Level& level, Floats u, Floats v,
                           Floats (&channels)[4]) {
    const LanesBetween x(read, 0, u, level.width);
    const LanesBetween y(read, 1, v, level.height);
    const auto startOf = [&](Ints row) {
        return (read.upsideDown ? level.height - 1 - row : row) * level.width;
    };
    const auto* words = reinterpret_cast<const std::int32_t*>(level.texels);
    const Ints bottom = startOf(y.low);
    const Ints top = startOf(y.high);
    // The index of each corner's texel, or if it is four bytes, the texel itself.
    Ints corners[] = {bottom + x.low, bottom + x.high, top + x.low, top + x.high};
    const int gathered = read.holdsFloats ? 0 : read.blends ? 4 : 1;
#pragma GCC unroll 1
    for (int at = 0; at < gathered; ++at) corners[at] = Ints::gather(words, corners[at]);
#pragma GCC unroll 1
    for (std::uint32_t left = read.channels; left != 0; left &= left - 1) {
        const int channel = std::countr_zero(left);
        const auto take = [&](Ints corner) {
            return read.holdsFloats
                       ? asFloats(Ints::gather(words + channel, corner << 2))
                       : xsimd::to_float((corner >> (8 * channel)) & Ints(255)) / 255.0F;
        };
        Floats value = take(corners[0]);
        if (read.blends) {
            value = blend(blend(value, take(corners[1]), x.share),
                          blend(take(corners[2]), take(corners[3]), x.share), y.share);
            if (!read.holdsFloats) value = roundedTo16Bits(value);
        }
        channels[channel] = value;
    }
}

[[gnu::flatten]] inline void sampleImage(Word* registers, const Rows& rows, const Running& running,
                                         const ImageRead& read) {
    const Floats last(static_cast<float>(read.levels.size() - 1));
    for (const std::uint32_t block : running.blocks()) {
        const std::uint32_t wanted = wholeQuadsOf(running.bitsAt(block));
#pragma GCC unroll 1
        for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes) {
            const auto operand = [&](std::size_t index) {
                return loadVector(registers + rows.operandAt(index, block) + at);
            };
            const Floats level = lesserOrSecond(greaterOrSecond(operand(3), Floats(0.0F)), last);
            const Floats finer = roundDown(level);
            const Floats share = level - finer;
            const Mask isWanted = maskOf(wanted >> at);
            Floats texels[4]{};
            // Near pixels seldom differ by more than a level, so few of these are read.
            for (std::uint32_t index = 0, left = bitsOf(isWanted); left != 0; ++index) {
                const Floats number(static_cast<float>(index));
                const Mask isFiner = isWanted & (finer == number);
                const Mask isCoarser = isWanted & (finer + 1.0F == number) & (share > Floats(0.0F));
                if (!xsimd::any(isFiner | isCoarser)) continue;
                left &= ~bitsOf(level <= number);
                Floats found[4]{};
                sampleOneLevel(read, read.levels[index], operand(1), operand(2), found);
#pragma GCC unroll 1
                for (std::uint32_t each = read.channels; each != 0; each &= each - 1) {
                    const int channel = std::countr_zero(each);
                    Floats& texel = texels[channel];
                    texel = xsimd::select(isCoarser, blend(texel, found[channel], share),
                                          xsimd::select(isFiner, found[channel], texel));
                }
            }
            for (std::uint32_t each = read.channels; each != 0; each &= each - 1) {
                const auto channel = static_cast<std::uint32_t>(std::countr_zero(each));
                storeVector(registers + rows.result + channel * read.rowWords + block + at,
                            texels[channel]);
            }
        }
    }
}

}  // namespace FRAGSCOPE_WIDTH
}  // namespace fragscope
