#pragma once

// What a fused kernel does to one vector of lanes, as a list of the processor's own operations.

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "ops/word.h"

namespace fragscope::fusion {

enum class Step : std::uint8_t {
    // These have no operand. Their `detail` is the bits, or the row.
    Constant,
    ReadUniform,
    Read,
    RunningMask,
    // These have one. Write's `detail` is the row.
    Write,
    SquareRoot,
    RoundEven,
    RoundDown,
    IntToFloat,
    Truncate,
    SmallAngles,
    // These have two.
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    And,
    AndNot,  // The second, less the bits of the first.
    Or,
    Xor,
    Less,
    LessEqual,
    Equal,
    Unordered,
    IntAdd,
    IntSubtract,
    IntMultiply,
    IntEqual,
    IntGreater,
    ShiftLeft,
    ShiftRight,
    SignedShiftRight,
    // This has three, and the first is all ones or all zeros in each lane.
    Select,
};

constexpr std::size_t operandCountOf(Step step) {
    return step < Step::Write ? 0 : step < Step::Add ? 1 : step < Step::Select ? 2 : 3;
}

/// An index in the Tape.
using Value = std::uint32_t;

struct Entry {
    Step step = Step::Constant;
    std::array<Value, 3> operands{};
    Word detail = 0;

    auto operator<=>(const Entry&) const = default;
};

class Tape {
public:
    /// What is on the tape already is not computed again, so a sine and a cosine share their work.
    Value compute(const Entry& entry) {
        const auto [known, isNew] = computed_.try_emplace(entry, size());
        if (isNew) entries_.push_back(entry);
        return known->second;
    }
    /// For what depends on when it is done.
    Value append(const Entry& entry) {
        entries_.push_back(entry);
        return size() - 1;
    }

    [[nodiscard]] Value size() const { return static_cast<Value>(entries_.size()); }
    [[nodiscard]] const Entry& operator[](Value value) const { return entries_[value]; }

    bool needsEachLane = false;  // A formula has asked for what no Step does.

private:
    std::vector<Entry> entries_;
    std::map<Entry, Value> computed_;
};

}  // namespace fragscope::fusion
