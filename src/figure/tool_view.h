#pragma once

// What a front end shows of an Inspector, ready to draw.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "figure/inspector.h"

namespace fragscope {

/// Something to press or to pick. It says all that it does, so a front end only hands it to `take`.
struct ToolOption {
    std::string label;
    ToolChoice choice;
    std::optional<Pixel> pixel;  // To pin.
    std::optional<Line> line;    // To bring into view.
    bool selected = false;
};

struct ToolPicker {
    std::string label;
    bool guessed = false;
    std::vector<ToolOption> options;
};

/// The claimed distance and the gradient, in stage points.
struct FieldShape {
    glm::dvec2 center{0};
    std::array<glm::dvec2, 2> axes{};  // Of the circle, which a stretched space makes an ellipse.
    glm::dvec2 uphill{0};              // Its length is the slope.
    bool sound = true;
};

/// The open tool's panel.
struct ToolView {
    std::string title;
    std::string text;  // Sentences, with names in backticks.
    std::optional<float> progress;
    std::vector<ToolPicker> pickers;
    std::vector<ToolOption> actions;
    std::vector<ToolOption> items;   // A list, such as of problems.
    const Legend* legend = nullptr;  // Of `Inspector::overlay`.
    const Plot* plot = nullptr;
    const RayMarch* march = nullptr;
    std::optional<FieldShape> shape;
};

[[nodiscard]] std::optional<ToolView> toolView(const Inspector& inspector);
void take(const ToolOption& option, Inspector& inspector, Figure& figure);

enum class GpuMood : std::uint8_t { Waiting, Agrees, Differs, Unknown };

struct GpuStatusLine {
    GpuMood mood = GpuMood::Waiting;
    std::string summary;
    std::string detail;
};

[[nodiscard]] GpuStatusLine gpuStatus(const Inspector& inspector);

}  // namespace fragscope
