#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "program/program.h"

namespace fragscope {

/// Whether two runs gave the same number, as nearly as drivers can be expected to.
[[nodiscard]] inline bool floatsAgree(float first, float second) {
    constexpr double kTolerance = 1e-3;
    if (!std::isfinite(first) || !std::isfinite(second))
        return first == second || (std::isnan(first) && std::isnan(second));
    return std::abs(static_cast<double>(first) - second) <=
           kTolerance * std::max(1.0F, std::abs(first));
}

/// One pixel's run as a driver made it.
struct GpuTrace {
    /// An occurrence of a site for which `Site::isStep()` holds, with its whole value, or with its
    /// first scalars if it is large. A Call's Expression site, with no value, marks the entry to
    /// that call: after its arguments' steps and before its body's. A step's Part site follows it.
    struct Step {
        SiteId site = kNoSite;
        std::vector<Word> value;
    };

    std::vector<Step> steps;
    std::array<float, 4> color{};  // Of the plain draw, as in a Raster.
    bool discarded = false;
    bool exhausted = false;     // It ran out of its loop budget.
    bool complete = true;       // If not, the run went on past the last of `steps`.
    bool colorChanged = false;  // The instrumented shader's colour is not the plain draw's.
};

}  // namespace fragscope
