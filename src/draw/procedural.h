#pragma once

// What the stand-ins are painted with. It uses only exactly rounded arithmetic, so that every
// platform makes the same texels.

#include <functional>
#include <glm/glm.hpp>

#include "draw/texture.h"

namespace fragscope {
inline namespace deferred {

/// From 0 to 1, with no pattern.
[[nodiscard]] float randomAt(int x, int y, int seed);

/// Smooth noise about 0.5 that tiles the unit square. The first octave has `cells` across it, and
/// each one after has twice as many.
[[nodiscard]] float clouds(glm::vec2 uv, glm::ivec2 cells, int octaves, int seed);
/// The same in space, where the first octave's cells are 1 wide.
[[nodiscard]] float cloudsInSpace(glm::vec3 point, int octaves, int seed);

/// Of points that are scattered one to a cell, in a way that tiles the unit square.
struct NearestPoints {
    float first = 9;  // Distances, in cells.
    float second = 9;
    float random = 0;  // The nearest one's own, from 0 to 1.
};
[[nodiscard]] NearestPoints nearestPoints(glm::vec2 uv, int cells, int seed);

/// `colorAt` is given each texel's centre, from 0 to 1 both ways.
[[nodiscard]] Image paintImage(int width, int height,
                               const std::function<glm::vec4(glm::vec2)>& colorAt);

/// From `low` to `high` as `value` goes from `start` to `end`.
[[nodiscard]] glm::vec3 ramp(glm::vec3 low, glm::vec3 high, float start, float end, float value);

}  // namespace deferred
}  // namespace fragscope
