#include "fusion/kernel_plan.h"

#include <span>

namespace fragscope::fusion {
namespace {

constexpr Value kNever = UINT32_MAX;

std::span<const Value> operandsOf(const Entry& entry) {
    return std::span(entry.operands).first(operandCountOf(entry.step));
}

class Planner {
public:
    Planner(const Tape& tape, const std::vector<bool>& needed, std::uint32_t registerCount)
        : tape_(tape), needed_(needed), values_(tape.size()), held_(registerCount, kNever) {
        for (Value user = tape.size(); user-- > 0;) {
            if (!needed[user]) continue;
            for (const Value operand : operandsOf(tape[user]))
                values_[operand].uses.push_back(user);
        }
    }

    KernelPlan run() && {
        for (Value value = 0; value < tape_.size(); ++value) {
            if (!needed_[value]) continue;
            busy_ = 0;
            const Entry& entry = tape_[value];
            switch (entry.step) {
                case Step::Constant: values_[value].home = {Spot::Constant, entry.detail}; break;
                case Step::ReadUniform:
                    values_[value].home = {Spot::UniformRow, entry.detail};
                    break;
                case Step::Read: values_[value].home = {Spot::Row, entry.detail}; break;
                case Step::Write: write(entry); break;
                default: compute(value, entry);
            }
        }
        return std::move(plan_);
    }

private:
    struct State {
        Spot home{};                // A copy in memory, if there is one.
        Spot place{};               // Its register, if it has one.
        std::vector<Value> uses{};  // Those to come, with the next one last.
    };

    [[nodiscard]] Value nextUseOf(Word index) const {
        return held_[index] == kNever || values_[held_[index]].uses.empty()
                   ? kNever
                   : values_[held_[index]].uses.back();
    }

    void move(Spot to, Spot from) { plan_.steps.push_back({Step::Write, to, {from}}); }

    Spot takeRegister() {
        Word best = kNever;
        for (Word index = 0; index < held_.size(); ++index) {
            if ((busy_ >> index & 1U) == 0 &&
                (best == kNever || nextUseOf(index) > nextUseOf(best)))
                best = index;
        }
        if (held_[best] != kNever) {
            State& old = values_[held_[best]];
            if (!old.uses.empty() && old.home.kind == Spot::None)
                move(old.home = {Spot::Stack, plan_.stackVectors++}, old.place);
            old.place = {};
            held_[best] = kNever;
        }
        busy_ |= 1U << best;
        return {Spot::Register, best};
    }

    void hold(Value value, Spot place) {
        values_[value].place = place;
        held_[place.index] = value;
    }

    Spot inRegister(Value value) {
        State& state = values_[value];
        if (state.place.kind == Spot::None) {
            hold(value, takeRegister());
            move(state.place, state.home);
        }
        busy_ |= 1U << state.place.index;
        return state.place;
    }

    void write(const Entry& entry) {
        const Spot row{Spot::Row, entry.detail};
        State& written = values_[entry.operands[0]];
        for (Value value = 0; value < values_.size(); ++value) {
            if (values_[value].home != row) continue;
            if (!values_[value].uses.empty()) inRegister(value);
            values_[value].home = {};
        }
        move(row, inRegister(entry.operands[0]));
        written.uses.pop_back();
        if (written.home.kind == Spot::None) written.home = row;
    }

    void compute(Value value, const Entry& entry) {
        const std::span<const Value> operands = operandsOf(entry);
        const bool isSmallAngles = entry.step == Step::SmallAngles;
        Placed placed{entry.step};
        for (std::size_t at = 0; at < operands.size(); ++at) {
            const State& state = values_[operands[at]];
            const bool staysInMemory = at + 1 == operands.size() && !isSmallAngles &&
                                       state.place.kind == Spot::None &&
                                       (state.uses.size() == 1 || state.home.kind != Spot::Row);
            placed.operands[at] = staysInMemory ? state.home : inRegister(operands[at]);
        }
        for (const Value operand : operands) values_[operand].uses.pop_back();
        if (isSmallAngles) {
            placed.operands[1] = takeRegister();
            placed.operands[2] = takeRegister();
        } else if (entry.step != Step::Select) {
            busy_ = 0;
        }
        placed.result = takeRegister();
        hold(value, placed.result);
        plan_.steps.push_back(placed);
    }

    const Tape& tape_;
    const std::vector<bool>& needed_;
    std::vector<State> values_;
    std::vector<Value> held_;  // By register.
    std::uint32_t busy_ = 0;   // A bit for each register that the step in hand needs.
    KernelPlan plan_;
};

}  // namespace

KernelPlan planKernel(const Tape& tape, const std::vector<bool>& needed,
                      std::uint32_t registerCount) {
    return Planner(tape, needed, registerCount).run();
}

}  // namespace fragscope::fusion
