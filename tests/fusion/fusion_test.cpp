#include "fusion/fusion.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <utility>

#include "support/same_bits.h"

namespace fragscope::fusion {
namespace {

constexpr std::uint32_t kBlocks = 3;
constexpr std::uint32_t kRowWords = kBlocks * kBlockLanes;
constexpr std::uint32_t kUniformRows = 4;
/// More than any processor has registers.
constexpr std::uint32_t kRows = 60;

struct alignas(kBlockBytes) Registers : std::array<Word, kRows * kRowWords> {};

using Operations = std::vector<std::optional<Operation>>;

Word anyNumber(std::mt19937& random) {
    constexpr float kEdges[] = {0.0F, -0.0F,  0.5F,     -2.5F,     8192.5F,
                                3e9F, 1e-40F, INFINITY, -INFINITY, NAN};
    if (random() % 4 == 0) return wordOf(kEdges[random() % std::size(kEdges)]);
    return wordOf(
        std::ldexp(static_cast<float>(intOf(random())), static_cast<int>(random() % 36) - 45));
}

Registers anyRegisters(std::mt19937& random) {
    Registers registers;
    for (std::uint32_t at = 0; at < registers.size(); ++at) {
        const bool repeats = at < kUniformRows * kRowWords && at % kRowWords != 0;
        registers[at] = repeats ? registers[at - 1] : anyNumber(random);
    }
    return registers;
}

Operation anyOperation(std::optional<Op> op, std::mt19937& random) {
    Operation operation{
        op,
        {static_cast<std::uint32_t>(kUniformRows + random() % (kRows - kUniformRows)) * kRowWords}};
    for (std::size_t at = 0; at < 4; ++at) {
        const auto row = static_cast<std::uint32_t>(random() % kRows);
        operation.rows.operands[at] = row * kRowWords;
        operation.rows.varies[at] = row < kUniformRows ? 0 : -1;
    }
    return operation;
}

/// Of the three blocks, one is whole, one is idle, and the last has some lanes.
Running someRunning(std::mt19937& random) {
    return {{UINT16_MAX, 0, static_cast<std::uint16_t>(random() % 2 == 0 ? 0x0400 : random() | 1U)},
            2,
            {0, 2 * kBlockLanes}};
}

/// Returns how many of the operations were fused. The rows in `unread` may end up with anything.
std::size_t expectSameAsKernels(const Operations& operations, const KernelSet& set,
                                std::mt19937& random,
                                const std::vector<bool>& unread = std::vector<bool>(kRows)) {
    const Running running = someRunning(random);
    Registers plain = anyRegisters(random);
    Registers fused = plain;
    const KernelSet& basic = *availableKernels()[0];
    const auto run = [&](std::size_t at, Registers& registers) {
        const auto& [op, rows, unused] = *operations[at];
        (op ? basic.ops[static_cast<std::size_t>(*op)] : basic.store)(registers.data(), rows,
                                                                      running);
    };
    for (std::size_t at = 0; at < operations.size(); ++at) run(at, plain);

    const FusedCode code = fuse(operations, set);
    std::size_t next = 0;
    std::size_t count = 0;
    for (const Fused& each : code.kernels) {
        while (next < each.first) run(next++, fused);
        each.kernel(fused.data(), {}, running);
        next += each.count;
        count += each.count;
    }
    while (next < operations.size()) run(next++, fused);

    for (std::uint32_t at = 0; at < plain.size(); ++at) {
        const std::uint32_t lane = at % kRowWords;
        const std::uint32_t bits = running.bitsAt(lane);
        const bool counts = bits == 0 || (bits >> lane % kBlockLanes & 1U) != 0;
        if (!counts || unread[at / kRowWords] || sameBits(floatOf(plain[at]), floatOf(fused[at])))
            continue;
        ADD_FAILURE() << set.name << ": row " << at / kRowWords << ", lane " << lane << " has "
                      << floatOf(fused[at]) << " for " << floatOf(plain[at]);
        break;
    }
    return count;
}

std::vector<const KernelSet*> wideKernels() {
    std::vector<const KernelSet*> sets = availableKernels();
    sets.erase(sets.begin());
    return sets;
}

TEST(Fusion, EachOperationGivesItsKernelsBits) {
    if (wideKernels().empty()) GTEST_SKIP() << "this processor has no AVX2";
    std::mt19937 random(1);
    for (const KernelSet* set : wideKernels()) {
        std::size_t unfused = 0;
        for (std::size_t index = 0; index < kOpCount; ++index) {
            SCOPED_TRACE(index);
            std::size_t count = 0;
            for (int round = 0; round < 30; ++round) {
                count += expectSameAsKernels(
                    {anyOperation(static_cast<Op>(index), random), anyOperation(Op::Copy, random)},
                    *set, random);
            }
            unfused += count == 0 ? 1 : 0;
        }
        EXPECT_EQ(unfused, 4U) << "only the two divisions and the two packings go lane by lane";
    }
}

TEST(Fusion, LongRunsThatReuseRowsGiveTheKernelsBits) {
    if (wideKernels().empty()) GTEST_SKIP() << "this processor has no AVX2";
    // None of these tells one NaN from another.
    constexpr Op kOps[] = {Op::Copy, Op::Add,           Op::Subtract, Op::Min,
                           Op::Max,  Op::Sin,           Op::Cos,      Op::Floor,
                           Op::Mix,  Op::SumOfProducts, Op::Length3,  Op::Less};
    std::mt19937 random(2);
    for (int round = 0; round < 200; ++round) {
        Operations operations;
        while (operations.size() < 120) {
            const std::size_t pick = random() % (round % 2 == 0 ? 5 : std::size(kOps));
            operations.push_back(
                anyOperation(random() % 6 == 0 ? std::nullopt : std::optional(kOps[pick]), random));
        }
        // A store reads its own row too. What is last written to every other row is then never
        // read.
        std::vector<bool> unread(kRows);
        std::vector<std::size_t> readers(kRows, SIZE_MAX);
        for (std::uint32_t row = kUniformRows; row < kRows; row += 2) {
            unread[row] = true;
            readers[row] = 0;
        }
        for (std::size_t at = operations.size(); at-- > 0;) {
            Operation& each = *operations[at];
            std::size_t& reader = readers[each.rows.result / kRowWords];
            if (each.op)
                each.lastReader = std::exchange(reader, 0);
            else
                reader = std::max(reader, at);
            for (const std::uint32_t operand : each.rows.operands)
                readers[operand / kRowWords] = std::max(readers[operand / kRowWords], at);
        }
        for (const KernelSet* set : wideKernels())
            EXPECT_GE(expectSameAsKernels(operations, *set, random, unread), 119U) << round;
    }
}

TEST(Fusion, WritesNothingForNarrowVectors) {
    std::mt19937 random(3);
    const Operations two{anyOperation(Op::Add, random), anyOperation(Op::Add, random)};
    EXPECT_TRUE(fuse(two, *availableKernels()[0]).kernels.empty());
}

}  // namespace
}  // namespace fragscope::fusion
