#pragma once

// Every way in which a Figure's state changes, each for `Figure::apply`. A command reads the figure
// as it was, and writes only the next state. Sites must be the current shader's.

#include <optional>
#include <string>
#include <vector>

#include "figure/clock.h"
#include "figure/overrides.h"
#include "figure/settings.h"
#include "tools/tool_view.h"

namespace fragscope {

class Figure;

// The probe.

struct PointAt {
    glm::dvec2 position{0.5, 0.5};
    void change(FigureState& state, const Figure& figure) const;
};

/// Also pauses time and keeps the frame's size, until Unpin.
struct PinPixel {
    Pixel pixel;
    void change(FigureState& state, const Figure& figure) const;
};

struct Unpin {
    void change(FigureState& state, const Figure& figure) const;
};

// What the picture shows.

/// Shows a site's picture, or with none the result.
struct ChooseSite {
    std::optional<SiteId> site{};
    bool byLine = false;  // It is what `Outline::siteOfLine` gave.
    std::optional<std::uint32_t> scalar{};
    void change(FigureState& state, const Figure& figure) const;
};

/// The same, but goes back to the result if that site is the one shown.
struct ToggleSite {
    SiteId site = kNoSite;
    bool byLine = false;
    void change(FigureState& state, const Figure& figure) const;
};

/// Chooses the calls and iterations that values and pictures are of.
struct SetPins {
    std::vector<Pin> pins{};
    void change(FigureState& state, const Figure& /*figure*/) const { state.pins = pins; }
};

struct ShowGrey {
    bool grey = false;
    void change(FigureState& state, const Figure& /*figure*/) const { state.grey = grey; }
};

struct LockRange {
    bool locked = false;
    void change(FigureState& state, const Figure& figure) const;
};

/// Locks the range at a low and a high number, or with none has it fitted to the picture again.
struct SetRange {
    std::optional<glm::dvec2> range{};
    Refusal change(FigureState& state, const Figure& figure) const;
};

/// Draws one of `channelNames` alone, or with none the whole value.
struct ShowChannel {
    std::optional<int> channel{};
    Refusal change(FigureState& state, const Figure& figure) const;
};

/// With none, the frame has the shader's own size or else the stage's.
struct FixSize {
    std::optional<glm::ivec2> size{};
    Refusal change(FigureState& state, const Figure& figure) const;
};

struct RevealListing {
    bool revealed = false;
    void change(FigureState& state, const Figure& /*figure*/) const {
        state.listing.revealed = revealed;
    }
};

// Tools.

/// Opens a tool, or with none closes it and cancels its work.
struct OpenTool {
    ToolChoice choice{};
    Refusal change(FigureState& state, const Figure& figure) const;
};

struct TakeOption {
    ToolOption option;
    void change(FigureState& state, const Figure& figure) const;
};

// Watches.

/// Adds one, or with an `index` changes that one.
struct SetWatch {
    WatchSpec watch;
    std::optional<std::uint32_t> index{};
    Refusal change(FigureState& state, const Figure& figure) const;
};

struct RemoveWatch {
    std::uint32_t index = 0;
    Refusal change(FigureState& state, const Figure& figure) const;
};

/// Shows its picture in place of the result, or if it is shown, the result again.
struct ToggleWatch {
    std::uint32_t index = 0;
    Refusal change(FigureState& state, const Figure& figure) const;
};

/// Shows where a condition holds, and pins the next of those pixels.
struct FindWatch {
    std::uint32_t index = 0;
    Refusal change(FigureState& state, const Figure& figure) const;
};

// What the shader is given.

struct ComputeInHalves {
    bool on = false;
    void change(FigureState& state, const Figure& /*figure*/) const { state.half = on; }
};

/// As a reader does, which takes the uniform out of its animation's hands.
struct SetUniform {
    std::string name;
    std::vector<double> values;
    Refusal change(FigureState& state, const Figure& figure) const;
};

/// Sets an input to the value that it has at the probed pixel, which gives it a control; or lets it
/// go back to whatever feeds it or stands in.
struct HoldInput {
    std::string name;
    bool held = true;
    Refusal change(FigureState& state, const Figure& figure) const;
};

/// As a program does: many at once, and nothing else changes.
struct SetUniforms {
    decltype(FigureState::uniforms) values;
    void change(FigureState& state, const Figure& figure) const;
};

/// The sampler keeps its way up and its format, and each axis its wrap unless the first's changes.
struct SetTexture {
    std::string sampler;
    std::string image;
    Filter filter = Filter::Mipmap;
    Wrap wrap = Wrap::Repeat;
    Refusal change(FigureState& state, const Figure& figure) const;
};

struct SetPlaying {
    bool playing = true;
    void change(FigureState& state, const Figure& figure) const;
};

struct SetTime {
    double seconds = 0;
    void change(FigureState& state, const Figure& /*figure*/) const { state.host.setTime(seconds); }
};

/// Moves time on, and with it the `@animate` uniforms.
struct Tick {
    double seconds = 0;
    const Clock& clock;
    void change(FigureState& state, const Figure& figure) const;
};

struct DragSetsMouse {
    bool on = false;
    void change(FigureState& state, const Figure& /*figure*/) const { state.dragSetsMouse = on; }
};

/// Gives the shader's mouse a pixel, or with none lets its button go.
struct FeedMouse {
    std::optional<Pixel> pixel{};
    bool pressed = false;  // The button has just gone down.
    void change(FigureState& state, const Figure& figure) const;
};

/// The frame in which the button went down has been drawn.
struct EndMousePress {
    void change(FigureState& state, const Figure& /*figure*/) const {
        state.host.mouseJustPressed = false;
    }
};

/// The mouse is counted in pixels, and stays at its place in a picture that gains or loses them.
struct ScaleMouse {
    float factor = 1;
    void change(FigureState& state, const Figure& figure) const;
};

// The camera.

/// Moves the `@orbit` camera, or else the `@view`, or else the Lens.
struct MoveCamera {
    Motion motion;
    void change(FigureState& state, const Figure& figure) const;
};

/// Moves the Lens, whatever camera the shader has.
struct MoveLens {
    Motion motion;
    void change(FigureState& state, const Figure& figure) const;
};

struct SetLens {
    Lens lens{};
    void change(FigureState& state, const Figure& /*figure*/) const { state.lens = lens; }
};

/// Undoes every move.
struct ResetCamera {
    void change(FigureState& state, const Figure& figure) const;
};

/// Puts back what a drag has moved: the probe, the Lens and perhaps the uniforms.
struct TakeBackDrag {
    const FigureState& before;
    bool uniformsToo = false;
    void change(FigureState& state, const Figure& figure) const;
};

// All of the state.

/// Goes back to the attributes.
struct Reset {
    bool keepsImagesAndSize = false;  // For a front end in which they could not be chosen again.
    void change(FigureState& state, const Figure& figure) const;
};

/// Takes what `savedState` gave. Returns what could not be restored.
struct Restore {
    Settings settings;
    std::vector<SettingProblem> change(FigureState& state, const Figure& figure) const;
};

/// Takes another figure's probe, clock and same-named uniforms.
struct FollowFigure {
    const Figure& leader;
    void change(FigureState& state, const Figure& figure) const;
};

}  // namespace fragscope
