#pragma once

// The way from a shader's own coordinates to a drawing, measured by running other pixels.

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <optional>

#include "diagram/probed_run.h"
#include "figure/viewport.h"

namespace fragscope {

/// A flat space's points have a z of zero.
struct Space {
    /// Takes a point, less `eye`, to a place in the drawing times the point's depth.
    glm::dmat3 projection{1};
    /// A flat space is the plane at a depth of 1.
    glm::dvec3 eye{0, 0, -1};
    bool flat = true;

    [[nodiscard]] glm::dvec3 project(glm::dvec3 point) const { return projection * (point - eye); }
    /// None behind the eye, and for what is not finite.
    [[nodiscard]] std::optional<glm::dvec2> placeOf(glm::dvec3 point) const;
    /// How far the place of `point` moves for each unit of a small step along `direction`.
    [[nodiscard]] glm::dvec2 stepAt(glm::dvec3 point, glm::dvec3 direction) const;
    /// The inverse of `placeOf`, for a flat space.
    [[nodiscard]] glm::dvec3 pointAt(glm::dvec2 place) const;
};

/// The space of `gl_FragCoord`. The drawings of all three lie on the stage.
[[nodiscard]] Space screenSpace(const ProbedRun& run, const Viewport& viewport);
/// The space in which this event's `vec2` is the pixel's position. None if it bends, or does not
/// change in both directions.
[[nodiscard]] std::optional<Space> flatSpace(const ProbedRun& run, const Viewport& viewport,
                                             EventId position);
/// The view of the camera whose rays leave `eye` along this event's `vec3`. None unless it is a
/// pinhole.
[[nodiscard]] std::optional<Space> cameraSpace(const ProbedRun& run, const Viewport& viewport,
                                               glm::dvec3 eye, EventId heading);

}  // namespace fragscope
