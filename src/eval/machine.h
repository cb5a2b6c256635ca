#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "draw/inputs.h"
#include "eval/lanes.h"
#include "eval/sampler.h"

namespace fragscope::eval {

/// A site's value in every lane.
struct TileValue {
    const Word* registers = nullptr;
    const Bytecode* code = nullptr;
    const std::uint32_t* rows = nullptr;  // If null, they follow each other from `firstRow`.
    std::uint32_t firstRow = 0;
    std::uint32_t size = 0;

    [[nodiscard]] Word at(std::uint32_t scalar, std::uint32_t lane) const {
        const std::uint32_t row =
            rows != nullptr ? rows[scalar] : firstRow + scalar * code->rowWords;
        return registers[row < code->uniformWords ? row : row + lane];
    }
};

/// Hears what the bytecode's Watch asks for. `lanes` are those that are running and not discarded.
/// All running lanes are in the same calls, and in the same iteration of each loop.
class Observer {
public:
    virtual ~Observer() = default;
    /// A call begins, or a loop's first iteration.
    virtual void enter(SiteId /*site*/, const Lanes& /*lanes*/) {}
    virtual void nextIteration(const Lanes& /*lanes*/) {}
    virtual void leave() {}
    virtual void value(SiteId /*site*/, const TileValue& /*value*/, const Lanes& /*lanes*/) {}
    /// May overwrite the next scalar of the site's value in the first quad. Here `lanes` has the
    /// helpers too.
    virtual void adopt(SiteId /*site*/, std::span<Word, 4> /*quad*/, const Lanes& /*lanes*/) {}
    virtual void hazard(SiteId /*site*/, HazardKind /*kind*/, const Lanes& /*lanes*/) {}
    /// Only for a Trace. The value of the call comes next, unless it is omitted.
    virtual void read(Word /*sampler*/, const Footprint& /*footprint*/) {}
    virtual void ran(std::span<const SiteId> /*sites*/, const Lanes& /*lanes*/) {}
};

/// Runs bytecode on one tile after another.
class Machine {
public:
    Machine(std::shared_ptr<const Bytecode> code, const Inputs& inputs, Observer& observer);

    [[nodiscard]] const Bytecode& code() const { return *code_; }
    /// One scalar of an Input or an Output, for each lane. Null if the shader never uses it.
    [[nodiscard]] Word* row(const Variable& variable, std::uint32_t scalar);

    /// The Inputs too.
    void clearSlots();
    /// Helpers run only so that their neighbours have derivatives: nothing observes them.
    void start(const Lanes& lanes, const Lanes& helpers);
    /// Returns whether the tile is done. Takes what it uses from `fuel`.
    bool run(std::int64_t& fuel);

    /// Of the lanes that are neither helpers nor discarded.
    [[nodiscard]] const Lanes& running() const { return observed_; }
    [[nodiscard]] const Lanes& discarded() const { return discarded_; }
    [[nodiscard]] const Lanes& exhausted() const { return exhausted_; }
    [[nodiscard]] std::uint32_t operations(std::uint32_t lane) const { return operations_[lane]; }

private:
    struct alignas(kBlockBytes) Block {
        std::array<Word, kBlockLanes> lanes;
    };

    [[nodiscard]] Word operand(const Instruction& instruction, std::size_t index,
                               std::uint32_t lane) const {
        return registers_[instruction.rows.operandAt(index, lane)];
    }

    // machine.cpp
    std::uint32_t runControl(const Instruction& instruction, std::uint32_t next);
    void setRunning(const Lanes& lanes);
    void park(const Instruction& instruction);
    void settleCosts();
    void stopExhausted();

    // machine_memory.cpp
    void runData(const Instruction& instruction);
    [[nodiscard]] Lanes computingLanes() const;
    void gather(const Instruction& instruction);
    void differentiate(const Instruction& instruction);
    void followLead(const Instruction& instruction);
    [[nodiscard, gnu::abi_tag("deferred")]] PlaceChanges changesOfPlace(
        const Instruction& instruction, std::uint32_t lane) const;
    void readTexture(const Instruction& instruction);
    /// Takes the lanes that the kernel could read out of `unread`.
    void sampleByKernel(const Instruction& instruction, const Lookup& lookup, Lanes& unread);
    /// The block's lanes that an instruction which works lane by lane must compute.
    [[nodiscard]] std::uint32_t computingBitsAt(std::uint32_t block) const {
        return code_->readsIdleLanes ? wholeQuadsOf(running_.bitsAt(block))
                                     : running_.bitsAt(block);
    }
    [[nodiscard]] const Texture* textureAt(Word sampler) const;

    // machine_watch.cpp
    void runWatch(const Instruction& instruction);
    void checkHazards(const Instruction& instruction);

    std::shared_ptr<const Bytecode> code_;
    const KernelSet& kernels_ = kernels();
    Observer& observer_;
    std::vector<Word> table_;
    std::vector<Texture> textures_;
    std::vector<std::vector<ImageRead::Level>> levels_;  // By texture: as `kernelLevelsOf` gives.
    bool coarseDerivatives_;
    std::uint32_t operationBudget_;
    std::vector<Block> storage_;
    Word* registers_;

    std::uint32_t next_ = 0;
    std::vector<std::uint32_t> callers_;
    Running running_;
    std::uint32_t runningBlocks_ = 0;  // A bit for each of its blocks.
    Lanes observed_{};                 // Running, and neither a helper nor discarded.
    Lanes helpers_{};
    Lanes discarded_{};
    Lanes exhausted_{};
    std::vector<Lanes> parked_;  // By label.

    alignas(kBlockBytes) std::array<std::uint32_t, kMaxBlocks * kBlockLanes> operations_{};
    std::uint32_t unsettledCost_ = 0;   // Owed by every running lane.
    std::uint64_t mostOperations_ = 0;  // No lane that can still run has done more.
};

}  // namespace fragscope::eval
