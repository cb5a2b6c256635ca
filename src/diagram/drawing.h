#pragma once

// Marks, plots and explanations, ready for any front end to draw. Places are in its own pixels,
// from the drawing's top left.

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

namespace fragscope {

enum class ShapeKind : std::uint8_t {
    Line,
    Hairline,
    Dashed,
    Rule,  // A faint line, such as an axis.
    Area,  // A shaded polygon.
    Head,  // A solid one.
    Dot,
};

struct DrawnShape {
    ShapeKind kind = ShapeKind::Line;
    std::vector<glm::dvec2> points;
};

/// Its text is in a fixed-width font of 12 pixels, or of 10 for a minor one.
struct DrawnLabel {
    std::string text;
    glm::dvec2 center{0};
    glm::dvec2 size{0};
    bool minor = false;
};

inline constexpr int kHueCount = 8;
/// Red, green, blue and amber, for the components of a colour or a vector.
inline constexpr std::array kComponentHues{6, 3, 1, 0};

struct DrawnMark {
    std::string kind;
    std::string variable{};    // The one that it stands for, if any.
    std::optional<int> hue{};  // Below kHueCount.
    std::string description{};
    std::vector<DrawnShape> shapes{};
    std::vector<DrawnLabel> labels{};
};

struct Drawing {
    glm::dvec2 size{0};
    std::vector<DrawnMark> marks{};
};

/// A rectangle of a drawing.
struct Patch {
    glm::dvec2 center{0};
    glm::dvec2 size{0};
};

}  // namespace fragscope
