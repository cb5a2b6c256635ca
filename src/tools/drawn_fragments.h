#pragma once

// One captured draw may cover a pixel many times, as particles do. A run is of one such fragment.

#include <optional>
#include <vector>

#include "capture/page_match.h"
#include "tools/prober.h"

namespace fragscope {
inline namespace deferred {

/// One of the triangles, lines or points of a draw that is not discarded at a pixel.
struct DrawnFragment {
    std::uint32_t primitive = 0;  // Counting through the instances.
    Texel color{};
    double depth = 0;  // As its corners give it.
};

using DrawnFragments = std::vector<DrawnFragment>;

/// The run must have a winner.
[[nodiscard]] DrawnFragment fragmentOf(const Trace& trace, const Inputs& inputs);

/// Those that are written one over another, the first first, and so ending with the run's own. None
/// if there are too many to run.
[[nodiscard]] std::optional<DrawnFragments> fragmentsUnder(Evaluator& evaluator, const Trace& trace,
                                                           Inputs inputs);

[[nodiscard]] std::optional<PageMatch> matchOfFragments(const Capture& capture,
                                                        const CapturedDraw& draw, Pixel pixel,
                                                        const DrawnFragments& fragments);

/// A capture tells whether any fragment passed the depth and the stencil test, but not which. These
/// are some that a test could have let through, and that give the page's colour: all on one side of
/// a depth, or else one alone. None if there are no such.
[[nodiscard]] std::optional<DrawnFragments> fragmentsThatPassed(const Capture& capture,
                                                                Evaluator& evaluator, Inputs inputs,
                                                                Pixel pixel);

}  // namespace deferred
}  // namespace fragscope
