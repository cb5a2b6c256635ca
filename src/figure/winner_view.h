#pragma once

// What a front end shows of the triangle, the line or the point that won the probed pixel.

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "figure/figure.h"

namespace fragscope {

/// For a picker of corners.
struct CornersView {
    /// One for each corner, as "42%". They are empty where nothing is drawn.
    std::vector<std::string> weights;
    int shown = 0;
    std::string vertex{};  // Of the shown one: "vertex 17", or "vertex 17, instance 2".
};

struct CornerMark {
    std::string label;  // Its number and its weight: "2 · 42%".
    /// Where it is; or if that is off the stage, where the way to it leaves.
    glm::dvec2 point{0};
    bool offStage = false;
    glm::dvec2 labelPoint{0};  // Away from the others, however small the triangle.
    bool shown = false;        // Its run is the one beside the code.
};

/// Points are the stage's.
struct WinnerMark {
    std::vector<glm::dvec2> outline;  // A polygon, which goes around a line or a point.
    std::string description;
    std::vector<CornerMark> corners{};  // Only while the reader is looking into them.
};

inline namespace deferred {

/// The figure must have a shader.
[[nodiscard]] CornersView cornersView(const Figure& figure);
/// None where nothing is drawn, and for a mere quad unless the reader is looking into its corners.
[[nodiscard]] std::optional<WinnerMark> winnerMark(const Figure& figure);

}  // namespace deferred
}  // namespace fragscope
