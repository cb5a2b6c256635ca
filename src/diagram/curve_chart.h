#pragma once

// Curves on a pair of axes, for an author's plot and for a built-in's explanation alike.

#include <optional>
#include <string>
#include <vector>

#include "diagram/drawing.h"

namespace fragscope {

struct Curve {
    DrawnMark mark;  // With no shapes yet.
    std::string name;
    ShapeKind line = ShapeKind::Line;
    std::vector<glm::dvec2> points{};  // One that is not finite leaves a gap.
    std::optional<glm::dvec2> dot{};
};

struct CurveChart {
    std::vector<Curve> curves{};
    /// What runs along the level axis.
    DrawnMark across{"axis"};
    std::string acrossName{};
    /// The fewest significant digits in which the dots' place along it is written.
    int acrossDigits = 3;
    /// From and to. By default each fits the curves.
    std::optional<glm::dvec2> acrossRange{};
    std::optional<glm::dvec2> upRange{};
};

[[nodiscard]] Drawing drawChart(const CurveChart& chart, glm::dvec2 size);

}  // namespace fragscope
