#pragma once

// A tool's answer, ready to draw. A front end that shows all of this shows every tool.

#include <array>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "draw/selector.h"
#include "inspect/frame_scan.h"
#include "inspect/ray_march.h"
#include "inspect/texel_grids.h"
#include "inspect/whole_run.h"
#include "tools/place.h"
#include "tools/tool_kinds.h"

namespace fragscope {

enum class Deed : std::uint8_t {
    None,
    Back,  // To where the reader was before the last `event`.
    SwapPixels,
    KeepVersion,
};

/// Something to press or to pick. It says all that it does, so a front end only hands it back.
struct ToolOption {
    std::string label;
    ToolChoice choice;
    std::optional<Pixel> pixel{};  // To pin.
    std::optional<Line> line{};    // To bring into view.
    bool selected = false;
    /// In the probed run. Its site is chosen, and its calls and iterations are pinned.
    std::optional<EventId> event{};
    Deed deed = Deed::None;
    std::optional<bool> half{};    // To turn half mode on or off.
    std::optional<Place> place{};  // To go to. Sites in `choice` count only if it is of this pass.
    /// To choose at `place`, which is in the other stage. Both checks of a shader give a stage's
    /// sites the same ids. With one, the sites in `choice` are that stage's too.
    std::optional<SiteId> site{};
    std::vector<Pin> pins{};  // For that site: the calls and iterations that pick its occurrence.
    bool idle = false;        // It only tells, and there is nothing to press.
};

struct ToolPicker {
    std::string label;
    bool guessed = false;
    std::vector<ToolOption> options{};
};

/// The claimed distance and the gradient. A tool gives it in the frame's pixels, and a Figure's
/// view in stage points.
struct FieldShape {
    glm::dvec2 center{0};
    std::array<glm::dvec2, 2> axes{};  // Of the circle, which a stretched space makes an ellipse.
    glm::dvec2 uphill{0};              // Its length is the slope.
    bool sound = true;
};

/// The open tool's panel. It points into the tool, and lasts until the next change.
struct ToolView {
    std::string title;
    std::string text{};  // Sentences, with names in backticks.
    std::optional<float> progress{};
    std::vector<ToolPicker> pickers{};
    std::vector<ToolOption> actions{};
    std::vector<ToolOption> items{};  // A list, such as of problems.
    const Legend* legend = nullptr;   // Of the Overlay.
    const Plot* plot = nullptr;
    /// The first and the last frame, if the plot is not along the probed row.
    std::optional<std::array<int, 2>> plotFrames{};
    const RayMarch* march = nullptr;
    std::optional<FieldShape> shape{};
    std::vector<TexelGrid> texels{};
    std::optional<ToolOption> conclusion{};  // Of a tool that `leads`, once it has its answer.
};

/// To lie over the whole picture, with straight alpha. One with a legend hides it.
struct Overlay {
    Image image;
    std::optional<Legend> legend{};
};

enum class MarkKind : std::uint8_t { Hazard, Mild, Gpu, Culprit };

struct LineNote {
    Line line;
    MarkKind kind = MarkKind::Hazard;
    std::string text;
    bool offersHalf = false;  // Half mode would show what it is about.
};

/// What is said about single lines of the code.
struct LineMarks {
    /// Hazards, where the GPU parts, and what the tool points out. What is in an included file is
    /// also noted where the shader's own file calls it, if that is known.
    std::vector<LineNote> notes;
    /// The lines to light, with the declarations of what they read. None unless the tool dims the
    /// others.
    std::optional<std::vector<Line>> lit;
    std::vector<LineCost> costs;  // At the probed pixel, if the tool counts them.
};

}  // namespace fragscope
