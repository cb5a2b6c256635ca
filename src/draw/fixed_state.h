#pragma once

// What a draw is told besides its shaders and their inputs. A shader's pragmas give the usual
// part, and a capture gives the rest.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "draw/raster.h"
#include "program/draw_call.h"

namespace fragscope {

struct FixedState {
    Culling culling = Culling::None;
    bool frontIsClockwise = false;
    bool testsDepth = false;  // As `DrawCall::depthTest`, but for the next two.
    bool fartherWins = false;
    bool firstOfEqualsWins = false;
    bool opaque = false;  // Its picture leaves out the fourth number, which is no coverage.
    std::optional<Rect> viewport{};  // Where clip space lies, if that is not the whole frame.
    /// No pixel outside it is drawn. With a viewport, there is one inside that and the frame.
    std::optional<Rect> scissor{};

    bool operator==(const FixedState&) const = default;
};

/// One of a capture's draws.
struct DrawChoice {
    int number = 0;  // From 1. Zero where there is no capture, or for the one that it opens on.
    std::uint32_t primitives = UINT32_MAX;  // Only so many are drawn, counting through instances.

    bool operator==(const DrawChoice&) const = default;
};

[[nodiscard]] inline Rect intersectionOf(const Rect& a, const Rect& b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    return {x, y, std::max(std::min(a.x + a.width, b.x + b.width) - x, 0),
            std::max(std::min(a.y + a.height, b.y + b.height) - y, 0)};
}

}  // namespace fragscope
