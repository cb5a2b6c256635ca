#include "ops/op.h"

#include <algorithm>
#include <glm/packing.hpp>
#include <limits>

#include "ops/float_math.h"

namespace fragscope {
namespace {

template <Word (*function)(Word, Word)>
Floats eachLane(Floats a, Floats b) {
    alignas(16) std::array<Word, 4> first{};
    alignas(16) std::array<Word, 4> second{};
    storeQuad(first.data(), a);
    storeQuad(second.data(), b);
    const auto lane = [&](std::size_t at) { return intOf(function(first[at], second[at])); };
    return asFloats(Ints(lane(0), lane(1), lane(2), lane(3)));
}

// Where GLSL leaves a result undefined, these give what Direct3D defines.

Word signedQuotient(Word a, Word b) {
    if (b == 0) return kTrue;
    return intOf(b) == -1 ? 0 - a : wordOf(intOf(a) / intOf(b));
}

Word unsignedQuotient(Word a, Word b) { return b == 0 ? kTrue : a / b; }
Word shiftLeft(Word a, Word b) { return a << (b & 31U); }
Word signedShiftRight(Word a, Word b) { return wordOf(intOf(a) >> (b & 31U)); }
Word unsignedShiftRight(Word a, Word b) { return a >> (b & 31U); }

Word floatToUint(Word a, Word /*unused*/) {
    const float value = floatOf(a);
    if (!(value > 0)) return 0;
    return value >= 0x1p32F ? UINT32_MAX : static_cast<Word>(value);
}

Ints floatToInt(Floats a) {
    const Floats number = a & asFloats(!xsimd::isnan(a));
    const Floats bounded =
        lesserOrSecond(greaterOrSecond(number, Floats(-0x1p31F)), Floats(0x1.fffffep30F));
    return xsimd::to_int(bounded) | (asInts(asFloats(a >= Floats(0x1p31F))) & Ints(INT32_MAX));
}

Floats uintToFloat(Ints a) {
    const Ints low(0xFFFF);
    return xsimd::to_float((a >> 16) & low) * 65536.0F + xsimd::to_float(a & low);
}

/// Ties go to the even one, subnormals are kept, and from 65520 on it is infinite.
Floats roundToHalf(Floats a) {
    const Floats size = xsimd::abs(a);
    const Floats infinity(std::numeric_limits<float>::infinity());
    // A sum with this has its last bit where binary16 has its own.
    const Floats shift = greaterOrSecond(size & infinity, Floats(0x1p-14F)) * 0x1p13F;
    return xsimd::select(size >= Floats(65520.0F), infinity, size + shift - shift) | (a ^ size);
}

Word packHalf(Word a, Word /*unused*/) { return glm::packHalf2x16({floatOf(a), 0.0F}); }
Word unpackHalf(Word a, Word /*unused*/) { return wordOf(glm::unpackHalf2x16(a).x); }

using QuadFunction = Floats (*)(Floats, Floats, Floats, Floats);

template <int operands, QuadFunction function, bool unrolled>
void runKernel(Word* registers, const Rows& given, std::span<const std::uint32_t> blocks) {
    const Rows rows = given;  // A copy, which stores to the registers cannot alias.
    for (const std::uint32_t block : blocks) {
        const Word* a = registers + rows.operandAt(0, block);
        const Word* b = operands > 1 ? registers + rows.operandAt(1, block) : a;
        const Word* c = operands > 2 ? registers + rows.operandAt(2, block) : a;
        const Word* d = operands > 3 ? registers + rows.operandAt(3, block) : a;
        Word* result = registers + rows.result + block;
        const auto quad = [&](std::uint32_t at) __attribute__((always_inline)) {
            return function(loadQuad(a + at), loadQuad(b + at), loadQuad(c + at), loadQuad(d + at));
        };
        if constexpr (unrolled) {
            const std::array results{quad(0), quad(4), quad(8), quad(12)};
            storeQuad(result, results[0]);
            storeQuad(result + 4, results[1]);
            storeQuad(result + 8, results[2]);
            storeQuad(result + 12, results[3]);
        } else {
#pragma GCC unroll 1
            for (std::uint32_t at = 0; at < kBlockLanes; at += 4) storeQuad(result + at, quad(at));
        }
    }
}

/// Unrolling these would gain little and add much to the download.
constexpr bool isLong(Op op) {
    return op == Op::RoundHalf || (op >= Op::Sin && op <= Op::Log2) ||
           (op >= Op::IntDivide && op <= Op::UintShiftRight) ||
           (op >= Op::FloatToUint && op <= Op::UnpackHalf);
}

#define FRAGSCOPE_OP_FUNCTION(name, operands, result)                                    \
    [[gnu::always_inline]] inline Floats quad##name(Floats a, [[maybe_unused]] Floats b, \
                                                    [[maybe_unused]] Floats c,           \
                                                    [[maybe_unused]] Floats d) {         \
        [[maybe_unused]] const Ints i = asInts(a);                                       \
        [[maybe_unused]] const Ints j = asInts(b);                                       \
        return asFloats(result);                                                         \
    }
FRAGSCOPE_OPS(FRAGSCOPE_OP_FUNCTION)
#undef FRAGSCOPE_OP_FUNCTION

struct OpRow {
    int operands;
    Kernel kernel;
};

#define FRAGSCOPE_OP_ROW(name, operands, result) \
    OpRow{operands, runKernel<operands, quad##name, !isLong(Op::name)>},
constexpr std::array kOpRows{FRAGSCOPE_OPS(FRAGSCOPE_OP_ROW)};
#undef FRAGSCOPE_OP_ROW

}  // namespace

int operandCount(Op op) { return kOpRows[static_cast<std::size_t>(op)].operands; }
Kernel kernelOf(Op op) { return kOpRows[static_cast<std::size_t>(op)].kernel; }

Word applyOp(Op op, std::array<Word, 4> operands) {
    alignas(16) std::array<Word, 4 * kBlockLanes> registers{};
    Rows rows;
    for (std::uint32_t index = 0; index < 4; ++index) {
        rows.operands[index] = index * kBlockLanes;
        registers[rows.operands[index]] = operands[index];
    }
    constexpr std::array<std::uint32_t, 1> kOneBlock{};
    kernelOf(op)(registers.data(), rows, kOneBlock);
    return registers[0];
}

}  // namespace fragscope
