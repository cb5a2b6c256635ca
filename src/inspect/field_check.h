#pragma once

// Whether a float is the distance that it claims to be.

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "inspect/occurrences.h"
#include "inspect/slope.h"

namespace fragscope {

/// The traces of a pixel and its neighbours, in the order of kSlopeOffsets. A neighbour outside
/// the frame is null.
using NeighbourTraces = std::array<const Trace*, 5>;

struct FieldRoles {
    SiteId distance = kNoSite;
    std::uint32_t scalar = 0;   // Of the distance's value.
    SiteId position = kNoSite;  // A vec2 or a vec3. With none, distances are in pixels.
};

/// The vectors that fed a distance and vary over the picture, the likeliest position first.
[[nodiscard]] std::vector<SiteId> positionCandidates(const Outline& outline,
                                                     const NeighbourTraces& traces, SiteId distance,
                                                     std::span<const Pin> pins);

enum class FieldVerdict : std::uint8_t {
    Exact,       // Its slope is 1.
    Bound,       // Below 1: it understates the distance, which is safe.
    Overstated,  // Above 1.
    Unproven,    // Below 1 in this slice of a 3D field, which even a true distance may be.
};

struct FieldCheck {
    double distance = 0;
    Slope slope;
    FieldVerdict verdict = FieldVerdict::Exact;
    /// The operation that first turned a position or a distance into something with this slope.
    SiteId culprit = kNoSite;
    EventId culpritEvent = kNoEvent;
    bool partial = false;
    std::string message;
};

/// None if the distance did not run here, or the position does not move with the pixel.
[[nodiscard]] std::optional<FieldCheck> checkField(const Outline& outline,
                                                   const NeighbourTraces& traces,
                                                   const FieldRoles& roles,
                                                   std::span<const Pin> pins);

}  // namespace fragscope
