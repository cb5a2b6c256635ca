#pragma once

// The primitive operations. Every operator and built-in of GLSL is made of these, and each has
// one kernel, which constant folding runs too: the same inputs give the same bits everywhere.

#include <array>
#include <cstdint>

#include "ops/word.h"

// X(name, operands, result). The result is in terms of formulas.h: `a` to `d` are the operands
// as floats, and `i` and `j` the first two as integers.
// clang-format off
#define FRAGSCOPE_OPS(X)                                                          \
    X(Copy, 1, a)                                                                 \
    X(Select, 3, (a & b) | bitwise_andnot(c, a))                                  \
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
    X(Abs, 1, abs(a))                                                             \
    X(Min, 2, lesser(a, b))                                                       \
    X(Max, 2, greater(a, b))                                                      \
    X(RoundEven, 1, roundEven(a))                                                 \
    X(Floor, 1, roundDown(a))                                                     \
    X(RoundHalf, 1, roundToHalf(a)) /* To the nearest binary16. */                \
    X(Sqrt, 1, sqrt(a))                                                           \
    X(Sin, 1, sine(a, 0))                                                         \
    X(Cos, 1, sine(a, 1))                                                         \
    X(Angle, 2, angleOf(a, b))                                                    \
    X(Exp2, 1, powerOfTwo(a))                                                     \
    X(Log2, 1, binaryLogarithm(a))                                                \
    X(IntAdd, 2, asWords(a) + asWords(b))                                         \
    X(IntSubtract, 2, asWords(a) - asWords(b))                                    \
    X(IntMultiply, 2, asWords(a) * asWords(b))                                    \
    X(IntDivide, 2, eachLane(a, b, signedQuotient))                               \
    X(UintDivide, 2, eachLane(a, b, unsignedQuotient))                            \
    X(ShiftLeft, 2, asWords(a) << (asWords(b) & 31U))                             \
    X(IntShiftRight, 2, i >> (j & 31))                                            \
    X(UintShiftRight, 2, asWords(a) >> (asWords(b) & 31U))                        \
    X(IntLess, 2, i < j)                                                          \
    X(IntEqual, 2, i == j)                                                        \
    X(IntToFloat, 1, to_float(i))                                                 \
    X(UintToFloat, 1, uintToFloat(i))                                             \
    X(FloatToInt, 1, floatToInt(a))                                               \
    X(FloatToUint, 1, floatToUint(a))                                             \
    X(PackHalf, 1, eachLane(a, b, packHalf))                                      \
    X(UnpackHalf, 1, eachLane(a, b, unpackHalf))                                  \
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
    X(AbsDifference, 2, abs(a - b))                                               \
    X(AbsMinus, 2, abs(a) - b)                                                    \
    X(AbsDifferenceMinus, 3, abs(a - b) - c)                                      \
    X(Excess, 4, greaterOrSecond(abs(a - b) - c, d))                              \
    X(Length2, 2, sqrt(a * a + b * b))                                            \
    X(Length3, 3, sqrt(a * a + b * b + c * c))                                    \
    X(Length2Minus, 3, sqrt(a * a + b * b) - c)                                   \
    X(Length3Minus, 4, sqrt(a * a + b * b + c * c) - d)                           \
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

inline constexpr std::size_t kOpCount = static_cast<std::size_t>(Op::Hermite) + 1;

[[nodiscard]] constexpr int operandCount(Op op) {
#define FRAGSCOPE_OP_OPERANDS(name, operands, result) operands,
    constexpr std::uint8_t kCounts[] = {FRAGSCOPE_OPS(FRAGSCOPE_OP_OPERANDS)};
#undef FRAGSCOPE_OP_OPERANDS
    static_assert(sizeof(kCounts) == kOpCount);
    return kCounts[static_cast<std::size_t>(op)];
}

[[nodiscard]] Word applyOp(Op op, std::array<Word, 4> operands);

}  // namespace fragscope
