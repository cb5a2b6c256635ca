#pragma once

// The kernels of the primitive operations.

#include "ops/formulas.h"
#include "ops/kernels.h"

namespace fragscope {
inline namespace FRAGSCOPE_WIDTH {

using VectorFunction = Floats (*)(Floats, Floats, Floats, Floats);

template <int operands, VectorFunction function, bool isShort>
[[gnu::flatten]] void runKernel(Word* registers, const Rows& given, const Running& running) {
    const Rows rows = given;  // A copy, which stores to the registers cannot alias.
    for (const std::uint32_t block : running.blocks()) {
        const Word* a = registers + rows.operandAt(0, block);
        const Word* b = operands > 1 ? registers + rows.operandAt(1, block) : a;
        const Word* c = operands > 2 ? registers + rows.operandAt(2, block) : a;
        const Word* d = operands > 3 ? registers + rows.operandAt(3, block) : a;
        Word* result = registers + rows.result + block;
        const auto vector = [&](std::uint32_t at) __attribute__((always_inline)) {
            return function(loadVector(a + at), loadVector(b + at), loadVector(c + at),
                            loadVector(d + at));
        };
        if constexpr (isShort || kVectorLanes == kBlockLanes) {
            Floats results[kBlockLanes / kVectorLanes];
#pragma GCC unroll 4
            for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes)
                results[at / kVectorLanes] = vector(at);
#pragma GCC unroll 4
            for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes)
                storeVector(result + at, results[at / kVectorLanes]);
        } else {
            // A probe has only the first quad.
            const std::uint32_t bits = running.bitsAt(block);
#pragma GCC unroll 1
            for (std::uint32_t at = 0; bits >> at != 0; at += kVectorLanes)
                storeVector(result + at, vector(at));
        }
    }
}

/// Unrolling these would gain little and add much to the download.
constexpr bool isLong(Op op) {
    return op == Op::RoundHalf || (op >= Op::Sin && op <= Op::Log2) ||
           (op >= Op::IntDivide && op <= Op::UintShiftRight) ||
           (op >= Op::FloatToInt && op <= Op::UnpackHalf);
}

}  // namespace FRAGSCOPE_WIDTH
}  // namespace fragscope
