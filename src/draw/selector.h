#pragma once

#include <cstdint>
#include <vector>

#include "program/program.h"

namespace fragscope {

/// A demand on where an occurrence is: under this call, or in this iteration of this loop.
struct Pin {
    SiteId site = kNoSite;        // A Call's Expression site, or a Loop site.
    std::uint32_t iteration = 0;  // For a loop, from 0.

    bool operator==(const Pin&) const = default;
};

/// Picks one occurrence of a site, by the same rule at every pixel, on the CPU and on the GPU.
/// Of the occurrences that meet every pin, take the call path (the stack of call sites) of the
/// first; the answer is the last occurrence with that call path. So a scene function shows the
/// march's hit, not a shadow ray. A later `discard` does not undo the capture.
struct Selector {
    SiteId site = kNoSite;
    std::vector<Pin> pins;
    std::uint32_t firstScalar = 0;  // A Raster holds four scalars of the value, from this one.

    bool operator==(const Selector&) const = default;
};

}  // namespace fragscope
