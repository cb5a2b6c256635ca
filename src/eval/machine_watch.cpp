// The instructions that report to the Observer.

#include <algorithm>
#include <cmath>
#include <limits>

#include "eval/machine.h"
#include "ops/simd.h"

namespace fragscope::eval {
namespace {

/// For one block, as bits.
struct OddLanes {
    std::uint32_t notANumber = 0;
    std::uint32_t notFinite = 0;
};

/// One bit for each lane of a block that holds a true boolean.
std::uint32_t trueLanesOfBlock(const Word* block) {
    std::uint32_t bits = 0;
    for (std::uint32_t at = 0; at < kBlockLanes; at += kVectorLanes)
        bits |= trueLanes(loadVector(block + at)) << at;
    return bits;
}

}  // namespace

void Machine::runWatch(const Instruction& instruction) {
    switch (instruction.code) {
        case Code::Enter: return observer_.enter(instruction.target, observed_);
        case Code::Check: return checkHazards(instruction);
        default: {
            const std::uint32_t* rows = instruction.code == Code::Observe
                                            ? code_->lists.data() + instruction.listStart
                                            : nullptr;
            observer_.value(
                instruction.target,
                {registers_, code_.get(), rows, instruction.detail, instruction.listSize},
                observed_);
        }
    }
}

void Machine::checkHazards(const Instruction& instruction) {
    const HazardCheck& check = code_->checks[instruction.detail];
    const auto rows = std::span(code_->lists).subspan(instruction.listStart, instruction.listSize);
    const auto floatRows = rows.subspan(check.kinds.size());
    const auto isOdd = [&](std::uint32_t row) {
        return row < code_->uniformWords ? !std::isfinite(floatOf(registers_[row]))
                                         : kernels_.hasOdd(registers_ + row, running_);
    };
    if (std::ranges::none_of(rows.first(check.kinds.size() + check.resultCount), isOdd)) return;
    for (const std::uint32_t block : running_.blocks()) {
        std::uint32_t unreported = observed_[block / kBlockLanes];
        const auto blockOf = [&](std::uint32_t row) {
            return registers_ + row + (row < code_->uniformWords ? 0 : block);
        };
        const auto report = [&](HazardKind kind, std::uint32_t bits) {
            if ((bits & unreported) == 0) return;
            Lanes lanes{};
            lanes[block / kBlockLanes] = static_cast<std::uint16_t>(bits & unreported);
            unreported &= ~bits;
            observer_.hazard(instruction.target, kind, lanes);
        };
        const auto oddLanesOf = [&](std::span<const std::uint32_t> floats) {
            OddLanes odd;
            for (std::uint32_t at = 0; unreported >> at != 0; at += 4) {
                for (const std::uint32_t row : floats) {
                    const Floats size = xsimd::abs(loadVector(blockOf(row) + at));
                    odd.notANumber |= trueLanes(asFloats(xsimd::isnan(size))) << at;
                    odd.notFinite |= trueLanes(asFloats(
                                         !(size < Floats(std::numeric_limits<float>::infinity()))))
                                     << at;
                }
            }
            return odd;
        };

        std::size_t next = 0;
        for (; next < check.kinds.size() && check.kinds[next] < HazardKind::NotANumber; ++next) {
            report(check.kinds[next], trueLanesOfBlock(blockOf(rows[next])));
        }
        if (const OddLanes result = oddLanesOf(floatRows.first(check.resultCount));
            (result.notFinite & unreported) != 0) {
            const OddLanes given = oddLanesOf(floatRows.subspan(check.resultCount));
            report(HazardKind::NotANumber, result.notANumber & ~given.notANumber);
            report(HazardKind::Infinity, result.notFinite & ~given.notFinite);
        }
        for (; next < check.kinds.size(); ++next)
            report(check.kinds[next], trueLanesOfBlock(blockOf(rows[next])));
    }
}

}  // namespace fragscope::eval
