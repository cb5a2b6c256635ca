#pragma once

// What a front end shows of a figure's passes and frames.

#include <optional>
#include <string>
#include <vector>

#include "figure/view.h"

namespace fragscope {

/// On the way to a frame that is further off than the next.
struct Seek {
    int running = 0;  // The frame that is being run.
    float progress = 0;
};

struct FramesView {
    static constexpr bool kIsDeferred = true;  // See api/codec.h.
    int frame = 0;
    int first = 0;     // How far back the history reaches.
    int furthest = 0;  // The latest that there is to go back to.
    /// While it plays, the values beside the code are of a frame a moment ago.
    std::optional<int> probed{};
    std::optional<Seek> seek{};
    std::string history{};  // A sentence on how far back that reaches, and the memory it takes.
    bool hasBuffers = false;
    bool readsKeyboard = false;
};

inline namespace deferred {

/// The figure must have a `simulation`.
[[nodiscard]] FramesView framesView(const Figure& figure);
void addSimulationNotices(const Figure& figure, std::vector<Notice>& notices);
/// The pixel of a buffer that never finishes, if there is one.
[[nodiscard]] std::optional<Stoppage> stoppageOf(const Simulation& simulation);

}  // namespace deferred
}  // namespace fragscope
