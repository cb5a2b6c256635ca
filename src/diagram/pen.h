#pragma once

#include <span>
#include <string>

#include "diagram/sheet.h"
#include "diagram/space.h"

namespace fragscope {
inline namespace deferred {

/// Draws the geometry of a Space on a Sheet, for its current mark.
struct Pen {
    Sheet& sheet;
    const Space& space;
    ShapeKind line = ShapeKind::Line;
    std::string label{};

    void point(glm::dvec3 at) const;
    void words(glm::dvec3 at) const;
    void segments(std::span<const glm::dvec3> points) const;
    void endlessLine(glm::dvec3 a, glm::dvec3 b) const;
    void arrow(glm::dvec3 from, glm::dvec3 to) const;
    /// With a tick at each end.
    void span(glm::dvec3 a, glm::dvec3 b) const;
    /// In a space that is not flat, the outline of a ball.
    void circle(glm::dvec3 center, double radius) const;
    void angle(glm::dvec3 a, glm::dvec3 corner, glm::dvec3 b) const;
    void box(glm::dvec3 a, glm::dvec3 b) const;
    void axes() const;
};

/// In the space's own measure, from 0 to 180. NaN if an arm has no length.
[[nodiscard]] double degreesAt(glm::dvec3 a, glm::dvec3 corner, glm::dvec3 b);

}  // namespace deferred
}  // namespace fragscope
