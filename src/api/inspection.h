#pragma once

// The Inspector's part of a view.

#include <optional>
#include <string>
#include <vector>

#include "api/code_replies.h"
#include "figure/tool_view.h"

namespace fragscope::api {

/// A ToolOption without what it does. The page takes one by its place in the panel.
struct PanelOption {
    static constexpr bool kIsDeferred = true;  // See api/codec.h.
    std::string label;
    bool selected = false;
    std::optional<Line> line;  // To bring into view.
    bool idle = false;         // It only tells.
};

struct PanelPicker {
    static constexpr bool kIsDeferred = true;  // See api/codec.h.
    std::string label;
    bool guessed = false;
    std::vector<PanelOption> options;
};

struct MarchChart {
    static constexpr bool kIsDeferred = true;  // See api/codec.h.
    SiteId loop = kNoSite;
    std::optional<std::uint32_t> iteration{};  // The pinned one, from 0.
    std::vector<RayStep> steps{};              // Only those that can be drawn.
};

struct ToolPanel {
    std::string_view name;
    std::string title;
    std::string text;
    std::optional<float> progress;
    std::vector<PanelPicker> pickers{};
    std::vector<PanelOption> actions{};
    std::vector<PanelOption> items{};
    std::optional<Legend> legend{};
    std::optional<Chart> plot{};
    std::optional<std::array<int, 2>> plotFrames{};  // As in ToolView.
    std::optional<MarchChart> march{};
    std::optional<FieldShape> shape{};
    std::vector<TexelGrid> texels{};
};

struct Inspection {
    GpuStatusLine gpu;
    LineMarks marks;
    std::optional<ToolPanel> tool{};
    /// While a tool lays something over the picture, a number that changes whenever that does. The
    /// request `overlay` gives its pixels.
    std::optional<std::uint32_t> overlay{};
};

/// None before there is a shader.
[[nodiscard]] std::optional<Inspection> inspectionOf(const Figure& figure);

/// What the page makes its menus from.
struct OfferedTool {
    std::string_view name;
    std::string_view label;
    ToolOffer inBar;
    ToolOffer inTabs;
    ToolOffer forValue;
    OfferedWhen offeredWhen = OfferedWhen::Always;
    bool needsFragments = false;
};

/// By rank.
[[nodiscard]] std::vector<OfferedTool> offeredTools();

}  // namespace fragscope::api
