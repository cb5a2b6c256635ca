#include "inspect/slope.h"

#include <cmath>
#include <glm/geometric.hpp>

namespace fragscope {
namespace {

/// Differences taken on both sides of a crease in a true distance give √2 at most.
constexpr double kSteepestCrease = 1.5;

}  // namespace

std::optional<Slope> slopeIn(const FieldSamples& samples, int quadrant) {
    const int first = 1 + quadrant;
    const int second = 1 + (quadrant + 1) % 4;
    if (!samples[0] || !samples.at(first) || !samples.at(second)) return std::nullopt;
    const auto stepPx = [](int i) {
        return glm::dvec2(kSlopeOffsets.at(i).x, kSlopeOffsets.at(i).y);
    };

    // Gram-Schmidt turns the two steps in position into unit steps at right angles. The same sums
    // of the steps in pixels and in value then give the circle's axes and the gradient.
    const glm::dvec3 a = samples.at(first)->position - samples[0]->position;
    const glm::dvec3 b = samples.at(second)->position - samples[0]->position;
    const double lengthA = glm::length(a);
    const double shear = glm::dot(a, b) / glm::dot(a, a);
    const double lengthB = glm::length(b - shear * a);
    const double riseA = samples.at(first)->value - samples[0]->value;
    const double riseB = samples.at(second)->value - samples[0]->value;
    const glm::dvec2 gradient(riseA / lengthA, (riseB - shear * riseA) / lengthB);

    Slope slope{glm::length(gradient)};
    if (!std::isfinite(slope.steepness)) return std::nullopt;
    slope.unitAxesPx = {stepPx(first) / lengthA,
                        (stepPx(second) - shear * stepPx(first)) / lengthB};
    if (slope.steepness > 0) {
        slope.uphillPx =
            (gradient.x * slope.unitAxesPx[0] + gradient.y * slope.unitAxesPx[1]) / slope.steepness;
    }
    slope.quadrant = quadrant;
    return slope;
}

std::optional<Slope> slopeAt(const FieldSamples& samples) {
    std::optional<Slope> steepest;
    std::optional<Slope> nearestOne;
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        const std::optional<Slope> slope = slopeIn(samples, quadrant);
        if (!slope) continue;
        if (!steepest || slope->steepness > steepest->steepness) steepest = slope;
        if (!nearestOne || std::abs(slope->steepness - 1) < std::abs(nearestOne->steepness - 1)) {
            nearestOne = slope;
        }
    }
    return steepest && steepest->steepness > kSteepestCrease ? steepest : nearestOne;
}

Raster slopeRaster(const Raster& values, const Raster* positions) {
    const Rect rect = values.rect;
    const auto sampleAt = [&](Pixel pixel) -> std::optional<FieldSample> {
        if (!rect.holds(pixel)) return std::nullopt;
        const std::size_t i = values.indexOf(pixel);
        if ((values.flags[i] & (positions ? *positions : values).flags[i] & kReached) == 0)
            return std::nullopt;
        if (!positions) return FieldSample{values.values[i][0], {pixel.x, pixel.y, 0}};
        const std::array<float, 4>& position = positions->values[i];
        return FieldSample{values.values[i][0], {position[0], position[1], position[2]}};
    };

    Raster slopes(rect);
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        for (int x = rect.x; x < rect.x + rect.width; ++x) {
            FieldSamples samples;
            for (std::size_t i = 0; i < samples.size(); ++i) {
                samples.at(i) = sampleAt({x + kSlopeOffsets.at(i).x, y + kSlopeOffsets.at(i).y});
            }
            const std::optional<Slope> slope = slopeAt(samples);
            if (!slope) continue;
            slopes.values[slopes.indexOf({x, y})][0] = static_cast<float>(slope->steepness);
            slopes.flags[slopes.indexOf({x, y})] = kReached;
        }
    }
    return slopes;
}

}  // namespace fragscope
