#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "figure/figure.h"

namespace fragscope {

enum class PointerPhase : std::uint8_t { Down, Move, Up, Cancel };

struct PointerInput {
    PointerPhase phase = PointerPhase::Move;
    int id = 0;
    glm::dvec2 point{0, 0};  // On the stage.
    bool touch = false;
    bool mayScroll = false;  // A swipe up or down from here scrolls the page.
    bool unfocused = false;  // The figure does not have the keyboard's focus.
};

/// Where a finger holds the crosshair without hiding it: a stage point.
[[nodiscard]] glm::dvec2 gripPoint(const Figure& figure);

/// Turns a front end's raw pointers and keys into a Figure's commands.
class Gestures {
public:
    explicit Gestures(Figure& figure) : figure_(&figure) {}

    void pointer(const PointerInput& input);
    /// Keys are named as in `@keys`, with `Enter`, `Escape`, `Plus`, `Minus` and `Ctrl+`.
    /// `onPicture` is false while some other part of the figure has focus. Returns whether the key
    /// was used. A shader that reads the keyboard gets the key with this `code`, or failing that
    /// with this name.
    bool keyDown(std::string_view key, bool onPicture, bool repeat = false, int code = 0);
    /// Takes the name without `Shift+`, since Shift may be let go first. Empty for every key.
    void keyUp(std::string_view key, int code = 0);
    /// Moves what held keys move. Returns whether any is held.
    bool advance(double seconds);
    /// Moves a `@handle` by stage pixels.
    void nudgeHandle(std::string_view uniform, glm::dvec2 offset);

private:
    enum class Drag : std::uint8_t { Probe, Handle, Camera, Mouse, Pinch, Scroll };

    struct Contact {
        int id = 0;
        glm::dvec2 point{0, 0};
    };
    struct HeldKey {
        std::string key;
        std::string uniform;
        double perSecond = 1;
    };

    void press(const PointerInput& input);
    void follow(const PointerInput& input, std::vector<Contact>::iterator contact);
    void takeBackDrag();
    void drag(const PointerInput& input, glm::dvec2 previous);
    void pinch(glm::dvec2 from, glm::dvec2 to, glm::dvec2 other);
    void click(const PointerInput& input);
    bool pressBoundKey(std::string_view key, bool repeat);
    void letGo(std::string_view key);
    void slide(const Uniform& uniform, double distance);

    Figure* figure_;
    std::vector<Contact> contacts_;
    Drag drag_ = Drag::Probe;
    std::string handle_;
    PointerInput press_;
    FigureState beforePress_;
    glm::dvec2 offset_{0, 0};  // From the pointer to what it drags.
    bool moved_ = false;
    std::vector<HeldKey> held_;
    bool keysDragMouse_ = false;
};

}  // namespace fragscope
