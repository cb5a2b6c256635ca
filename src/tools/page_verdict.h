#pragma once

// How one pixel's run of a captured draw compares with what the page really drew.

#include <optional>
#include <string>
#include <vector>

#include "capture/page_match.h"
#include "tools/prober.h"

namespace fragscope {
inline namespace deferred {

struct PageVerdict {
    enum class Kind : std::uint8_t {
        Agrees,
        Differs,
        AtEdge,     // It differs where drivers may: at the edge of a triangle.
        Hidden,     // The page's depth or stencil test left nothing to compare with.
        Untouched,  // The draw leaves the pixel alone, there and here.
        Unchecked,
    };

    Kind kind = Kind::Unchecked;
    std::string text{};  // One or two sentences.
    std::optional<PageMatch> match{};

    [[nodiscard]] std::string_view name() const;
};

/// One of the triangles, lines or points of a draw that is not discarded at a pixel.
struct DrawnFragment {
    std::uint32_t primitive = 0;  // Counting through the instances.
    Texel color{};
};

/// Those that are written one over another, the first first, and so ending with the run's own. None
/// if there are too many to run.
[[nodiscard]] std::optional<std::vector<DrawnFragment>> fragmentsUnder(Evaluator& evaluator,
                                                                       const Trace& trace,
                                                                       Inputs inputs);

/// `trace` is a run on `inputs`, which are of one of the capture's draws.
[[nodiscard]] PageVerdict verdictOn(const Capture& capture, Evaluator& evaluator,
                                    const Trace& trace, const Inputs& inputs);

/// "(1, 0.5, 0, 1)"
[[nodiscard]] std::string textOfTexel(const Texel& texel);
/// "the depth test", or whichever the draw has.
[[nodiscard]] std::string testsOf(const CapturedDraw& draw);

}  // namespace deferred
}  // namespace fragscope
