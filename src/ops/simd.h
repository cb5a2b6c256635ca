#pragma once

// One SIMD vector holds a 2×2 quad of pixels: bottom left, bottom right, top left, top right. Only
// kernel_set.cpp is also compiled for wider vectors, which hold two quads or four.

#include <cmath>
#include <cstdint>
#include <numbers>
#include <xsimd/xsimd.hpp>

#include "ops/word.h"

#ifndef FRAGSCOPE_LANES
#define FRAGSCOPE_LANES 4
#endif

// Each width has a namespace, or the linker could give one the code of another.
#if FRAGSCOPE_LANES == 16
#define FRAGSCOPE_WIDTH lanes16
#elif FRAGSCOPE_LANES == 8
#define FRAGSCOPE_WIDTH lanes8
#else
#define FRAGSCOPE_WIDTH lanes4
#endif

namespace fragscope {
inline namespace FRAGSCOPE_WIDTH {

inline constexpr std::uint32_t kVectorLanes = FRAGSCOPE_LANES;

using Floats = xsimd::make_sized_batch_t<float, kVectorLanes>;
using Ints = xsimd::make_sized_batch_t<std::int32_t, kVectorLanes>;
using Words = xsimd::make_sized_batch_t<Word, kVectorLanes>;
using Mask = Floats::batch_bool_type;

inline Ints asInts(Floats value) { return xsimd::bitwise_cast<std::int32_t>(value); }
inline Words asWords(Floats value) { return xsimd::bitwise_cast<Word>(value); }
inline Mask asMask(Ints::batch_bool_type value) { return xsimd::batch_bool_cast<float>(value); }
inline Floats asFloats(Floats value) { return value; }
inline Floats asFloats(Ints value) { return xsimd::bitwise_cast<float>(value); }
inline Floats asFloats(Words value) { return xsimd::bitwise_cast<float>(value); }

inline Floats asFloats(Mask value) {
#if FRAGSCOPE_LANES == 16
    return xsimd::bitwise_cast(value);
#else
    return value.data;
#endif
}

inline Floats asFloats(Ints::batch_bool_type value) { return asFloats(asMask(value)); }

inline Floats loadVector(const Word* words) {
    return Floats::load_aligned(reinterpret_cast<const float*>(words));
}

inline void storeVector(Word* words, Floats value) {
    value.store_aligned(reinterpret_cast<float*>(words));
}

/// One bit for each lane.
inline std::uint32_t bitsOf(Mask mask) { return static_cast<std::uint32_t>(mask.mask()); }

/// The opposite, from the low bits.
inline Mask maskOf(std::uint32_t bits) {
#if FRAGSCOPE_LANES == 16
    return static_cast<__mmask16>(bits);
#else
    alignas(32) static constexpr Word kOwnBits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    const Ints own = asInts(loadVector(kOwnBits));
    return asMask((Ints(intOf(bits)) & own) == own);
#endif
}

/// One bit for each lane that holds a true boolean.
inline std::uint32_t trueLanes(Floats value) { return bitsOf(asMask(asInts(value) < Ints(0))); }

/// `b` if either is NaN.
inline Floats lesserOrSecond(Floats a, Floats b) {
#if FRAGSCOPE_LANES == 16
    return _mm512_min_ps(a, b);
#elif FRAGSCOPE_LANES == 8
    return _mm256_min_ps(a, b);
#elif XSIMD_WITH_SSE2
    return _mm_min_ps(a, b);
#elif XSIMD_WITH_WASM
    return wasm_f32x4_pmin(b, a);
#else
    return xsimd::select(a < b, a, b);
#endif
}

inline Floats greaterOrSecond(Floats a, Floats b) {
#if FRAGSCOPE_LANES == 16
    return _mm512_max_ps(a, b);
#elif FRAGSCOPE_LANES == 8
    return _mm256_max_ps(a, b);
#elif XSIMD_WITH_SSE2
    return _mm_max_ps(a, b);
#elif XSIMD_WITH_WASM
    return wasm_f32x4_pmax(b, a);
#else
    return xsimd::select(a > b, a, b);
#endif
}

#if XSIMD_WITH_SSE4_1
inline Floats roundEven(Floats x) { return xsimd::nearbyint(x); }
inline Floats roundDown(Floats x) { return xsimd::floor(x); }
#elif XSIMD_WITH_WASM
inline Floats roundEven(Floats x) { return wasm_f32x4_nearest(x); }
inline Floats roundDown(Floats x) { return wasm_f32x4_floor(x); }
#else
inline Floats roundEven(Floats x) {
    // From 2^23 up a float has no fraction, so adding it rounds.
    const Floats size = xsimd::abs(x);
    const Floats shift = asFloats(size < Floats(0x1p23F)) & Floats(0x1p23F);
    return ((size + shift) - shift) | (x ^ size);
}

inline Floats roundDown(Floats x) {
    const Floats nearest = roundEven(x);
    return nearest - (asFloats(nearest > x) & Floats(1.0F));
}
#endif

using Doubles = xsimd::batch<double, Floats::arch_type>;

inline Doubles roundDown(Doubles x) {
#if XSIMD_WITH_SSE4_1 || XSIMD_WITH_WASM
    return xsimd::floor(x);
#else
    // Here xsimd goes by way of an integer, which a large number does not fit.
    return {std::floor(x.get(0)), std::floor(x.get(1))};
#endif
}

inline constexpr float kLargestSmallAngle = 8192;

/// Brings the angles above kLargestSmallAngle within half a turn of zero, by way of doubles.
inline Floats smallAngles(Floats angles) {
    const Mask isLarge = xsimd::abs(angles) > Floats(kLargestSmallAngle);
    if (!xsimd::any(isLarge)) return angles;
    alignas(sizeof(Floats)) float narrow[kVectorLanes];
    alignas(sizeof(Floats)) double wide[kVectorLanes];
    angles.store_aligned(narrow);
    for (std::uint32_t at = 0; at < kVectorLanes; ++at) wide[at] = narrow[at];
    for (std::uint32_t at = 0; at < kVectorLanes; at += Doubles::size) {
        const Doubles turns = Doubles::load_aligned(wide + at) / (2 * std::numbers::pi);
        ((turns - roundDown(turns + 0.5)) * 2.0 * std::numbers::pi).store_aligned(wide + at);
    }
    for (std::uint32_t at = 0; at < kVectorLanes; ++at) narrow[at] = static_cast<float>(wide[at]);
    return xsimd::select(isLarge, Floats::load_aligned(narrow), angles);
}

/// For what no instruction does.
template <typename Function>
Floats eachLane(Floats a, Floats b, Function function) {
    alignas(sizeof(Floats)) Word first[kVectorLanes];
    alignas(sizeof(Floats)) Word second[kVectorLanes];
    storeVector(first, a);
    storeVector(second, b);
    for (std::uint32_t at = 0; at < kVectorLanes; ++at) first[at] = function(first[at], second[at]);
    return loadVector(first);
}

}  // namespace FRAGSCOPE_WIDTH
}  // namespace fragscope
