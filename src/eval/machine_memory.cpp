// The instructions that move values, or that look beyond their own lane.

#include <algorithm>
#include <utility>

#include "eval/lane_masks.h"
#include "eval/machine.h"
#include "eval/sampler.h"

namespace fragscope::eval {
namespace {

/// For each lane of a quad, the two lanes whose difference is its derivative.
struct Stencil {
    std::array<std::uint8_t, 4> from;
    std::uint8_t step;
};

constexpr Stencil kStencils[2][2] = {
    {{{0, 0, 2, 2}, 1}, {{0, 1, 0, 1}, 2}},  // Fine: along x, along y.
    {{{0, 0, 0, 0}, 1}, {{0, 0, 0, 0}, 2}},  // Coarse.
};

}  // namespace

Lanes Machine::computingLanes() const {
    return code_->readsIdleLanes ? joined(running_, quadMates(running_)) : running_;
}

void Machine::runData(const Instruction& instruction) {
    Word* const result = registers_ + instruction.rows.result;
    const auto slotIn = [&](std::uint32_t lane) -> Word& {
        return registers_[instruction.target + operand(instruction, 0, lane) * code_->rowWords +
                          lane];
    };
    switch (instruction.code) {
        case Code::Store: return store(instruction);
        case Code::Constant: std::fill_n(result, kBlockLanes, instruction.target); return;
        case Code::Uniform: std::fill_n(result, kBlockLanes, table_[instruction.target]); return;
        case Code::GatherTable:
            return forEachLane(computingLanes(), [&](std::uint32_t lane) {
                result[lane] = table_[instruction.target + operand(instruction, 0, lane)];
            });
        case Code::Gather:
            return forEachLane(computingLanes(),
                               [&](std::uint32_t lane) { result[lane] = slotIn(lane); });
        case Code::Scatter:
            return forEachLane(running_, [&](std::uint32_t lane) {
                slotIn(lane) = operand(instruction, 1, lane);
            });
        case Code::TextureSize:
            return forEachLane(computingLanes(), [&](std::uint32_t lane) {
                result[lane] =
                    wordOf(levelSize(textureAt(operand(instruction, 0, lane)),
                                     intOf(operand(instruction, 1, lane)))[instruction.detail]);
            });
        case Code::Extend:
            return forEachLane(computingLanes(), [&](std::uint32_t lane) {
                for (std::uint32_t at = 0; at < 2; ++at) {
                    registers_[instruction.target + at * code_->rowWords + lane] =
                        operand(instruction, at, lane);
                }
            });
        case Code::Adopt:
            for (std::uint32_t lane = 0; lane < 4; ++lane)
                result[lane] = operand(instruction, 0, lane);
            return observer_.adopt(instruction.target, std::span<Word, 4>(result, 4),
                                   without(running_, discarded_));
        case Code::Derivative:
        case Code::Divergent: return differentiate(instruction);
        case Code::Lead: return followLead(instruction);
        default: return readTexture(instruction);
    }
}

void Machine::store(const Instruction& instruction) {
    for (const std::uint32_t block : runningBlocks()) {
        const Word* from = registers_ + instruction.rows.operandAt(0, block);
        Word* to = registers_ + instruction.target + block;
        const std::uint32_t bits = running_[block / kBlockLanes];
        if (bits == UINT16_MAX) {
#pragma GCC unroll 4
            for (std::uint32_t at = 0; at < kBlockLanes; at += 4)
                storeQuad(to + at, loadQuad(from + at));
            continue;
        }
#pragma GCC unroll 4
        for (std::uint32_t at = 0; at < kBlockLanes; at += 4) {
            const Floats old = loadQuad(to + at);
            storeQuad(to + at, old ^ ((old ^ loadQuad(from + at)) & quadMask(bits >> at)));
        }
    }
}

/// Without both of its lanes a derivative is undefined. Zero keeps it the same in every run,
/// at less cost than kForLevel has.
void Machine::differentiate(const Instruction& instruction) {
    const bool forLevel = (instruction.detail & kForLevel) != 0;
    const Stencil& stencil =
        kStencils[coarseDerivatives_ || forLevel ? 1 : 0][instruction.detail & ~kForLevel];
    for (const std::uint32_t block : runningBlocks()) {
        for (std::uint32_t quad = 0; quad < kBlockLanes; quad += 4) {
            const std::uint32_t bits = running_[block / kBlockLanes] >> quad;
            const Word* values = registers_ + instruction.rows.operandAt(0, block) + quad;
            std::array<Word, 4> results{};
            for (std::uint32_t lane = 0; lane < 4; ++lane) {
                const std::uint32_t low = stencil.from[lane];
                const std::uint32_t high = low + stencil.step;
                const bool hasBoth = (bits >> low & bits >> high & 1U) != 0;
                if (instruction.code == Code::Divergent)
                    results[lane] = wordOf(!hasBoth);
                else if (hasBoth || forLevel)
                    results[lane] = wordOf(floatOf(values[high]) - floatOf(values[low]));
            }
            std::ranges::copy(results, registers_ + instruction.rows.result + block + quad);
        }
    }
}

void Machine::followLead(const Instruction& instruction) {
    for (const std::uint32_t block : runningBlocks()) {
        for (std::uint32_t quad = 0; quad < kBlockLanes; quad += 4) {
            const Word* values = registers_ + instruction.rows.operandAt(0, block) + quad;
            std::uint32_t bits = running_[block / kBlockLanes] >> quad & 15U;
            if (bits == 0) continue;
            const Word first = values[std::countr_zero(bits)];
            Word lead = first;
            for (; instruction.detail != 0 && bits != 0 && lead == first; bits &= bits - 1)
                lead = values[std::countr_zero(bits)];
            std::fill_n(registers_ + instruction.rows.result + block + quad, 4, lead);
        }
    }
}

const Texture* Machine::textureAt(Word sampler) const {
    return sampler < textures_.size() && textures_[sampler].image ? &textures_[sampler] : nullptr;
}

[[gnu::noinline]] PlaceChanges Machine::changesOfPlace(const Instruction& instruction,
                                                       std::uint32_t lane) const {
    const auto change = [&](std::uint32_t coordinate, std::uint32_t step) {
        const std::uint32_t first = lane & ~3U;
        return floatOf(operand(instruction, coordinate, first + step)) -
               floatOf(operand(instruction, coordinate, first));
    };
    return {{{change(1, 1), change(2, 1)}, {change(1, 2), change(2, 2)}}};
}

void Machine::readTexture(const Instruction& instruction) {
    Lookup lookup;
    for (std::uint32_t axis = 0; axis < lookup.offset.size(); ++axis)
        lookup.offset[axis] = static_cast<int>(instruction.detail >> (8 * axis) & 0xFFU) - 8;
    lookup.gather = static_cast<Gather>(instruction.detail >> kGatherShift);
    Footprint footprint;
    const bool extended = (instruction.detail & kExtended) != 0;
    forEachLane(computingLanes(), [&](std::uint32_t lane) {
        Word* slots = registers_ + instruction.target + lane;
        const Word sampler = operand(instruction, 0, lane);
        const Word x = operand(instruction, 1, lane);
        const Word y = operand(instruction, 2, lane);
        const Word level = operand(instruction, 3, lane);
        const Word z = extended ? slots[0] : 0;
        if (extended) lookup.reference = floatOf(slots[code_->rowWords]);
        lookup.at = {floatOf(x), floatOf(y), floatOf(z)};
        lookup.level = floatOf(level);
        Footprint* noted =
            code_->watch == Watch::Everything && contains(observed_, lane) ? &footprint : nullptr;
        const Texture* texture = textureAt(sampler);
        const bool isStretched = texture && texture->sampling.fine.anisotropy > 1 &&
                                 (instruction.detail & kAcrossQuad) != 0;
        const Texel texel =
            instruction.code == Code::Fetch
                ? fetchTexel(texture, {intOf(x), intOf(y), intOf(z)}, intOf(level), noted)
            : isStretched
                ? sampleAnisotropically(*texture, lookup, changesOfPlace(instruction, lane), noted)
                : sampleTexture(texture, lookup, noted);
        if (noted != nullptr) observer_.read(sampler, std::exchange(footprint, {}));
        for (std::uint32_t channel = 0; channel < 4; ++channel) {
            slots[channel * code_->rowWords] = wordOf(texel[channel]);
        }
    });
}

}  // namespace fragscope::eval
