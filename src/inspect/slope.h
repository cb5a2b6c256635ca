#pragma once

// How fast a value changes with position, measured between neighbouring pixels.

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "draw/raster.h"

namespace fragscope {

/// The pixel itself, then its neighbours to the right, above, to the left and below.
inline constexpr std::array<Pixel, 5> kSlopeOffsets{{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

struct FieldSample {
    double value = 0;
    glm::dvec3 position{0};  // A 2D position has a z of zero.
};

/// In the order of kSlopeOffsets; none where the pixel did not get there.
using FieldSamples = std::array<std::optional<FieldSample>, 5>;

struct Slope {
    double steepness = 0;    // The gradient's length. A true distance has 1.
    glm::dvec2 uphillPx{0};  // A step of one unit of position along the gradient, in pixels.
    /// Two steps of one unit at right angles, in pixels: the axes of a unit circle on the screen.
    std::array<glm::dvec2, 2> unitAxesPx{};
    int quadrant = 0;  // Measured with neighbours `1 + quadrant` and `1 + (quadrant + 1) % 4`.
};

/// From one quadrant's neighbours. For a 3D position it is the slope within the surface that the
/// pixels sweep out, which is never more than the true slope.
[[nodiscard]] std::optional<Slope> slopeIn(const FieldSamples& samples, int quadrant);
/// From whichever quadrant keeps clear of a crease. A jump in the value still shows.
[[nodiscard]] std::optional<Slope> slopeAt(const FieldSamples& samples);

/// The steepness at every pixel, for MapKind::Slope. Both Rasters are of Selectors over one
/// rectangle; with no `positions`, the unit is the pixel.
[[nodiscard]] Raster slopeRaster(const Raster& values, const Raster* positions);

}  // namespace fragscope
