#pragma once

// Three spaces meet here. Stage points are the front end's own pixels (CSS pixels in a page), from
// the top left. Positions are fractions of the picture, from the bottom left. Pixels are the
// shader's.

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "draw/raster.h"
#include "program/annotation.h"

namespace fragscope {

/// The room that a front end gives the picture.
struct StageSize {
    glm::dvec2 size{512, 512};
    double pixelRatio = 1;  // Device pixels to a stage pixel.

    bool operator==(const StageSize&) const = default;
};

/// Magnifies the picture's own pixels, for shaders with no `@view` to zoom.
struct Lens {
    glm::dvec2 center{0.5, 0.5};  // A position.
    double zoom = 1;

    bool operator==(const Lens&) const = default;
};

/// Where a frame lies on the stage. Under a Lens it reaches past the stage's edges.
struct Viewport {
    glm::ivec2 frame{512, 512};
    glm::dvec2 origin{0, 0};  // The picture's top left, a stage point.
    glm::dvec2 size{512, 512};
    bool pointsFromTop = false;  // As in Shader.

    bool operator==(const Viewport&) const = default;

    [[nodiscard]] glm::dvec2 positionFromStage(glm::dvec2 point) const;
    [[nodiscard]] glm::dvec2 stageFromPosition(glm::dvec2 position) const;
    /// The nearest pixel, for a place outside the picture.
    [[nodiscard]] Pixel pixelFromStage(glm::dvec2 point) const;
    [[nodiscard]] Pixel pixelFromPosition(glm::dvec2 position) const;
    /// Of its centre.
    [[nodiscard]] glm::dvec2 positionFromPixel(Pixel pixel) const;

    /// `view` is the `@view` uniform, which only HandleSpace::View reads.
    [[nodiscard]] glm::dvec2 spaceFromPosition(HandleSpace space, glm::dvec2 position,
                                               glm::dvec3 view) const;
    [[nodiscard]] glm::dvec2 positionFromSpace(HandleSpace space, glm::dvec2 value,
                                               glm::dvec3 view) const;
};

/// One pixel for each `coarseness` device pixels along a side, or fewer if a side would be too
/// long. With an `aspect`, it covers only the largest part of the stage that has that shape.
[[nodiscard]] glm::ivec2 frameForStage(const StageSize& stage, int coarseness, int longestSide,
                                       std::optional<double> aspect = {});
/// Whether the frame was made for a stage of this shape, whatever its sides were rounded to.
[[nodiscard]] bool hasShapeOf(glm::ivec2 frame, const StageSize& stage);
/// A fixed frame keeps its shape and is centred; any other fills the stage.
[[nodiscard]] Viewport placeFrame(const StageSize& stage, glm::ivec2 frame, bool fixed,
                                  const Lens& lens);

/// What a drag, a pinch and the wheel all come to: the picture grows by `factor`, and what was at
/// the position `from` goes to `to`.
struct Motion {
    glm::dvec2 from{0.5, 0.5};
    glm::dvec2 to{0.5, 0.5};
    double factor = 1;
};

[[nodiscard]] glm::dvec3 movedView(const Viewport& viewport, glm::dvec3 view, const Motion& motion);
/// Of (yaw, pitch, distance). The scene follows the pointer, so the camera goes the other way.
[[nodiscard]] glm::dvec3 movedOrbit(glm::dvec3 orbit, const Motion& motion);
[[nodiscard]] Lens movedLens(const Viewport& viewport, const Lens& lens, const Motion& motion);

}  // namespace fragscope
