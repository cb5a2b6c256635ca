#include "diagram/space.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <limits>

namespace fragscope {
namespace {

/// A long step keeps a float's rounding out of the slope, but may leave the quad or cross a fold.
constexpr std::array kStridesPx{64, 16, 4, 2};
/// How far two slopes may differ, as a share, in a space that does not bend.
constexpr double kStraightness = 5e-4;
/// Rounding, in a float's last places, that a position may have gathered.
constexpr double kRounding = 4 * std::numeric_limits<float>::epsilon();
/// A neighbour may take this many more operations than twice the probed pixel's to get as far.
constexpr std::uint64_t kSpareOperations = 1000;

/// Reads one occurrence at pixels around the probed one.
class Neighbours {
public:
    Neighbours(const ProbedRun& run, EventId event)
        : here(numbersOf(Base::Float, run.trace().valueOf(event))),
          run_(run),
          site_(run.trace().events[event].site),
          pins_(run.occurrences.pinsTo(event)),
          inputs_(run.inputs) {
        // A position comes early in a run, and the rest may be long.
        std::uint64_t operations = kSpareOperations;
        for (const Event& each : std::span(run.trace().events).first(event + 1))
            operations += 2ULL * operationCost(run.outline().site(each.site));
        if (operations < inputs_.operationBudget)
            inputs_.operationBudget = static_cast<std::uint32_t>(operations);
    }

    [[nodiscard]] std::optional<glm::dvec3> at(glm::ivec2 offset) const {
        const Pixel pixel{run_.trace().pixel.x + offset.x, run_.trace().pixel.y + offset.y};
        if (!inputs_.frame().holds(pixel)) return {};
        const Trace trace = run_.evaluator.probe(inputs_, pixel);
        const EventId event = Occurrences(run_.outline(), trace, pins_).eventOf(site_);
        if (event == kNoEvent) return {};
        return numbersOf(Base::Float, trace.valueOf(event));
    }

