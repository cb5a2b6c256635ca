#pragma once

// What the panes draw with. All lengths are points, which are `pixelRatio` device pixels.

#include <imgui.h>

#include <array>
#include <glm/vec2.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "workbench/number_fields.h"
#include "workbench/theme.h"

namespace fragscope {

struct Box {
    ImVec2 min;
    ImVec2 max;

    [[nodiscard]] static Box at(ImVec2 corner, ImVec2 size) { return {corner, corner + size}; }
    [[nodiscard]] static Box around(ImVec2 center, float reach) {
        return {center - ImVec2(reach, reach), center + ImVec2(reach, reach)};
    }
    [[nodiscard]] ImVec2 size() const { return max - min; }
    [[nodiscard]] ImVec2 center() const { return (min + max) / 2; }
    [[nodiscard]] bool holds(ImVec2 point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
    [[nodiscard]] bool meets(const Box& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y &&
               other.min.y < max.y;
    }
};

[[nodiscard]] inline ImVec2 toImGui(glm::dvec2 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}
[[nodiscard]] inline glm::dvec2 toGlm(ImVec2 point) { return {point.x, point.y}; }

using Swatch = std::optional<std::array<float, 4>>;

/// The fonts, and a record of what was drawn where: a canvas has no document for a script or a
/// test to read.
class Ui {
public:
    Fonts fonts;
    float pixelRatio = 0;
    /// Dear ImGui rounds the pointer down to a whole point, which may be several pixels.
    ImVec2 exactPointer;
    NumberFields numbers;
    bool clockInMenuBar = false;  // A narrow window has no room for it.

    void keepReport() { reporting_ = true; }
    [[nodiscard]] bool reporting() const { return reporting_; }
    void beginFrame();
    /// Its name in the report is `kind`, then a space and `which` if there is one.
    /// Marks of one name are reported as one, with a line of text each and the last one's box.
    void mark(std::string_view kind, std::string_view which, Box box, std::string_view text = {});
    void markLastItem(std::string_view kind, std::string_view which, std::string_view text = {});
    /// JSON: `{"NAME": {"box": [x, y, width, height], "text": "…"}, …}`.
    [[nodiscard]] std::string report() const;

    /// Call it inside each window that can scroll.
    void noteScrolling();
    /// Whether what is under the pointer can scroll further up, if `direction` is negative, or
    /// down.
    [[nodiscard]] bool wheelScrolls(double direction) const {
        return direction < 0 ? scrollsUp_ : scrollsDown_;
    }

    /// The label may end in `##id`.
    bool button(const char* label, const char* hint = nullptr, bool enabled = true);
    bool toggle(const char* label, bool on, const char* hint = nullptr);
    /// Says what pressing it would do.
    bool playButton(bool playing);
    bool tab(const char* label, bool shown);
    bool beginMenu(const char* label);
    bool menuItem(const char* label, const char* keys = nullptr, bool enabled = true);
    /// A swatch if there is one, then the text in the code font.
    void value(std::string_view text, const Swatch& swatch = {}, ImU32 color = ink::kValue) const;

private:
    struct Mark {
        Box box;
        std::string text;
    };

    bool reporting_ = false;
    std::map<std::string, Mark> marks_;
    bool scrollsUp_ = false;
    bool scrollsDown_ = false;
};

/// Returns the width.
float drawText(ImFont* font, ImVec2 corner, ImU32 color, std::string_view text, float scale = 1);
[[nodiscard]] float textWidth(ImFont* font, std::string_view text, float scale = 1);
void drawSwatch(Box box, const std::array<float, 4>& color);
/// The core's messages put names in backticks, for front ends that can change font in a line.
[[nodiscard]] std::string withoutBackticks(std::string_view message);
/// Wrapped to the pane's width, and never read as a format.
void paragraph(std::string_view text, ImU32 color = ink::kMuted);
/// A modal window that shows while `open`. Escape clears that.
[[nodiscard]] bool beginDialog(const char* title, bool open, float width);
void endDialog(bool& open);
void tooltip(const std::string& text);
/// A tooltip for the last item, once the pointer has rested on it.
void hint(const char* text);
/// Whether the pointer has stayed where this button last went down.
[[nodiscard]] bool isClick(ImGuiMouseButton button = ImGuiMouseButton_Left);

}  // namespace fragscope
