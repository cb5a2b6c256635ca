// Strokes, joins, curves and dashes against outlines and chains of points.

#include <gtest/gtest.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "library/brute_force.h"
#include "library/field.h"

namespace fragscope {
namespace {

using glm::dvec2;

constexpr double kHalfTurn = std::numbers::pi;
constexpr double kHalfWidth = 0.25;

/// Three points, which an expression reads as `kAbc`.
struct Corners {
    dvec2 a, b, c;

    [[nodiscard]] Parameters with(double k6 = 0, double k7 = 0) const {
        return {a.x, a.y, b.x, b.y, c.x, c.y, k6, k7};
    }
    [[nodiscard]] dvec2 curveAt(double t) const {
        return (1 - t) * (1 - t) * a + 2 * t * (1 - t) * b + t * t * c;
    }
};

const std::string kAb = "vec2(k[0], k[1]), vec2(k[2], k[3])";
const std::string kBc = "vec2(k[2], k[3]), vec2(k[4], k[5])";
const std::string kAbc = kAb + ", vec2(k[4], k[5])";

/// Random corners, then points in a row and nearly so, with B before, on, between and past the
/// ends.
std::vector<Corners> trialCorners() {
    Dice dice;
    const auto point = [&] { return dvec2{dice.between(-1, 1), dice.between(-1, 1)}; };
    std::vector<Corners> all(12);
    for (Corners& corners : all) corners = {point(), point(), point()};
    const dvec2 a(-0.75, -0.5);
    const dvec2 c(0.75, 0.25);
    for (const double off : {0.0, 1e-6, 1e-4, 1e-2, 0.1}) {
        for (const double share : {-0.5, 0.0, 0.25, 0.5, 1.0, 1.5})
            all.push_back({a, a + share * (c - a) + dvec2(0, off), c});
        all.push_back({a, c, a + dvec2(0, off)});
        all.push_back({a, a, a + dvec2(0, off)});
    }
    return all;
}

dvec2 headingOf(dvec2 from, dvec2 to) {
    return from == to ? dvec2(1, 0) : glm::normalize(to - from);
}

dvec2 leftOf(dvec2 heading) { return {-heading.y, heading.x}; }

Contour strokeOutline(dvec2 a, dvec2 b, int cap) {
    const dvec2 along = kHalfWidth * headingOf(a, b);
    const dvec2 left = leftOf(along);
    if (cap == 2) {
        const double angle = std::atan2(left.x, left.y);
        return Contour()
            .arc(b, kHalfWidth, angle, angle + kHalfTurn)
            .arc(a, kHalfWidth, angle - kHalfTurn, angle);
    }
    const dvec2 extra = cap == 1 ? along : dvec2(0);
    return {a - extra + left, b + extra + left, b + extra - left, a - extra - left};
}

/// From where one stroke's outer side ends, clockwise around the back of the disc, to the other's.
Contour joinOutline(const Corners& corners, int join, double limit) {
    const auto& [a, b, c] = corners;
    if (join == 0 || a == b || b == c) return Contour().arc(b, kHalfWidth, 0, 2 * kHalfTurn);
    const dvec2 before = headingOf(a, b);
    const dvec2 after = headingOf(b, c);
    const double turn = std::atan2(glm::dot(leftOf(before), after), glm::dot(before, after));
    const dvec2 first = turn > 0 ? -leftOf(before) : leftOf(after);
    const double from = std::atan2(first.x, first.y);
    Contour contour;
    contour.arc(b, kHalfWidth, from, from + 2 * kHalfTurn - std::abs(turn));
    const double reach = 1 / std::cos(turn / 2);
    if (join == 1 && reach <= limit)
        contour.to(b + kHalfWidth * reach * bearing(from - std::abs(turn) / 2));
    return contour;
}

/// The curve as a chain of short segments, there and back.
Contour chainOf(const Corners& corners) {
    constexpr int kLinks = 400;
    Contour chain;
    for (int i = -kLinks; i < kLinks; ++i) chain.to(corners.curveAt(std::abs(i) / double{kLinks}));
    return chain;
}

TEST(Paths, StrokesMatchTheirOutlines) {
    Field field("sdStroke(p, " + kAb + ", 0.25, int(k[6]))");
    for (const Corners& corners : trialCorners()) {
        for (int cap = 0; cap < 3; ++cap) {
            const std::vector outline{strokeOutline(corners.a, corners.b, cap)};
            for (const auto& [point, value] : field.sample(corners.with(cap), 128)) {
                ASSERT_NEAR(value, searchContours(outline, point), 1e-4)
                    << testing::PrintToString(corners.with(cap));
            }
        }
    }
}

TEST(Paths, JoinsMatchTheirOutlines) {
    Field field("sdJoin(vec2(k[2], k[3]) + 0.4 * p, " + kAbc + ", 0.25, int(k[6]), k[7])");
    for (const Corners& corners : trialCorners()) {
        // Over so short a stroke, rounding to floats changes the direction.
        const double shortest =
            std::min(glm::distance(corners.a, corners.b), glm::distance(corners.b, corners.c));
        if (shortest > 0 && shortest < 1e-3) continue;
        for (const auto& [join, limit] : {std::pair{0, 4.0}, {1, 1.3}, {1, 10.0}, {2, 4.0}}) {
            const std::vector outline{joinOutline(corners, join, limit)};
            for (const auto& [point, value] : field.sample(corners.with(join, limit), 128)) {
                ASSERT_NEAR(value, searchContours(outline, corners.b + 0.4 * dvec2(point)), 1e-4)
                    << testing::PrintToString(corners.with(join, limit));
            }
        }
    }
}

TEST(Paths, AJoinLeavesNoSeamBetweenButtStrokes) {
    // AB runs along x to the origin, so its end is the y axis. The turn is at most a right angle.
    const std::string onEnd = "(vec2(0.0, 0.1 * p.y), ";
    Field field("min(min(sdStroke" + onEnd + kAb + ", 0.25, CAP_BUTT), sdStroke" + onEnd + kBc +
                ", 0.25, CAP_BUTT)), sdJoin" + onEnd + kAbc + ", 0.25, int(k[6]), 4.0))");
    for (const double rise : {0.0, 0.01, -0.3, 1.0, -100.0}) {
        for (int join = 0; join < 3; ++join) {
            const Corners corners{{-1, 0}, {0, 0}, {1, rise}};
            for (const SampledPoint& sample : field.sample(corners.with(join), 64))
                ASSERT_LT(sample.value, -0.07) << rise << ' ' << join;
        }
    }
}

TEST(Paths, CurvesMatchAChainOfSegments) {
    // Also in thousandths and in pixels, as no threshold may depend on the unit.
    Field field("sdBezier(p * k[6], " + kAbc + ") / k[6]");
    for (const Corners& corners : trialCorners()) {
        const Contour chain = chainOf(corners);
        for (const double unit : {1e-3, 1.0, 1e3}) {
            const Corners scaled{corners.a * unit, corners.b * unit, corners.c * unit};
            for (const auto& [point, value] : field.sample(scaled.with(unit), 64)) {
                ASSERT_NEAR(value, chain.distanceTo(point), 2e-5)
                    << testing::PrintToString(scaled.with(unit));
            }
        }
    }
}

// The search is slowest at the tip of a curve that doubles back.
TEST(Paths, PointsOfACurveAreOnIt) {
    Field field("sdBezier(bezierPoint(0.5 + p.x / 3.1, " + kAbc + "), " + kAbc + ")");
    for (const Corners& corners : trialCorners()) {
        for (const SampledPoint& sample : field.sample(corners.with(), 1024))
            ASSERT_LT(sample.value, 2e-4) << testing::PrintToString(corners.with());
    }
}

TEST(Paths, ArcLengthMatchesASumOfChords) {
    constexpr int kChords = 2000;
    Field field("bezierLength(0.5 + p.x / 3.1, " + kAbc + ")");
    for (const Corners& corners : trialCorners()) {
        for (const auto& [point, value] : field.sample(corners.with(), 32)) {
            const double stride = (0.5 + point.x / 3.1) / kChords;
            double sum = 0;
            for (int i = 0; i < kChords; ++i)
                sum +=
                    glm::distance(corners.curveAt(i * stride), corners.curveAt((i + 1) * stride));
            ASSERT_NEAR(value, sum, 2e-5) << testing::PrintToString(corners.with());
        }
    }
}

TEST(Paths, DashesAreARowOfCapsules) {
    Field field("sdDashes(p.x, p.y, k[0], k[1], 0.1)");
    for (const auto& [dash, gap] : {std::pair{0.3, 0.4}, {0.0, 0.5}, {0.5, 0.0}, {0.2, 0.05}}) {
        for (const auto& [point, value] : field.sample({dash, gap}, 256)) {
            double least = INFINITY;
            for (int i = -8; i < 8; ++i) {
                const double start = i * (dash + gap);
                least = std::min(least, Contour{{start, 0}, {start + dash, 0}}.distanceTo(point));
            }
            ASSERT_NEAR(value, least - 0.1, 1e-5) << dash << ' ' << gap;
        }
    }
    for (const auto& [point, value] : field.sample({0, 0}, 64))
        ASSERT_NEAR(value, std::abs(point.y) - 0.1, 1e-5);
}

TEST(Paths, TheMedianIsTheMiddleOfASortedThree) {
    // Rounding makes ties common.
    for (const auto& [point, value] : Field("median(floor(2.0 * q))").sample({}, 512)) {
        std::array three{point.x, point.y, point.z};
        std::ranges::sort(three);
        ASSERT_EQ(value, std::floor(2 * three[1]));
    }
}

}  // namespace
}  // namespace fragscope
