#pragma once

// Each primitive operation as a function, from its row in op.h.

#include <glm/packing.hpp>
#include <limits>

#include "ops/float_math.h"
#include "ops/op.h"

namespace fragscope {
inline namespace FRAGSCOPE_WIDTH {

// Where GLSL leaves a result undefined, these give what Direct3D defines.

inline Word signedQuotient(Word a, Word b) {
    if (b == 0) return kTrue;
    return intOf(b) == -1 ? 0 - a : wordOf(intOf(a) / intOf(b));
}

inline Word unsignedQuotient(Word a, Word b) { return b == 0 ? kTrue : a / b; }

template <typename Floats>
auto floatToInt(Floats a) {
    using Ints = decltype(asInts(a));
    const Floats number = a & asFloats(!isnan(a));
    const Floats bounded =
        lesserOrSecond(greaterOrSecond(number, Floats(-0x1p31F)), Floats(0x1.fffffep30F));
    return to_int(bounded) | (asInts(asFloats(a >= Floats(0x1p31F))) & Ints(INT32_MAX));
}

template <typename Floats>
auto floatToUint(Floats a) {
    const auto isHigh = a >= Floats(0x1p31F);
    const Floats low = greaterOrSecond(a, Floats(0.0F)) - (asFloats(isHigh) & Floats(0x1p31F));
    return floatToInt(low) | asInts(signBit(asFloats(isHigh)));
}

template <typename Ints>
auto uintToFloat(Ints a) {
    const Ints low(0xFFFF);
    return to_float((a >> 16) & low) * 65536.0F + to_float(a & low);
}

/// Ties go to the even one, subnormals are kept, and from 65520 on it is infinite.
template <typename Floats>
Floats roundToHalf(Floats a) {
    const Floats size = abs(a);
    const Floats infinity(std::numeric_limits<float>::infinity());
    // A sum with this has its last bit where binary16 has its own.
    const Floats shift = greaterOrSecond(size & infinity, Floats(0x1p-14F)) * 0x1p13F;
    return select(size >= Floats(65520.0F), infinity, size + shift - shift) | (a ^ size);
}

inline Word packHalf(Word a, Word /*unused*/) { return glm::packHalf2x16({floatOf(a), 0.0F}); }
inline Word unpackHalf(Word a, Word /*unused*/) { return wordOf(glm::unpackHalf2x16(a).x); }

#define FRAGSCOPE_OP_FORMULA(name, operands, result)                                        \
    template <typename Floats>                                                              \
    [[gnu::always_inline]] inline Floats formula##name(Floats a, [[maybe_unused]] Floats b, \
                                                       [[maybe_unused]] Floats c,           \
                                                       [[maybe_unused]] Floats d) {         \
        [[maybe_unused]] const auto i = asInts(a);                                          \
        [[maybe_unused]] const auto j = asInts(b);                                          \
        return asFloats(result);                                                            \
    }
FRAGSCOPE_OPS(FRAGSCOPE_OP_FORMULA)
#undef FRAGSCOPE_OP_FORMULA

}  // namespace FRAGSCOPE_WIDTH
}  // namespace fragscope
