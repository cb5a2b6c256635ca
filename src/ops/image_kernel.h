#pragma once

// Reads of an image, a vector of lanes at a time.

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

/// Where each lane reads.
struct LanePlaces {
    Floats u;
    Floats v;
    Floats w;      // Through a volume.
    Ints face{0};  // Of a cube map.
};

/// As `facePointOf`, from a direction.
inline LanePlaces placesOnCube(Floats x, Floats y, Floats z) {
    const Mask isXOverY = xsimd::abs(x) > xsimd::abs(y);
    const Floats greater = xsimd::select(isXOverY, x, y);
    const Mask isZ = xsimd::abs(z) >= xsimd::abs(greater);
    const auto byAxis = [&](Floats ofX, Floats ofY, Floats ofZ) {
        return xsimd::select(isZ, ofZ, xsimd::select(isXOverY, ofX, ofY));
    };
    const Floats along = xsimd::select(isZ, z, greater);
    const Floats isBackward = asFloats(along < Floats(0.0F));
    const Floats flip = signBit(isBackward);
    const Floats scale = 0.5F / xsimd::abs(along);
    return {byAxis(-z ^ flip, x, x ^ flip) * scale + 0.5F, byAxis(-y, z ^ flip, -y) * scale + 0.5F,
            Floats(0.0F),
            xsimd::to_int(byAxis(Floats(0.0F), Floats(2.0F), Floats(4.0F))) - asInts(isBackward)};
}

/// Returns the lanes whose channels it has got wrong, since they need another face's texels too.
template <ImageRead::Shape kShape>
Mask sampleOneLevel(const ImageRead& read, const ImageRead::Level& level, const LanePlaces& places,
                    Floats (&channels)[4]) {
    constexpr bool kIsVolume = kShape == ImageRead::Shape::Volume;
    constexpr bool kIsCube = kShape == ImageRead::Shape::Cube;
    const LanesBetween x(read, 0, places.u, level.width);
    const LanesBetween y(read, 1, places.v, level.height);
    const auto startOf = [&](Ints row) {
        const Ints stored = read.upsideDown ? level.height - 1 - row : row;
        return (kIsCube ? stored + places.face * level.height : stored) * level.width;
    };
    const auto* words = reinterpret_cast<const std::int32_t*>(level.texels);
    const Ints bottom = startOf(y.low);
    const Ints top = startOf(y.high);
    // The index of each corner's texel, or if it is four bytes, the texel itself.
    constexpr int kCorners = kIsVolume ? 8 : 4;
    Ints corners[kCorners] = {bottom + x.low, bottom + x.high, top + x.low, top + x.high};
    Floats farShare(0.0F);
    if constexpr (kIsVolume) {
        const LanesBetween z(read, 2, places.w, level.depth);
        for (int at = 0; at < 4; ++at) {
            corners[at + 4] = corners[at] + z.high * (level.width * level.height);
            corners[at] += z.low * (level.width * level.height);
        }
        farShare = z.share;
    }
    const int gathered = read.holdsFloats ? 0 : read.blends ? kCorners : 1;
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
        const auto blendOf = [&](Floats first, const Ints* four) {
            return blend(blend(first, take(four[1]), x.share),
                         blend(take(four[2]), take(four[3]), x.share), y.share);
        };
        Floats value = take(corners[0]);
        if (read.blends) {
            value = blendOf(value, corners);
            if constexpr (kIsVolume)
                value = blend(value, blendOf(take(corners[4]), corners + 4), farShare);
            if (!read.holdsFloats) value = roundedTo16Bits(value);
        }
        channels[channel] = value;
    }
    // A face is read as if clamped, which at its edge makes two texels one.
    return kIsCube && read.blends ? asMask((x.low == x.high) | (y.low == y.high)) : Mask(false);
}

