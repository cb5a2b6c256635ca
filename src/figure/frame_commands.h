#pragma once

// The commands, as in figure/commands.h, that move among a shader's passes and frames.

#include <optional>
#include <string>

#include "figure/overrides.h"
#include "tools/place.h"

namespace fragscope {

class Figure;

/// Shows a pass's code, picture and values. What was chosen in another pass's code is let go.
struct ShowPass {
    std::string name;             // It may name a corner too, as `Vertex 2` does.
    std::optional<int> face{};    // Of the cube map.
    std::optional<int> corner{};  // Of the vertex stage, from 0.
    Refusal change(FigureState& state, const Figure& figure) const;
};

/// While a buffer's code and values are on show, the picture can stay Image's.
struct KeepImageOnShow {
    bool on = false;
    void change(FigureState& state, const Figure& /*figure*/) const { state.keepsImage = on; }
};

/// Also pauses.
struct GoToFrame {
    int frame = 0;
    void change(FigureState& state, const Figure& figure) const;
};

/// Stays at the frame that has been reached on the way to another.
struct StopSeeking {
    void change(FigureState& state, const Figure& figure) const;
};

/// Goes to frame 0 with empty buffers, and forgets the recorded input.
struct Restart {
    void change(FigureState& state, const Figure& figure) const;
};

/// For buffers that get another size unasked. A frame that the reader stopped at stays on show.
struct RestartAtNewSize {
    void change(FigureState& state, const Figure& figure) const;
};

/// Runs all the frames up to this one again, with the present text and the recorded input.
struct RunAgain {
    void change(FigureState& state, const Figure& figure) const;
};

/// Undoes the latest input that took the place of what was recorded after it.
struct BringBackInput {
    void change(FigureState& state, const Figure& figure) const;
};

/// For a shader that reads the keyboard. Returns whether it took the key, which it does not while
/// it is paused with recorded input still to come.
struct FeedKey {
    std::string key;  // As `keyNamed` takes it. Empty to let every key go.
    bool down = false;
    bool change(FigureState& state, const Figure& figure) const;
};

/// Leaves the state's pass for another, as ShowPass does.
void leavePass(const GoodPass& from, const GoodPass& to, FigureState& state);
/// Likewise for two shaders, even if their passes have one name. It leaves `pass` as it is.
void leaveShader(const GoodPass& from, const GoodPass& to, FigureState& state);
/// Drops all that names a site, and a tool that cannot go along to such a stage.
void forgetSites(Stage next, FigureState& state);

inline namespace deferred {

/// Pins a pixel of a pass in a frame.
void goToPlace(const Figure& figure, const Place& place, FigureState& state);

}  // namespace deferred
}  // namespace fragscope
