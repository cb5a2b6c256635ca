// A bound may fall short of the distance, but never changes faster than its point moves.

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "library/field.h"

namespace fragscope {
namespace {

/// The steepest slope found between close points, over several sets of parameters.
double steepest(const std::string& expression, bool solid) {
    Field field(expression);
    Dice dice;
    double slope = 0;
    for (int trial = 0; trial < 6; ++trial) {
        Parameters k;
        for (double& parameter : k) parameter = dice.between(0, 1);
        const std::vector<SampledPoint> samples = field.sample(k, 2048);
        for (std::size_t i = 0; i < samples.size(); i += 2) {
            glm::dvec3 apart = samples[i].point - samples[i + 1].point;
            if (!solid) apart.z = 0;
            // Less the rounding of two floats.
            const double rise = std::abs(samples[i].value - samples[i + 1].value) - 2e-6;
            if (std::isnan(rise)) return rise;
            slope = std::max(slope, rise / glm::length(apart));
        }
    }
    return slope;
}

const std::string kFirst = "sdStar(p - 0.3, k[0] + 0.3, k[1], 5)";
const std::string kBoth = kFirst + ", sdBox(p + 0.2, vec2(k[2], k[3]))";
const std::string kRipple = "k[4] * 0.2 * sin(12.0 * p.x) * sin(12.0 * p.y)";

TEST(Bounds, HaveASlopeOfAtMostOne) {
    for (const std::string& expression : {
             "opUnion(" + kBoth + ")",
             "opIntersect(" + kBoth + ")",
             "opSubtract(" + kBoth + ")",
             "opSmoothUnion(" + kBoth + ", k[4])",
             "opSmoothIntersect(" + kBoth + ", k[4])",
             "opSmoothSubtract(" + kBoth + ", k[4])",
             "opMorph(" + kBoth + ", 4.0 * k[4] - 1.5)",
             "opRound(" + kFirst + ", k[4] - 0.5)",
             "opOutline(" + kFirst + ", k[4])",
             "opDisplace(" + kFirst + ", " + kRipple + ", k[4] * 0.2 * 12.0)",
             std::string("sdBox(opMirror(p, vec2(k[0], k[1])) - 0.2, vec2(k[2], k[3]))"),
             std::string("sdCircle(opRepeat(p, vec2(k[0], k[1])), k[2])"),
             std::string("sdBox(opPolarRepeat(p, 7) - vec2(0.0, k[0]), vec2(k[1], k[2]))"),
             std::string("sdArc(p, k[0], 3.2 * k[1], k[2])"),
         }) {
        const double slope = steepest(expression, false);
        EXPECT_LE(slope, 1.0) << expression;
        EXPECT_GT(slope, 0.8) << expression;
    }
    EXPECT_LE(steepest("sdTorus(q, k[0], k[1])", true), 1.0);
    EXPECT_LE(steepest("sdSphere(opRepeat(q, vec3(k[0], k[1], k[2])), k[3])", true), 1.0);
}

TEST(Bounds, AnUnderstatedDisplacementIsCaught) {
    EXPECT_GT(steepest("opDisplace(" + kFirst + ", " + kRipple + ", 0.0)", false), 1.5);
}

TEST(Noise, IsNoSteeperThanItSays) {
    EXPECT_LE(steepest("valueNoise(vec2(4.0 * p.x, 9.0 * k[0])) / 4.0", false), 1.5);
    EXPECT_LE(steepest("valueNoise(vec2(9.0 * k[0], 4.0 * p.y)) / 4.0", false), 1.5);
}

TEST(Noise, CellsAreEvenlySpread) {
    std::array<int, 8> counts{};
    for (const SampledPoint& sample : Field("hashCell(ivec2(floor(999.0 * p)))").sample({}, 8192))
        ++counts.at(static_cast<std::size_t>(8 * sample.value));
    // Four standard deviations.
    for (const int count : counts) EXPECT_NEAR(count, 1024, 120);
}

}  // namespace
}  // namespace fragscope
