#pragma once

#include "fusion/tape.h"

namespace fragscope::fusion {

/// Where a vector is.
struct Spot {
    enum Kind : std::uint8_t { None, Register, Constant, UniformRow, Row, Stack };

    Kind kind = None;
    Word index = 0;  // The register, the bits, the row, or the place on the stack.

    bool operator==(const Spot&) const = default;
};

/// A Step with its registers. Write is any move, to or from one. The others have registers for
/// their result and for every operand but the last, which may be anywhere.
struct Placed {
    Step step = Step::Write;
    Spot result;
    /// SmallAngles has one, in a register, and then two registers that it may overwrite. The result
    /// of that, or of Select, is in none of them.
    std::array<Spot, 3> operands{};
};

struct KernelPlan {
    std::vector<Placed> steps;
    std::uint32_t stackVectors = 0;
};

/// Gives registers to the values that are `needed`. When there are too few, the value that waits
/// longest for its next use gives way, which is Belady's rule.
[[nodiscard]] KernelPlan planKernel(const Tape& tape, const std::vector<bool>& needed,
                                    std::uint32_t registerCount);

}  // namespace fragscope::fusion