/// `level` is no greater than the last. Returns as `sampleOneLevel` does.
template <ImageRead::Shape kShape>
Mask sampleLevels(const ImageRead& read, const LanePlaces& places, Floats level, Mask isWanted,
                  Floats (&texels)[4]) {
    const Floats finer = roundDown(level);
    const Floats share = level - finer;
    Mask isWrong(false);
    // Near pixels seldom differ by more than a level, so few of these are read.
    for (std::uint32_t index = 0, left = bitsOf(isWanted); left != 0; ++index) {
        const Floats number(static_cast<float>(index));
        const Mask isFiner = isWanted & (finer == number);
        const Mask isCoarser = isWanted & (finer + 1.0F == number) & (share > Floats(0.0F));
        if (!xsimd::any(isFiner | isCoarser)) continue;
        left &= ~bitsOf(level <= number);
        Floats found[4]{};
        const Mask isAtEdge = sampleOneLevel<kShape>(read, read.levels[index], places, found);
        isWrong = isWrong | (isAtEdge & (isFiner | isCoarser));
#pragma GCC unroll 1
        for (std::uint32_t each = read.channels; each != 0; each &= each - 1) {
            const int channel = std::countr_zero(each);
            Floats& texel = texels[channel];
            texel = xsimd::select(isCoarser, blend(texel, found[channel], share),
                                  xsimd::select(isFiner, found[channel], texel));
        }
    }
    return isWrong;
}

template <ImageRead::Shape kShape>
void sampleShape(Word* registers, const Rows& rows, const Running& running, const ImageRead& read,
                 Lanes& unread) {
    constexpr bool kIsCube = kShape == ImageRead::Shape::Cube;
    const Floats last(static_cast<float>(read.levels.size() - 1));
    for (const std::uint32_t block : running.blocks()) {
        const std::uint32_t wanted = wholeQuadsOf(running.bitsAt(block));
        std::uint32_t missed = 0;
#pragma GCC unroll 1
        for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes) {
            const auto operand = [&](std::size_t index) {
                return loadVector(registers + rows.operandAt(index, block) + at);
            };
            Word* const result = registers + rows.result + block + at;
            LanePlaces places{operand(1), operand(2), loadVector(result)};
            if constexpr (kIsCube) places = placesOnCube(places.u, places.v, places.w);
            const Floats level = lesserOrSecond(greaterOrSecond(operand(3), Floats(0.0F)), last);
            Floats texels[4]{};
            const Mask isWrong =
                sampleLevels<kShape>(read, places, level, maskOf(wanted >> at), texels);
            if constexpr (kIsCube) {
                missed |= bitsOf(isWrong) << at;
                texels[0] = xsimd::select(isWrong, loadVector(result), texels[0]);
            }
            for (std::uint32_t each = read.channels; each != 0; each &= each - 1) {
                const auto channel = static_cast<std::uint32_t>(std::countr_zero(each));
                storeVector(result + channel * read.rowWords, texels[channel]);
            }
        }
        unread[block / kBlockLanes] &= missed;
    }
}

[[gnu::flatten, gnu::noinline, gnu::abi_tag("deferred")]] inline void sampleSolid(
    Word* registers, const Rows& rows, const Running& running, const ImageRead& read,
    Lanes& unread) {
    if (read.shape == ImageRead::Shape::Cube)
        return sampleShape<ImageRead::Shape::Cube>(registers, rows, running, read, unread);
    sampleShape<ImageRead::Shape::Volume>(registers, rows, running, read, unread);
}

[[gnu::flatten]] inline void sampleImage(Word* registers, const Rows& rows, const Running& running,
                                         const ImageRead& read, Lanes& unread) {
    if (read.shape != ImageRead::Shape::Flat)
        return sampleSolid(registers, rows, running, read, unread);
    sampleShape<ImageRead::Shape::Flat>(registers, rows, running, read, unread);
}

}  // namespace FRAGSCOPE_WIDTH
}  // namespace fragscope
