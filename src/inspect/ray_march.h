#pragma once

// A reader's own ray-marching loop, as steps along the ray.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "inspect/occurrences.h"

namespace fragscope {

struct RayRoles {
    SiteId distance = kNoSite;  // In the loop: the scene's distance from where the ray has got to.
    std::uint32_t scalar = 0;   // Of that value, as in `hit.x`.
    /// How far the ray has come, a float; or where it has got to, a vector.
    const Variable* travel = nullptr;

    bool operator==(const RayRoles&) const = default;
};

/// Loops that look like marchers: a variable grows by a value that was computed from it. In the
/// order of the text.
[[nodiscard]] std::vector<RayRoles> guessRays(const Outline& outline);

struct RayStep {
    std::uint32_t iteration = 0;
    double along = 0;  // From the ray's origin, or for a position, from the first step.
    double distance = 0;
    bool overshot = false;  // The step before went through the surface.
};

struct RayMarch {
    SiteId loop = kNoSite;
    std::vector<RayStep> steps;
    bool partial = false;
    std::string message;  // How many steps, how the loop ended, and any overshoot.
};

/// The run of the loop that the pins pick. None if it measured no distance at this pixel.
[[nodiscard]] std::optional<RayMarch> marchOf(const Occurrences& occurrences,
                                              const RayRoles& roles);

}  // namespace fragscope
