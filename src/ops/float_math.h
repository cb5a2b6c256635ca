#pragma once

// Float functions in which a lane never depends on its neighbours, and which give the same bits
// on every instruction set. xsimd's own sine picks its method by looking at all lanes, and its
// rounding and minimum treat zeros and NaNs differently from one target to the next.
// `Floats` is a SIMD vector, or the symbol for one from which machine code is written.
// The polynomials are those of Stephen Moshier's Cephes library.

#include <limits>
#include <numbers>

#include "ops/simd.h"

namespace fragscope {
inline namespace FRAGSCOPE_WIDTH {

template <typename Floats>
Floats signBit(Floats x) {
    return x & Floats(-0.0F);
}

/// GPUs pass over a NaN in `min` and `max`, and shaders have come to rely on it.
template <typename Floats>
Floats lesser(Floats a, Floats b) {
    return select(isnan(b), a, lesserOrSecond(a, b));
}

template <typename Floats>
Floats greater(Floats a, Floats b) {
    return select(isnan(b), a, greaterOrSecond(a, b));
}

/// Horner's rule, highest power first.
template <typename Floats, typename... Rest>
Floats polynomial(Floats x, float first, Rest... rest) {
    Floats sum(first);
    ((sum = sum * x + rest), ...);
    return sum;
}

/// Adding this to a small float leaves the nearest integer in the sum's low bits.
inline constexpr float kRoundingShift = 0x1.8p23F;

/// sin(x + quarterTurns × π/2).
template <typename Floats>
Floats sine(Floats x, int quarterTurns) {
    using Ints = decltype(asInts(x));
    x = smallAngles(x);
    const Floats shifted = x * 0.63661977F + kRoundingShift;
    const Floats whole = shifted - kRoundingShift;
    const Ints quadrant = asInts(shifted) + Ints(quarterTurns);
    // π/2 in three parts, the first two so short that their products are exact.
    const Floats r = x - whole * 1.5703125F - whole * 4.83751297e-4F - whole * 7.54978995e-8F;
    const Floats z = r * r;
    const Floats odd =
        polynomial(z, -1.9515295891e-4F, 8.3321608736e-3F, -1.6666654611e-1F) * z * r + r;
    const Floats even = polynomial(z, 2.443315711809948e-5F, -1.388731625493765e-3F,
                                   4.166664568298827e-2F, -0.5F, 1.0F);
    const auto useOdd = asMask((quadrant & Ints(1)) == Ints(0));
    return select(useOdd, odd, even) ^ signBit(asFloats(quadrant << 30));
}

/// atan(y, x). Zero at the origin.
template <typename Floats>
Floats angleOf(Floats y, Floats x) {
    constexpr float kPi = std::numbers::pi_v<float>;
    const Floats across = abs(x);
    const Floats up = abs(y);
    const Floats low = lesserOrSecond(across, up);
    const Floats high = greaterOrSecond(up, across);
    const Floats ratio = bitwise_andnot(low / high, asFloats(high == Floats(0.0F)));
    const auto pastEighth = ratio > Floats(0.41421356F);
    const Floats t = select(pastEighth, (ratio - 1.0F) / (ratio + 1.0F), ratio);
    const Floats z = t * t;
    Floats angle = polynomial(z, 8.05374449538e-2F, -1.38776856032e-1F, 1.99777106478e-1F,
                              -3.33329491539e-1F) *
                       z * t +
                   t;
    angle = angle + (asFloats(pastEighth) & Floats(kPi / 4));
    angle = select(up > across, kPi / 2 - angle, angle);
    angle = select(x < Floats(0.0F), kPi - angle, angle);
    return (angle | asFloats(isnan(y))) ^ signBit(y);
}

/// Results too small to be normal floats are zero, as on a GPU.
template <typename Floats>
Floats powerOfTwo(Floats x) {
    using Ints = decltype(asInts(x));
    const Floats bounded = lesserOrSecond(Floats(129.0F), greaterOrSecond(Floats(-127.0F), x));
    const Floats shifted = bounded + kRoundingShift;
    const Floats fraction = bounded - (shifted - kRoundingShift);
    const Floats power =
        polynomial(fraction, 1.535336188319500e-4F, 1.339887440266574e-3F, 9.618437357674640e-3F,
                   5.550332471162809e-2F, 2.402264791363012e-1F, 6.931472028550421e-1F, 1.0F);
    // In two steps, since 2^128 is no float although 0.9 × 2^128 is.
    const Ints whole = asInts(shifted) - asInts(Floats(kRoundingShift));
    const Ints half = whole >> 1;
    const Floats kept = bitwise_andnot(power, asFloats(x < Floats(-126.0F)));
    return kept * asFloats((half + Ints(127)) << 23) * asFloats((whole - half + Ints(127)) << 23);
}

/// Arguments too small to be normal floats count as zero, as on a GPU.
template <typename Floats>
Floats binaryLogarithm(Floats x) {
    using Ints = decltype(asInts(x));
    using Limits = std::numeric_limits<float>;
    // Splits x into 2^exponent × (1 + m), with 1 + m between √½ and √2.
    const Ints exponent = (asInts(abs(x)) - asInts(Floats(0.70710678F))) >> 23;
    const Floats m = asFloats(asInts(abs(x)) - (exponent << 23)) - 1.0F;
    const Floats tail = m * m *
                        polynomial(m, 7.0376836292e-2F, -1.1514610310e-1F, 1.1676998740e-1F,
                                   -1.2420140846e-1F, 1.4249322787e-1F, -1.6668057665e-1F,
                                   2.0000714765e-1F, -2.4999993993e-1F, 3.3333331174e-1F, -0.5F);
    Floats result = (m + tail) * std::numbers::log2e_v<float> + to_float(exponent);
    result = select(x < Floats(Limits::infinity()), result, x);
    result = select(x < Floats(Limits::min()), Floats(-Limits::infinity()), result);
    return result | asFloats(x <= Floats(-Limits::min()));
}

}  // namespace FRAGSCOPE_WIDTH
}  // namespace fragscope
