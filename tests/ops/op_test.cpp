#include "ops/op.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include "ops/kernels.h"
#include "support/same_bits.h"

namespace fragscope {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

float run(Op op, float a, float b = 0, float c = 0, float d = 0) {
    return floatOf(applyOp(op, {wordOf(a), wordOf(b), wordOf(c), wordOf(d)}));
}

/// Edge values, and then seeded ones of every size.
std::vector<float> awkwardFloats() {
    std::vector<float> values{0.0F,  -0.0F,       0.5F,       -0.5F,      1.5F,        2.5F,
                              -2.5F, 0.49999997F, 8388607.5F, 8388608.0F, -8388609.0F, 3e9F,
                              -3e9F, 1e30F,       1e-40F,     kInfinity,  -kInfinity,  kNaN};
    std::mt19937 random(1);
    while (values.size() < 2048) {
        values.push_back(
            std::ldexp(static_cast<float>(intOf(random())), static_cast<int>(random() % 40) - 45));
    }
    return values;
}

TEST(Op, RoundsAsTheCLibraryDoes) {
    for (const float x : awkwardFloats()) {
        EXPECT_TRUE(sameBits(run(Op::Floor, x), std::floor(x))) << x;
        EXPECT_TRUE(sameBits(run(Op::RoundEven, x), std::nearbyint(x))) << x;
    }
}

TEST(Op, SineAndCosineAreCloseAtEverySize) {
    for (const float x : awkwardFloats()) {
        if (!(std::abs(x) < 1e8F)) continue;
        EXPECT_NEAR(run(Op::Sin, x), std::sin(double{x}), 3e-7) << x;
        EXPECT_NEAR(run(Op::Cos, x), std::cos(double{x}), 3e-7) << x;
    }
    EXPECT_EQ(run(Op::Cos, 0), 1);
    EXPECT_LE(std::abs(run(Op::Sin, 1e30F)), 1);
    EXPECT_TRUE(std::isnan(run(Op::Sin, kInfinity)));
}

TEST(Op, PowersLogarithmsAndAnglesAreClose) {
    const std::vector<float> values = awkwardFloats();
    for (std::size_t at = 18; at < values.size(); ++at) {
        const double x = values[at];
        const double y = values[values.size() + 17 - at];
        EXPECT_NEAR(run(Op::Angle, values[at], static_cast<float>(y)), std::atan2(x, y), 4e-7)
            << x << " " << y;
        const double logarithm = std::log2(std::abs(x));
        EXPECT_NEAR(run(Op::Log2, std::abs(values[at])), logarithm, 3e-7 * std::abs(logarithm))
            << x;
        if (std::abs(x) < 126) {
            EXPECT_NEAR(run(Op::Exp2, values[at]) / std::exp2(x), 1, 3e-7) << x;
        }
    }
}

TEST(Op, PowersAndLogarithmsKnowTheirEdges) {
    EXPECT_EQ(run(Op::Exp2, 10), 1024);
    EXPECT_EQ(run(Op::Log2, 0.125F), -3);
    EXPECT_EQ(run(Op::Exp2, -kInfinity), 0);
    EXPECT_EQ(run(Op::Exp2, 128), kInfinity);
    EXPECT_TRUE(std::isfinite(run(Op::Exp2, 127.9F)));
    EXPECT_EQ(run(Op::Log2, 0), -kInfinity);
    EXPECT_EQ(run(Op::Log2, kInfinity), kInfinity);
    for (const float result : {run(Op::Exp2, kNaN), run(Op::Log2, kNaN), run(Op::Log2, -1),
                               run(Op::Angle, kNaN, 1), run(Op::Angle, 1, kNaN)}) {
        EXPECT_TRUE(std::isnan(result));
    }
}

TEST(Op, MinAndMaxPassOverNaN) {
    for (const Op op : {Op::Min, Op::Max}) {
        EXPECT_EQ(run(op, kNaN, 2), 2);
        EXPECT_EQ(run(op, 2, kNaN), 2);
    }
}

TEST(Op, IntegerEdgesNeverTrap) {
    EXPECT_EQ(applyOp(Op::IntDivide, {7, 0}), kTrue);
    EXPECT_EQ(applyOp(Op::UintDivide, {7, 0}), kTrue);
    EXPECT_EQ(intOf(applyOp(Op::IntDivide, {wordOf(INT32_MIN), wordOf(-1)})), INT32_MIN);
    EXPECT_EQ(intOf(applyOp(Op::FloatToInt, {wordOf(3e9F)})), INT32_MAX);
    EXPECT_EQ(intOf(applyOp(Op::FloatToInt, {wordOf(-3e9F)})), INT32_MIN);
    EXPECT_EQ(applyOp(Op::FloatToInt, {wordOf(kNaN)}), 0U);
    for (const float x : awkwardFloats()) {
        const Word nearest = !(x > 0) ? 0 : x >= 0x1p32F ? UINT32_MAX : static_cast<Word>(x);
        EXPECT_EQ(applyOp(Op::FloatToUint, {wordOf(x)}), nearest) << x;
    }
    EXPECT_EQ(floatOf(applyOp(Op::UintToFloat, {0xFFFFFF7FU})), static_cast<float>(0xFFFFFF7FU));
}

TEST(Op, ALaneNeverDependsOnItsNeighboursOrOnTheWidthOfItsVector) {
    const std::vector<float> values = awkwardFloats();
    std::mt19937 random(2);
    for (const KernelSet* set : availableKernels()) {
        for (std::size_t index = 0; index < kOpCount; ++index) {
            for (int round = 0; round < 100; ++round) {
                alignas(kBlockBytes) std::array<Word, 5 * kBlockLanes> registers{};
                for (Word& word : registers)
                    word = wordOf(values[random() % (round % 2 == 0 ? 40 : values.size())]);
                set->ops[index](registers.data(), {64, {0, 16, 32, 48}}, {{UINT16_MAX}, 1});
                for (std::uint32_t lane = 0; lane < kBlockLanes; ++lane) {
                    const Word alone = applyOp(static_cast<Op>(index),
                                               {registers[lane], registers[16 + lane],
                                                registers[32 + lane], registers[48 + lane]});
                    ASSERT_TRUE(sameBits(floatOf(alone), floatOf(registers[64 + lane])))
                        << set->name << ", op " << index;
                }
            }
        }
    }
}

}  // namespace
}  // namespace fragscope
