#pragma once

// One SIMD vector holds a 2×2 quad of pixels: bottom left, bottom right, top left, top right.

#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "ops/word.h"

namespace fragscope {

using Floats = xsimd::make_sized_batch_t<float, 4>;
using Ints = xsimd::make_sized_batch_t<std::int32_t, 4>;

inline Ints asInts(Floats value) { return xsimd::bitwise_cast<std::int32_t>(value); }
inline Floats asFloats(Floats value) { return value; }
inline Floats asFloats(Ints value) { return xsimd::bitwise_cast<float>(value); }
inline Floats asFloats(Floats::batch_bool_type value) { return xsimd::bitwise_cast(value); }
inline Floats asFloats(Ints::batch_bool_type value) { return asFloats(xsimd::bitwise_cast(value)); }

/// Without SSE4.1 xsimd multiplies lane by lane, where a signed overflow would be undefined.
inline Ints wrappingProduct(Ints a, Ints b) {
    return xsimd::bitwise_cast<std::int32_t>(xsimd::bitwise_cast<Word>(a) *
                                             xsimd::bitwise_cast<Word>(b));
}

inline Floats loadQuad(const Word* words) {
    return asFloats(Ints::load_aligned(reinterpret_cast<const std::int32_t*>(words)));
}

inline void storeQuad(Word* words, Floats value) {
    asInts(value).store_aligned(reinterpret_cast<std::int32_t*>(words));
}

/// One bit for each lane that holds a true boolean.
inline std::uint32_t trueLanes(Floats value) {
    return static_cast<std::uint32_t>(
        xsimd::batch_bool_cast<float>(asInts(value) < Ints(0)).mask());
}

}  // namespace fragscope
