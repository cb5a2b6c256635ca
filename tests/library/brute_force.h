#pragma once

// Distances found by searching a shape's outline, with none of the library's formulas.

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

namespace fragscope {

/// A closed polygon.
class Contour {
public:
    Contour() = default;
    Contour(std::initializer_list<glm::dvec2> corners) : corners_(corners) {}

    Contour& to(glm::dvec2 corner);
    /// Angles run clockwise from straight up. It strays from a true arc by under 1e-4 × radius.
    Contour& arc(glm::dvec2 center, double radius, double from, double to);

    [[nodiscard]] double distanceTo(glm::dvec2 point) const;
    [[nodiscard]] bool contains(glm::dvec2 point) const;

private:
    std::vector<glm::dvec2> corners_;
};

[[nodiscard]] glm::dvec2 bearing(double angle);
/// Negative inside an odd number of the contours.
[[nodiscard]] double searchContours(const std::vector<Contour>& contours, glm::dvec2 point);
[[nodiscard]] double searchRoundedBox(glm::dvec3 halfSize, double radius, glm::dvec3 point);

}  // namespace fragscope
