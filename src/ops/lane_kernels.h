#pragma once

// The kernels that care which lanes are running, or that look beyond their own lane.

#include <limits>

#include "ops/kernels.h"
#include "ops/simd.h"

namespace fragscope {
inline namespace FRAGSCOPE_WIDTH {

[[gnu::flatten]] inline void storeRunning(Word* registers, const Rows& given,
                                          const Running& running) {
    const Rows rows = given;
    for (const std::uint32_t block : running.blocks()) {
        const Word* from = registers + rows.operandAt(0, block);
        Word* to = registers + rows.result + block;
        const std::uint32_t bits = running.bitsAt(block);
        // A wide vector is masked more quickly than this is guessed.
        if (kVectorLanes < kBlockLanes && bits == UINT16_MAX) {
#pragma GCC unroll 4
            for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes)
                storeVector(to + at, loadVector(from + at));
            continue;
        }
#pragma GCC unroll 4
        for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes) {
            storeVector(to + at, xsimd::select(maskOf(bits >> at), loadVector(from + at),
                                               loadVector(to + at)));
        }
    }
}

/// Each lane gets the value of one in its own quad.
template <Word... picks>
Floats pickInQuads(Floats value) {
    struct Picks {
        static constexpr Word get(Word lane, Word /*size*/) {
            return (lane & ~3U) + std::array{picks...}[lane & 3U];
        }
    };
    return xsimd::swizzle(value, xsimd::make_batch_constant<Word, Floats::arch_type, Picks>());
}

[[gnu::flatten]] inline void differenceKernel(Word* registers, const Rows& rows,
                                              const Running& running, Stencil stencil) {
    for (const std::uint32_t block : running.blocks()) {
        const std::uint32_t kept =
            stencil.takesIdleLanes ? UINT16_MAX : stencil.lanesWithBoth(running.bitsAt(block));
#pragma GCC unroll 1
        for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes) {
            const Floats value = loadVector(registers + rows.operandAt(0, block) + at);
            Floats change = stencil.isAlongY
                                ? pickInQuads<2, 3, 2, 3>(value) - pickInQuads<0, 1, 0, 1>(value)
                                : pickInQuads<1, 1, 3, 3>(value) - pickInQuads<0, 0, 2, 2>(value);
            if (stencil.isCoarse) change = pickInQuads<0, 0, 0, 0>(change);
            storeVector(registers + rows.result + block + at,
                        change & asFloats(maskOf(kept >> at)));
        }
    }
}

[[gnu::flatten]] inline bool findTrue(const Word* registers, const Rows& given,
                                      const Running& running, bool wanted, Lanes& found) {
    const Rows rows = given;
    const std::uint32_t flip = wanted ? 0 : UINT16_MAX;
    std::uint32_t any = 0;
    for (const std::uint32_t block : running.blocks()) {
        const Word* values = registers + rows.operandAt(0, block);
        std::uint32_t bits = 0;
#pragma GCC unroll 4
        for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes)
            bits |= trueLanes(loadVector(values + at)) << at;
        bits = (bits ^ flip) & running.bitsAt(block);
        found[block / kBlockLanes] = static_cast<std::uint16_t>(bits);
        any |= bits;
    }
    return any != 0;
}

[[gnu::flatten]] inline bool hasOdd(const Word* row, const Running& running) {
    // True has the bits of a NaN.
    const Ints exponent = asInts(Floats(std::numeric_limits<float>::infinity()));
    std::uint32_t any = 0;
    for (const std::uint32_t block : running.blocks()) {
        std::uint32_t bits = 0;
#pragma GCC unroll 4
        for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes)
            bits |= bitsOf(asMask((asInts(loadVector(row + block + at)) & exponent) == exponent))
                    << at;
        any |= bits & running.bitsAt(block);
    }
    return any != 0;
}

[[gnu::flatten]] inline void chargeLanes(Word* counts, const Running& running, const Lanes& spared,
                                         Word cost) {
    for (const std::uint32_t block : running.blocks()) {
        const std::uint32_t bits = running.bitsAt(block) & ~spared[block / kBlockLanes];
#pragma GCC unroll 4
        for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes) {
            const Words owed = Words(cost) & asWords(asFloats(maskOf(bits >> at)));
            storeVector(counts + block + at,
                        asFloats(asWords(loadVector(counts + block + at)) + owed));
        }
    }
}

}  // namespace FRAGSCOPE_WIDTH
}  // namespace fragscope
