#include "fusion/fusion.h"

#include "fusion/symbol.h"
#include "fusion/x86_writer.h"
#include "ops/formulas.h"

namespace fragscope::fusion {
namespace {

/// The processor overlaps one block's work with the next only while a kernel is short enough for it
/// to see both.
constexpr Value kLongestTape = 96;
/// The rest of a huge shader keeps its ordinary kernels.
constexpr std::size_t kMostKernels = 8192;

#define FRAGSCOPE_OP_FORMULA(name, operands, result) formula##name<FloatSymbol>,
constexpr std::array kFormulas{FRAGSCOPE_OPS(FRAGSCOPE_OP_FORMULA)};
#undef FRAGSCOPE_OP_FORMULA

/// Puts Operations on a tape, and follows their values from one row to another.
class Recording {
public:
    void add(const Operation& operation) {
        std::array<Term, 4> in;
        in.fill(read(operation.rows, 0));
        for (int at = 1; operation.op && at < operandCount(*operation.op); ++at)
            in[at] = read(operation.rows, at);
        const std::uint32_t row = operation.rows.result;
        Term result;
        if (operation.op) {
            result = kFormulas[static_cast<std::size_t>(*operation.op)](in[0], in[1], in[2], in[3]);
        } else {
            const Term running{&tape_, tape_.compute({Step::RunningMask})};
            result = select(running, in[0], read({.operands = {row}, .varies = {-1}}, 0));
        }
        contents_[row] = result.word;
        writes_.emplace_back(tape_.append({Step::Write, {result.word}, row}), operation.lastReader);
    }

    /// By Value: whether it is needed, if the kernel ends before the Operation `end`.
    [[nodiscard]] std::vector<bool> neededUpTo(std::size_t end) const {
        std::vector<bool> needed(tape_.size());
        for (const auto& [write, lastReader] : writes_) needed[write] = lastReader >= end;
        for (Value value = tape_.size(); value-- > 0;) {
            for (std::size_t at = 0; needed[value] && at < operandCountOf(tape_[value].step); ++at)
                needed[tape_[value].operands[at]] = true;
        }
        return needed;
    }

    [[nodiscard]] const Tape& tape() const { return tape_; }

private:
    Term read(const Rows& rows, std::size_t index) {
        const std::uint32_t row = rows.operands[index];
        const auto [known, isNew] = contents_.try_emplace(row);
        if (isNew)
            known->second =
                tape_.append({rows.varies[index] != 0 ? Step::Read : Step::ReadUniform, {}, row});
        return {&tape_, known->second};
    }

    Tape tape_;
    std::map<std::uint32_t, Value> contents_;            // By row.
    std::vector<std::pair<Value, std::size_t>> writes_;  // Each with its `lastReader`.
};

bool canFuse(Op op) {
    static const auto kFusable = [] {
        std::array<bool, kOpCount> fusable{};
        for (std::size_t index = 0; index < kOpCount; ++index) {
            Recording trial;
            trial.add({static_cast<Op>(index), {}});
            fusable[index] = !trial.tape().needsEachLane;
        }
        return fusable;
    }();
    return kFusable[static_cast<std::size_t>(op)];
}

}  // namespace

FusedCode fuse(std::span<const std::optional<Operation>> operations, const KernelSet& kernels) {
    if (kernels.vectorLanes < 8) return {};
    const auto isFusable = [&](std::size_t at) {
        return at < operations.size() && operations[at] &&
               (!operations[at]->op || canFuse(*operations[at]->op));
    };
    FusedCode code;
    std::vector<KernelPlan> plans;
    for (std::size_t first = 0; first < operations.size() && plans.size() < kMostKernels;) {
        Recording recording;
        std::size_t end = first;
        while (isFusable(end) && recording.tape().size() < kLongestTape)
            recording.add(*operations[end++]);
        if (end > first + 1) {
            code.kernels.push_back({first, end - first});
            plans.push_back(planKernel(recording.tape(), recording.neededUpTo(end),
                                       vectorRegisterCount(kernels.vectorLanes)));
        }
        first = std::max(end, first + 1);
    }
    code.memory = writeX86(plans, kernels.vectorLanes, code.kernels);
    return code.memory ? code : FusedCode();
}

}  // namespace fragscope::fusion
