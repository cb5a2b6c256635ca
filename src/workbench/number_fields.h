#pragma once

#include <imgui.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fragscope {

/// The number that a person means by `text`, whose decimal mark may be a comma. There is none
/// unless the whole text is one number, and a float can hold it.
[[nodiscard]] std::optional<double> typedNumber(std::string_view text);

/// Numbers that can be dragged, or typed after a Ctrl+click. Dear ImGui would take the `0` of
/// `0,45`, or `1e40`, without a word, so a field turns into a plain text box, which is read here.
/// While it is no number, the field has the value that it had before the typing began.
class NumberFields {
public:
    struct Style {
        const char* format = "%.3f";
        double low = 0;  // Dragging keeps within these, if they differ. Typing need not.
        double high = 0;
        float speed = 0;  // For each point dragged. With none, it is a slider.
    };

    /// Call it before the frame's fields, which may not include the one that is being typed in.
    void beginFrame();
    /// Whether the next field that is drawn opens for typing, as it does after Tab.
    void openNext(bool opens) { tabbedOn_ = opens; }
    /// A field for each value, across the next item's width. Returns whether it changed any.
    bool edit(std::span<double> values, const Style& style);
    /// The same for three or four channels, with a swatch that opens a picker.
    bool editColor(std::span<double> channels);

    /// Whether the last change was typed, and not dragged.
    [[nodiscard]] bool typed() const { return typed_; }
    /// Whether a field was left in this frame, even for another.
    [[nodiscard]] bool endedTyping() const { return ended_; }
    /// What is in the field that is being typed in, if one is.
    [[nodiscard]] std::optional<std::string_view> typing() const;
    /// Why the text that was last left in a field was not taken. It is told once.
    [[nodiscard]] std::string takeComplaint();

private:
    bool editOne(double& value, const Style& style);
    void beginTyping(ImGuiID id, double value, const char* format);
    /// Returns the value that the field's text stands for.
    double type();
    void endTyping();

    ImGuiID typingIn_ = 0;
    std::string text_;
    bool focused_ = false;  // The text box has had the keyboard.
    int framesTyped_ = 0;
    bool drawn_ = false;  // In this frame.
    bool ended_ = false;
    ImGuiID lastField_ = 0;
    ImGuiID tabbedTo_ = 0;
    bool tabbedOn_ = false;  // The next field takes over.
    double before_ = 0;
    bool retyped_ = false;
    std::string refused_;  // The field's text, while that is no number.
    std::string complaint_;
    bool typed_ = false;
};

}  // namespace fragscope
