// Each exact shape against a search of its outline, inside and out.

#include <gtest/gtest.h>

#include <functional>
#include <glm/geometric.hpp>
#include <numbers>

#include "library/brute_force.h"
#include "library/field.h"

namespace fragscope {
namespace {

using glm::dvec2;
using glm::dvec3;
using K = const Parameters&;
using Truth = std::function<double(dvec3)>;

constexpr double kPi = std::numbers::pi;
constexpr double kFar = 50;  // Stands for the far end of an endless shape.
constexpr int kTrials = 8;

struct ExactShape {
    const char* name;
    const char* expression;
    /// Each parameter is between 0.05 and 1.
    Truth (*truth)(K k);
    int samples = 256;
    bool hasInside = true;
};

Truth flat(const std::vector<Contour>& contours) {
    return [=](dvec3 point) { return searchContours(contours, point); };
}

/// The solid made by spinning contours that are symmetric in x about the y axis.
Truth spun(const std::vector<Contour>& contours) {
    return [=](dvec3 point) {
        return searchContours(contours, {std::hypot(point.x, point.z), point.y});
    };
}

Contour circle(dvec2 center, double radius) { return Contour().arc(center, radius, 0, 2 * kPi); }

Contour box(double x, double y) { return {{x, y}, {x, -y}, {-x, -y}, {-x, y}}; }

Contour roundedBox(double x, double y, double wanted) {
    const double radius = std::min({wanted, x, y});
    Contour contour;
    for (int corner = 0; corner < 4; ++corner) {
        const dvec2 center((corner < 2 ? 1 : -1) * (x - radius),
                           (corner % 3 == 0 ? 1 : -1) * (y - radius));
        contour.arc(center, radius, corner * kPi / 2, (corner + 1) * kPi / 2);
    }
    return contour;
}

Contour capsule(dvec2 a, dvec2 b, double radius) {
    const double angle = std::atan2(b.x - a.x, b.y - a.y) - kPi / 2;
    return Contour().arc(b, radius, angle, angle + kPi).arc(a, radius, angle - kPi, angle);
}

Contour cross(double reach, double half) {
    Contour contour;
    for (int arm = 0; arm < 4; ++arm) {
        const dvec2 out = bearing(arm * kPi / 2);
        const dvec2 side = half * bearing((arm + 1) * kPi / 2);
        contour.to(reach * out - side).to(reach * out + side).to(half * out + side);
    }
    return contour;
}

Contour star(double even, double odd, int corners, double turn = 0) {
    Contour contour;
    for (int i = 0; i < corners; ++i)
        contour.to((i % 2 == 0 ? even : odd) * bearing(turn + 2 * kPi * i / corners));
    return contour;
}

Contour band(double radius, double angle, double half) {
    return Contour()
        .arc({0, 0}, radius + half, -angle, angle)
        .arc(radius * bearing(angle), half, angle, angle + kPi)
        .arc({0, 0}, radius - half, angle, -angle)
        .arc(radius * bearing(-angle), half, -angle - kPi, -angle);
}

Contour lens(double radius, double offset) {
    const double tip = std::asin(offset / radius);
    return Contour()
        .arc({-offset, 0}, radius, tip, kPi - tip)
        .arc({offset, 0}, radius, kPi + tip, 2 * kPi - tip);
}

const ExactShape kExactShapes[] = {
    {"circle", "sdCircle(p, k[0])", [](K k) { return flat({circle({0, 0}, k[0])}); }},
    {"box", "sdBox(p, vec2(k[0], k[1]))", [](K k) { return flat({box(k[0], k[1])}); }},
    {"roundedBox", "sdRoundedBox(p, vec2(k[0], k[1]), 0.5 * k[2])",
     [](K k) { return flat({roundedBox(k[0], k[1], 0.5 * k[2])}); }},
    {"segment", "sdSegment(p, vec2(-k[0], k[1]), vec2(k[2], k[3]))",
     [](K k) { return flat({{{-k[0], k[1]}, {k[2], k[3]}}}); }, 256, false},
    {"capsule", "sdCapsule(p, vec2(-k[0], k[1]), vec2(k[2], -k[3]), k[4])",
     [](K k) { return flat({capsule({-k[0], k[1]}, {k[2], -k[3]}, k[4])}); }},
    {"triangle", "sdTriangle(p * 0.4 + 0.5, vec2(k[0], k[1]), vec2(k[2], k[3]), vec2(k[4], k[5]))",
     [](K k) -> Truth {
         const Truth shape = flat({{{k[0], k[1]}, {k[2], k[3]}, {k[4], k[5]}}});
         return [=](dvec3 point) { return shape(point * 0.4 + 0.5); };
     },
     1024},
    {"cross", "sdCross(p, k[0], k[1])",
     [](K k) { return flat({cross(std::max(k[0], k[1]), std::min(k[0], k[1]))}); }, 1024},
    {"hexagon", "sdHexagon(p, k[0])",
     [](K k) {
         return flat({star(k[0] / std::cos(kPi / 6), k[0] / std::cos(kPi / 6), 6, kPi / 6)});
     },
     1024},
    {"star", "sdStar(p, k[0], k[1], 2 + int(8.0 * k[2]))",
     [](K k) { return flat({star(k[0], k[1], 2 * (2 + static_cast<int>(8 * k[2])))}); }, 1024},
    {"polygon", "sdPolygon(p, k[0], 3 + int(6.0 * k[1]))",
     [](K k) { return flat({star(k[0], k[0], 3 + static_cast<int>(6 * k[1]))}); }},
    {"rhombus", "sdRhombus(p, vec2(k[0], k[1]))", [](K k) { return flat({star(k[1], k[0], 4)}); }},
    {"trapezoid", "sdTrapezoid(p, k[0], k[1], k[2])",
     [](K k) { return flat({{{k[0], -k[2]}, {k[1], k[2]}, {-k[1], k[2]}, {-k[0], -k[2]}}}); }},
    {"ring", "sdRing(p, k[0], 0.6 * k[1])",
     [](K k) {
         const Contour rim = circle({0, 0}, k[0] + 0.6 * k[1]);
         return 0.6 * k[1] > k[0] ? flat({rim}) : flat({rim, circle({0, 0}, k[0] - 0.6 * k[1])});
     }},
    {"arc", "sdArc(p, k[0] + 0.4, 2.5 * k[1], 0.2 * k[2])",
     [](K k) { return flat({band(k[0] + 0.4, 2.5 * k[1], 0.2 * k[2])}); }},
    {"pie", "sdPie(p, k[0], 3.1 * k[1])",
     [](K k) { return flat({Contour().to({0, 0}).arc({0, 0}, k[0], -3.1 * k[1], 3.1 * k[1])}); }},
    {"lens", "sdLens(p, k[0] + 0.4, k[0] * k[1])",
     [](K k) { return flat({lens(k[0] + 0.4, k[0] * k[1])}); }},
    {"halfPlane", "sdHalfPlane(p, vec2(k[0], k[1]))",
     [](K k) {
         const dvec2 along = 4 * kFar * dvec2(k[1], -k[0]);
         return flat({{along, -along, -4 * kFar * dvec2(k[0], k[1])}});
     }},
    {"rotated", "sdBox(opRotate(p, k[0]), vec2(0.9, 0.3))",
     [](K k) {
         const dvec2 x = 0.9 * dvec2(std::cos(k[0]), std::sin(k[0]));
         const dvec2 y = 0.3 * dvec2(-std::sin(k[0]), std::cos(k[0]));
         return flat({{x + y, x - y, -x - y, y - x}});
     }},
    {"mirrored", "sdCircle(opMirror(p, vec2(k[0])) - vec2(0.9, 0.2), 0.4)",
     [](K) { return flat({circle({0.9, 0.2}, 0.4), circle({-0.2, -0.9}, 0.4)}); }},
    {"repeated", "sdBox(opRepeat(p, vec2(k[0] + 0.8, 0.0)), vec2(0.3, k[1]))",
     [](K k) {
         std::vector<Contour> copies;
         for (int i = -2; i <= 2; ++i) {
             const double x = i * (k[0] + 0.8);
             copies.push_back(
                 {{x - 0.3, k[1]}, {x + 0.3, k[1]}, {x + 0.3, -k[1]}, {x - 0.3, -k[1]}});
         }
         return flat(copies);
     }},
    {"polarRepeated", "sdCircle(opPolarRepeat(p, 1 + int(5.0 * k[0])) - vec2(0.0, 0.9), 0.3)",
     [](K k) {
         const int count = 1 + static_cast<int>(5 * k[0]);
         std::vector<Contour> copies;
         copies.reserve(count);
         for (int i = 0; i < count; ++i)
             copies.push_back(circle(0.9 * bearing(2 * kPi * i / count), 0.3));
         return flat(copies);
     }},
    {"sphere", "sdSphere(q, k[0])", [](K k) { return spun({circle({0, 0}, k[0])}); }},
    {"box3d", "sdBox(q, vec3(k[0], k[1], k[2]) + 0.4)",
     [](K k) -> Truth {
         return [=](dvec3 q) { return searchRoundedBox(dvec3(k[0], k[1], k[2]) + 0.4, 0, q); };
     },
     32},
    {"roundedBox3d", "sdRoundedBox(q, vec3(k[0], k[1], k[2]) + 0.4, 0.4 * k[3])",
     [](K k) -> Truth {
         const dvec3 halfSize = dvec3(k[0], k[1], k[2]) + 0.4;
         return [=](dvec3 q) { return searchRoundedBox(halfSize, 0.4 * k[3], q); };
     },
     32},
    {"cylinder", "sdCylinder(q, k[0])", [](K k) { return spun({box(k[0], kFar)}); }},
    {"cappedCylinder", "sdCappedCylinder(q, k[0], k[1])",
     [](K k) { return spun({box(k[0], k[1])}); }},
    {"cone", "sdCone(q, k[0] + 0.4, k[1])",
     [](K k) { return spun({{{k[0] + 0.4, -k[1]}, {0, k[1]}, {-k[0] - 0.4, -k[1]}}}); }, 1024},
    {"torus", "sdTorus(q, k[0] + 0.2, k[0] * k[1])",
     [](K k) { return spun({circle({k[0] + 0.2, 0}, k[0] * k[1])}); }},
    {"capsule3d", "sdCapsule(q, -vec3(k[0], k[1], k[2]), vec3(k[3], k[4], k[5]), k[6])",
     [](K k) -> Truth {
         const dvec3 a = -dvec3(k[0], k[1], k[2]);
         const dvec3 axis = dvec3(k[3], k[4], k[5]) - a;
         const Truth profile = flat({capsule({0, 0}, {0, glm::length(axis)}, k[6])});
         return [=](dvec3 q) {
             const dvec3 unit = glm::normalize(axis);
             return profile({glm::length(glm::cross(q - a, unit)), glm::dot(q - a, unit), 0});
         };
     }},
    {"plane", "sdPlane(q, vec3(0.0, k[0], 0.0), k[1])",
     [](K k) { return spun({{{kFar, k[1]}, {0, -kFar}, {-kFar, k[1]}}}); }},
};

class Exact : public testing::TestWithParam<ExactShape> {};

TEST_P(Exact, MatchesASearchOfItsOutline) {
    Field field(GetParam().expression);
    Dice dice;
    int insideCount = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
        Parameters k;
        for (double& parameter : k) parameter = dice.between(0.05, 1);
        const Truth truth = GetParam().truth(k);
        for (const auto& [point, value] : field.sample(k, GetParam().samples)) {
            ASSERT_NEAR(value, truth(point), 3e-4)
                << "at " << point.x << ", " << point.y << ", " << point.z << " with k "
                << testing::PrintToString(k);
            insideCount += value < 0 ? 1 : 0;
        }
    }
    EXPECT_EQ(insideCount >= 20, GetParam().hasInside) << insideCount << " samples were inside";
}

INSTANTIATE_TEST_SUITE_P(, Exact, testing::ValuesIn(kExactShapes),
                         [](const auto& shape) { return shape.param.name; });

}  // namespace
}  // namespace fragscope
