#pragma once

#include <cstdint>

namespace fragscope {

/// Something a shader did that makes a NaN or an infinity, or that GLSL leaves undefined. One
/// occurrence of a site reports one kind at most: the first of these that applies.
enum class HazardKind : std::uint8_t {
    NegativePower,  // pow(x < 0, y), or pow(0, y <= 0).
    ZeroNormalize,
    ZeroAngle,            // atan(0, 0).
    ZeroModulus,          // mod(x, 0).
    ReversedClamp,        // Its low bound is above its high bound.
    EqualEdges,           // smoothstep(a, a, x).
    IntegerDivision,      // By zero, or `%` with a negative operand.
    ShiftRange,           // By less than 0 or more than 31.
    ConversionRange,      // A float that the integer type cannot hold.
    IndexRange,           // Of an array, a vector, a matrix or texelFetch.
    DivergentDerivative,  // A neighbour in the quad is elsewhere in the code.
    UninitializedRead,
    MissingReturn,    // At the call.
    UnwrittenOutput,  // At the End site.
    NotANumber,       // From operands that hold none.
    Infinity,         // From finite operands.
    ReversedEdges,    // smoothstep(high, low, x): mild, since drivers follow the formula.
};

}  // namespace fragscope
