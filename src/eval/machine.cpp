#include "eval/machine.h"

#include <algorithm>
#include <utility>
#include "ops/simd.h"

namespace fragscope::eval {
namespace {

constexpr std::uint32_t kFinished = UINT32_MAX;
/// Counts are 32 bits, and pass the budget by a little before they are checked.
constexpr std::uint32_t kLargestBudget = 4'000'000'000;

/// A bit for each block that has some of them.
std::uint32_t blocksOf(const Lanes& lanes) {
    using Eight = xsimd::make_sized_batch_t<std::uint16_t, 8>;
    std::uint32_t empty = 0;
#pragma GCC unroll 4
    for (std::uint32_t at = 0; at < kMaxBlocks; at += Eight::size)
        empty |= static_cast<std::uint32_t>((Eight::load_unaligned(&lanes[at]) == Eight(0)).mask())
                 << at;
    return ~empty;
}

}  // namespace

[[gnu::cold]] Machine::Machine(std::shared_ptr<const Bytecode> code, const Inputs& inputs,
                               Observer& observer)
    : code_(std::move(code)),
      observer_(observer),
      table_(inputs.uniforms),
      textures_(inputs.textures),
      coarseDerivatives_(inputs.driver.coarseDerivatives),
      operationBudget_(std::min(inputs.operationBudget, kLargestBudget)),
      storage_(code_->registerWords / kBlockLanes + 1),
      registers_(reinterpret_cast<Word*>(storage_.data())),
      parked_(code_->labelCount) {
    table_.insert(table_.end(), code_->constantTable.begin(), code_->constantTable.end());
    for (const Texture& texture : textures_) levels_.push_back(kernelLevelsOf(texture));
    setRunning({UINT16_MAX});
    std::int64_t fuel = INT64_MAX;
    run(fuel);  // The prologue.
}

Word* Machine::row(const Variable& variable, std::uint32_t scalar) {
    const std::uint32_t first = code_->variableRows[variable.id];
    return first == kNoRow ? nullptr : registers_ + first + scalar * code_->rowWords;
}

void Machine::clearSlots() {
    std::fill_n(registers_ + code_->uniformWords, code_->slotRows * code_->rowWords, 0);
}

void Machine::start(const Lanes& lanes, const Lanes& helpers) {
    next_ = code_->entry;
    helpers_ = helpers;
    discarded_ = exhausted_ = {};
    std::fill_n(operations_.begin(), code_->blockCount * kBlockLanes, 0);
    mostOperations_ = unsettledCost_ = 0;
    setRunning(joined(lanes, helpers));
}

bool Machine::run(std::int64_t& fuel) {
    const Instruction* const instructions = code_->instructions.data();
    while (next_ != kFinished) {
        if (fuel <= 0) return false;
        const Instruction* instruction = instructions + next_;
        for (; !endsStretch(instruction->code); instruction += instruction->length) {
            if (instruction->kernel != nullptr)
                instruction->kernel(registers_, instruction->rows, running_);
            else if (instruction->code < Code::Enter)
                runData(*instruction);
            else
                runWatch(*instruction);
        }
        const auto after = static_cast<std::uint32_t>(instruction - instructions) + 1;
        fuel -= static_cast<std::int64_t>((after - next_) * (running_.blockCount + 1));
        next_ = runControl(*instruction, after);
    }
    return true;
}

std::uint32_t Machine::runControl(const Instruction& instruction, std::uint32_t next) {
    unsettledCost_ += instruction.cost;
    mostOperations_ += instruction.cost;
    if (instruction.listSize > 0)
        observer_.ran(std::span(code_->lists).subspan(instruction.listStart, instruction.listSize),
                      observed_);
    switch (instruction.code) {
        case Code::Park: park(instruction); break;
        case Code::Resume:
            if (Lanes& waiting = parked_[instruction.target]; !isEmpty(waiting))
                setRunning(joined(running_.lanes, std::exchange(waiting, {})));
            if (instruction.detail != 0) observer_.leave();
            break;
        case Code::Discard:
            settleCosts();
            discarded_ = joined(discarded_, running_.lanes);
            setRunning(instruction.detail != 0 ? running_.lanes : Lanes{});
            break;
        case Code::LoopBack:
            // A discarded lane that ran on might never leave the loop.
            if (!isEmpty(discarded_)) setRunning(without(running_.lanes, discarded_));
            stopExhausted();
            if (watchesFrames(code_->watch)) observer_.nextIteration(observed_);
            next = instruction.target;
            break;
        case Code::Call:
            stopExhausted();
            if (running_.blockCount == 0) break;
            callers_.push_back(next - 1);
            return instruction.target;
        case Code::Return: {
            if (callers_.empty()) {
                stopExhausted();
                setRunning({});
                return kFinished;
            }
            const std::uint32_t caller = callers_.back();
            callers_.pop_back();
            return running_.blockCount > 0 ? caller + 1 : code_->instructions[caller].idleJump;
        }
        default: break;
    }
    return running_.blockCount > 0 ? next : instruction.idleJump;
}

void Machine::setRunning(const Lanes& lanes) {
    settleCosts();
    running_.lanes = lanes;
    observed_ = without(without(lanes, helpers_), discarded_);
    const std::uint32_t blocks = blocksOf(lanes);
    if (std::exchange(runningBlocks_, blocks) == blocks) return;
    std::uint32_t count = 0;
    for (std::uint32_t left = blocks; left != 0; left &= left - 1)
        running_.offsets[count++] = std::countr_zero(left) * kBlockLanes;
    running_.blockCount = count;
}

void Machine::park(const Instruction& instruction) {
    Lanes leaving = running_.lanes;
    if (instruction.detail != kParkAll &&
        !kernels_.findTrue(registers_, instruction.rows, running_,
                           instruction.detail == kParkIfTrue, leaving))
        return;
    parked_[instruction.target] = joined(parked_[instruction.target], leaving);
    setRunning(without(running_.lanes, leaving));
}

/// Costs reach the lanes only when the set of running lanes changes, which is seldom.
void Machine::settleCosts() {
    if (unsettledCost_ == 0) return;
    kernels_.charge(operations_.data(), running_, discarded_, std::exchange(unsettledCost_, 0));
}

void Machine::stopExhausted() {
    if (mostOperations_ <= operationBudget_) return;
    settleCosts();
    mostOperations_ = 0;
    for (std::uint32_t lane = 0; lane < code_->blockCount * kBlockLanes; ++lane) {
        if (operations_[lane] > operationBudget_)
            insert(exhausted_, lane);
        else
            mostOperations_ = std::max<std::uint64_t>(mostOperations_, operations_[lane]);
    }
    // Discarded lanes are not charged, but what they run must end too.
    setRunning(without(running_.lanes, joined(exhausted_, discarded_)));
}

}  // namespace fragscope::eval