    glm::dvec3 here;

private:
    const ProbedRun& run_;
    SiteId site_;
    std::vector<Pin> pins_;
    Inputs inputs_;
};

/// The change in position for each pixel along `axis`, from whichever side is straight for longer.
std::optional<glm::dvec3> slopeAlong(const Neighbours& position, glm::ivec2 axis) {
    const std::array nearest{position.at(axis), position.at(-axis)};
    for (const int stride : kStridesPx) {
        for (const int side : {0, 1}) {
            const int sign = 1 - 2 * side;
            const auto far = nearest.at(side) ? position.at(sign * stride * axis) : std::nullopt;
            if (!far) continue;
            const glm::dvec3 first = *nearest.at(side) - position.here;
            const glm::dvec3 mean = (*far - position.here) / static_cast<double>(stride);
            // A position near zero is often the difference of two numbers near one.
            const double noise = kRounding * std::max(glm::length(position.here),
                                                      std::min(1.0, 1e5 * glm::length(mean)));
            const double slack = kStraightness * glm::length(mean) + noise;
            if (glm::distance(first, mean) <= slack && glm::length(mean) * stride > 8 * noise)
                return mean * static_cast<double>(sign);
        }
    }
    return {};
}

/// Of three places across the frame, the offsets of the two that are further from the pixel.
std::array<int, 2> farOffsets(int pixel, int size) {
    std::array offsets{size / 8 - pixel, size / 2 - pixel, size * 7 / 8 - pixel};
    if (std::abs(offsets[0]) < size * 3 / 16) return {offsets[2], offsets[1]};
    return {offsets[0], std::abs(offsets[2]) < size * 3 / 16 ? offsets[1] : offsets[2]};
}

/// Before they are normalised, a pinhole's rays change by the same step from pixel to pixel. Two
/// more rays give that step: the one pair of lengths that puts all three in a row.
std::optional<glm::dvec3> rayStep(const Neighbours& ray, glm::ivec2 axis,
                                  std::array<int, 2> offsets) {
    const auto first = ray.at(offsets[0] * axis);
    const auto second = ray.at(offsets[1] * axis);
    if (!first || !second) return {};
    const glm::dvec3 normal = glm::cross(*first, *second);
    const double scale = glm::dot(glm::cross(ray.here, *second), normal) /
                         glm::dot(normal, normal) *
                         (1 - static_cast<double>(offsets[0]) / offsets[1]);
    return (scale * *first - ray.here) / static_cast<double>(offsets[0]);
}

/// `pointFromOffset` takes (x, y, 1), in pixels from the probed one, to a point less the eye.
std::optional<Space> invert(const ProbedRun& run, const Viewport& viewport,
                            const glm::dmat3& pointFromOffset) {
    const double area = glm::length(glm::cross(pointFromOffset[0], pointFromOffset[1]));
    if (!(area > 1e-3 * glm::length(pointFromOffset[0]) * glm::length(pointFromOffset[1])))
        return {};
    const Pixel pixel = run.trace().pixel;
    const glm::dmat3 pixelFromOffset({1, 0, 0}, {0, 1, 0}, {pixel.x + 0.5, pixel.y + 0.5, 1});
    return Space{screenSpace(run, viewport).projection * pixelFromOffset *
                 glm::inverse(pointFromOffset)};
}

}  // namespace

std::optional<glm::dvec2> Space::placeOf(glm::dvec3 point) const {
    const glm::dvec3 scaled = project(point);
    const glm::dvec2 place = glm::dvec2(scaled) / scaled.z;
    return scaled.z > 0 && std::isfinite(place.x + place.y) ? std::optional(place) : std::nullopt;
}

glm::dvec2 Space::stepAt(glm::dvec3 point, glm::dvec3 direction) const {
    const glm::dvec3 at = project(point);
    const glm::dvec3 step = projection * direction;
    return (glm::dvec2(step) * at.z - glm::dvec2(at) * step.z) / (at.z * at.z);
}

glm::dvec3 Space::pointAt(glm::dvec2 place) const {
    return glm::inverse(projection) * glm::dvec3(place, 1) + eye;
}

Space screenSpace(const ProbedRun& run, const Viewport& viewport) {
    const glm::dvec2 step = viewport.size / glm::dvec2(run.inputs.width, run.inputs.height);
    return {glm::dmat3({step.x, 0, 0}, {0, -step.y, 0}, {viewport.stageFromPosition({0, 0}), 1})};
}

std::optional<Space> flatSpace(const ProbedRun& run, const Viewport& viewport, EventId position) {
    const Neighbours neighbours(run, position);
    const auto across = slopeAlong(neighbours, {1, 0});
    const auto up = across ? slopeAlong(neighbours, {0, 1}) : std::nullopt;
    if (!up) return {};
    return invert(run, viewport, {*across, *up, {neighbours.here.x, neighbours.here.y, 1}});
}

std::optional<Space> cameraSpace(const ProbedRun& run, const Viewport& viewport, glm::dvec3 eye,
                                 EventId heading) {
    const Neighbours ray(run, heading);
    const Pixel pixel = run.trace().pixel;
    const std::array<int, 2> columns = farOffsets(pixel.x, run.inputs.width);
    const std::array<int, 2> rows = farOffsets(pixel.y, run.inputs.height);
    const auto across = rayStep(ray, {1, 0}, columns);
    const auto up = rayStep(ray, {0, 1}, rows);
    const auto corner = ray.at({columns[0], rows[0]});
    if (!across || !up || !corner) return {};
    const glm::dmat3 rayFromOffset(*across, *up, ray.here);
    const glm::dvec3 found = glm::inverse(rayFromOffset) * *corner;
    const double missPx = glm::distance(glm::dvec2(found) / found.z, {columns[0], rows[0]});
    std::optional<Space> space = missPx < 0.5 ? invert(run, viewport, rayFromOffset) : std::nullopt;
    if (space) *space = {space->projection, eye, false};
    return space;
}

}  // namespace fragscope
