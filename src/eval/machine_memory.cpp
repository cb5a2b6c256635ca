// The instructions that move values, or that look beyond their own lane.

#include <algorithm>
#include <cstring>
#include <utility>

#include "eval/machine.h"
#include "eval/sampler.h"
#include "ops/simd.h"

namespace fragscope::eval {
namespace {

/// Whether the lanes of a block that are in `bits` all hold `word`.
bool allHold(const Word* block, std::uint32_t bits, Word word) {
    std::uint32_t alike = 0;
#pragma GCC unroll 4
    for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes)
        alike |= bitsOf(asMask(asInts(loadVector(block + at)) == Ints(intOf(word)))) << at;
    return (bits & ~alike) == 0;
}

}  // namespace

Lanes Machine::computingLanes() const {
    return code_->readsIdleLanes ? joined(running_.lanes, quadMates(running_.lanes))
                                 : running_.lanes;
}

void Machine::runData(const Instruction& instruction) {
    Word* const result = registers_ + instruction.rows.result;
    switch (instruction.code) {
        case Code::Constant: std::fill_n(result, kBlockLanes, instruction.target); return;
        case Code::Uniform: std::fill_n(result, kBlockLanes, table_[instruction.target]); return;
        case Code::GatherTable:
        case Code::Gather: return gather(instruction);
        case Code::Scatter:
            return forEachLane(running_.lanes, [&](std::uint32_t lane) {
                registers_[instruction.target + operand(instruction, 0, lane) * code_->rowWords +
                           lane] = operand(instruction, 1, lane);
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
                                   without(running_.lanes, discarded_));
        case Code::Derivative:
        case Code::Divergent: return differentiate(instruction);
        case Code::Lead: return followLead(instruction);
        default: return readTexture(instruction);
    }
}

/// An index is mostly a loop's counter, and so the same in a whole block, which is then copied.
void Machine::gather(const Instruction& instruction) {
    const bool isOfTable = instruction.code == Code::GatherTable;
    const Word* const first = (isOfTable ? table_.data() : registers_) + instruction.target;
    const std::uint32_t stride = isOfTable ? 1 : code_->rowWords;
    for (const std::uint32_t block : running_.blocks()) {
        const Word* indices = registers_ + instruction.rows.operandAt(0, block);
        Word* result = registers_ + instruction.rows.result + block;
        std::uint32_t bits = computingBitsAt(block);
        if (const Word lead = indices[std::countr_zero(bits)]; allHold(indices, bits, lead)) {
            if (isOfTable)
                std::fill_n(result, kBlockLanes, first[lead]);
            else
                std::memcpy(result, first + lead * stride + block, kBlockBytes);
            continue;
        }
        for (; bits != 0; bits &= bits - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(bits));
            result[lane] = first[indices[lane] * stride + (isOfTable ? 0 : block + lane)];
        }
    }
}

/// Without both of its lanes a derivative is undefined. Zero keeps it the same in every run,
/// at less cost than kForLevel has.
void Machine::differentiate(const Instruction& instruction) {
    const bool forLevel = (instruction.detail & kForLevel) != 0;
    const Stencil stencil{(instruction.detail & ~kForLevel) != 0, coarseDerivatives_ || forLevel,
                          forLevel};
    if (instruction.code == Code::Derivative)
        return kernels_.difference(registers_, instruction.rows, running_, stencil);
    for (const std::uint32_t block : running_.blocks()) {
        const std::uint32_t lacking = ~stencil.lanesWithBoth(running_.bitsAt(block));
        for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes) {
            storeVector(registers_ + instruction.rows.result + block + at,
                        asFloats(maskOf(lacking >> at)));
        }
    }
}

void Machine::followLead(const Instruction& instruction) {
    for (const std::uint32_t block : running_.blocks()) {
        for (std::uint32_t quad = 0; quad < kBlockLanes; quad += 4) {
            const Word* values = registers_ + instruction.rows.operandAt(0, block) + quad;
            std::uint32_t bits = running_.bitsAt(block) >> quad & 15U;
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

void Machine::sampleByKernel(const Instruction& instruction, const Lookup& lookup, Lanes& unread) {
    if (instruction.code != Code::Sample || lookup.gather != Gather::None ||
        isTraced(code_->watch) || running_.blockCount == 0)
        return;
    const std::uint32_t first = running_.offsets[0];
    const Word sampler = operand(instruction, 0, first + std::countr_zero(running_.bitsAt(first)));
    if (sampler >= levels_.size() || levels_[sampler].empty()) return;
    for (const std::uint32_t block : running_.blocks()) {
        if (instruction.rows.varies[0] != 0 &&
            !allHold(registers_ + instruction.rows.operandAt(0, block), computingBitsAt(block),
                     sampler))
            return;
    }
    ImageRead read = imageReadOf(textures_[sampler], levels_[sampler], lookup);
    if (read.shape != ImageRead::Shape::Flat && (instruction.detail & kExtended) == 0) return;
    read.channels = instruction.channels;
    read.rowWords = code_->rowWords;
    kernels_.sample(registers_, instruction.rows, running_, read, unread);
}

void Machine::readTexture(const Instruction& instruction) {
    Lookup lookup;
    for (std::uint32_t axis = 0; axis < lookup.offset.size(); ++axis)
        lookup.offset[axis] = static_cast<int>(instruction.detail >> (8 * axis) & 0xFFU) - 8;
    lookup.gather = static_cast<Gather>(instruction.detail >> kGatherShift);
    const bool extended = (instruction.detail & kExtended) != 0;
    Lanes unread = computingLanes();
    sampleByKernel(instruction, lookup, unread);
    Footprint footprint;
    forEachLane(unread, [&](std::uint32_t lane) {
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
            isTraced(code_->watch) && contains(observed_, lane) ? &footprint : nullptr;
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
