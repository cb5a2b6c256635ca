#pragma once

// The primitive operations. Every operator and built-in of GLSL is made of these, and each has
// one kernel, which constant folding runs too: the same inputs give the same bits everywhere.

#include <array>
#include <cstdint>
#include <span>

#include "ops/word.h"

// X(name, operands, result). The result is in terms of op.cpp: `a` to `d` are the operands as
// floats, and `i` and `j` the first two as integers.
// clang-format off
#define FRAGSCOPE_OPS(X)                                                          \
    X(Copy, 1, a)                                                                 \
    X(Select, 3, (a & b) | xsimd::bitwise_andnot(c, a))                           \
    X(And, 2, a & b)                                                              \
    X(Or, 2, a | b)                                                               \
    X(Xor, 2, a ^ b)                                                              \
    X(Add, 2, a + b)                                                              \
    X(Subtract, 2, a - b)                                                         \
    X(Multiply, 2, a * b)                                                         \
    X(Divide, 2, a / b)                                                           \
    X(Less, 2, a < b)                                                             \
    X(LessEqual, 2, a <= b)                                                       \
    X(Equal, 2, a == b)                                                           \
    X(Abs, 1, xsimd::abs(a))                                                      \
    X(Min, 2, lesser(a, b))                                                       \
    X(Max, 2, greater(a, b))                                                      \
    X(RoundEven, 1, roundEven(a))                                                 \
    X(Floor, 1, roundDown(a))                                                     \
    X(RoundHalf, 1, roundToHalf(a)) /* To the nearest binary16. */                \
    X(Sqrt, 1, xsimd::sqrt(a))                                                    \
    X(Sin, 1, sine(a, 0))                                                         \
    X(Cos, 1, sine(a, 1))                                                         \
    X(Angle, 2, angleOf(a, b))                                                    \
    X(Exp2, 1, powerOfTwo(a))                                                     \
    X(Log2, 1, binaryLogarithm(a))                                                \
    X(IntAdd, 2, i + j)                                                           \
    X(IntSubtract, 2, i - j)                                                      \
    X(IntMultiply, 2, wrappingProduct(i, j))                                      \
    X(IntDivide, 2, eachLane<signedQuotient>(a, b))                               \
    X(UintDivide, 2, eachLane<unsignedQuotient>(a, b))                            \
    X(ShiftLeft, 2, eachLane<shiftLeft>(a, b))                                    \
    X(IntShiftRight, 2, eachLane<signedShiftRight>(a, b))                         \
    X(UintShiftRight, 2, eachLane<unsignedShiftRight>(a, b))                      \
    X(IntLess, 2, i < j)                                                          \
    X(IntEqual, 2, i == j)                                                        \
    X(IntToFloat, 1, xsimd::to_float(i))                                          \
    X(UintToFloat, 1, uintToFloat(i))                                             \
    X(FloatToInt, 1, floatToInt(a))                                               \
    X(FloatToUint, 1, eachLane<floatToUint>(a, b))                                \
    X(PackHalf, 1, eachLane<packHalf>(a, b))                                      \
    X(UnpackHalf, 1, eachLane<unpackHalf>(a, b))                                  \
    /* The rest each save a pass over memory, and round exactly as their parts do. */ \
    X(MinNumber, 2, lesserOrSecond(a, b)) /* b is not NaN. */                     \
    X(MaxNumber, 2, greaterOrSecond(a, b))                                        \
    X(ClampNumbers, 3, lesserOrSecond(greaterOrSecond(a, b), c))                  \
    X(MultiplyAdd, 3, a * b + c)                                                  \
    X(MultiplySubtract, 3, a * b - c)                                             \
    X(SubtractProduct, 3, c - a * b)                                              \
    X(SumOfProducts, 4, a * b + c * d)                                            \
    X(DifferenceOfProducts, 4, a * b - c * d)                                     \
    X(DifferenceTimes, 3, (a - b) * c)                                            \
    X(DifferenceOver, 3, (a - b) / c)                                             \
    X(AbsDifference, 2, xsimd::abs(a - b))                                        \
    X(AbsMinus, 2, xsimd::abs(a) - b)                                             \
    X(AbsDifferenceMinus, 3, xsimd::abs(a - b) - c)                               \
    X(Excess, 4, greaterOrSecond(xsimd::abs(a - b) - c, d))                       \
    X(Length2, 2, xsimd::sqrt(a * a + b * b))                                     \
    X(Length3, 3, xsimd::sqrt(a * a + b * b + c * c))                             \
    X(Length2Minus, 3, xsimd::sqrt(a * a + b * b) - c)                            \
    X(Length3Minus, 4, xsimd::sqrt(a * a + b * b + c * c) - d)                    \
    X(Fract, 1, a - roundDown(a))                                                 \
    X(Mix, 3, a * (1.0F - c) + b * c)                                             \
    X(Hermite, 1, a * a * (3.0F - 2.0F * a))
// clang-format on

namespace fragscope {

enum class Op : std::uint8_t {
#define FRAGSCOPE_OP_NAME(name, operands, result) name,
    FRAGSCOPE_OPS(FRAGSCOPE_OP_NAME)
#undef FRAGSCOPE_OP_NAME
};

/// Kernels work on blocks: four 2×2 quads, each one SIMD vector.
inline constexpr std::uint32_t kBlockLanes = 16;

/// Where an operation reads and writes, in words from the start of the registers. A varying row
/// holds one block after another. A uniform row is a single block, which serves for them all.
struct Rows {
    std::uint32_t result = 0;
    std::array<std::uint32_t, 4> operands{};
    std::array<std::int8_t, 4> varies{};  // -1 for a varying row and 0 for a uniform one.

    /// `block` is the block's offset within a varying row.
    [[nodiscard]] std::uint32_t operandAt(std::size_t index, std::uint32_t block) const {
        return operands[index] + (block & static_cast<std::uint32_t>(std::int32_t{varies[index]}));
    }
};

/// `registers` is aligned to 16 bytes.
using Kernel = void (*)(Word* registers, const Rows& rows, std::span<const std::uint32_t> blocks);

[[nodiscard]] int operandCount(Op op);
[[nodiscard]] Kernel kernelOf(Op op);
[[nodiscard]] Word applyOp(Op op, std::array<Word, 4> operands);

}  // namespace fragscope
