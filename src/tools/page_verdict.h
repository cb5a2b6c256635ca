#pragma once

// How one pixel's run of a captured draw compares with what the page really drew.

#include <optional>
#include <string>
#include <vector>

#include "tools/drawn_fragments.h"

namespace fragscope {
inline namespace deferred {

struct PageVerdict {
    enum class Kind : std::uint8_t {
        Agrees,
        Differs,
        AtEdge,     // It differs where drivers may: at the edge of a triangle.
        Hidden,     // The page's depth or stencil test hid the run's fragment.
        Untouched,  // The draw leaves the pixel alone, there and here.
        Unchecked,
    };

    Kind kind = Kind::Unchecked;
    std::string text{};  // One or two sentences.
    std::optional<PageMatch> match{};
    DrawnFragments passed{};  // Those of the whole draw that `match` is of.

    [[nodiscard]] std::string_view name() const;
};

/// `trace` is a run on `inputs`, which are of one of the capture's draws.
[[nodiscard]] PageVerdict verdictOn(const Capture& capture, Evaluator& evaluator,
                                    const Trace& trace, const Inputs& inputs);

/// "(1, 0.5, 0, 1)"
[[nodiscard]] std::string textOfTexel(const Texel& texel);
/// "the depth test", or whichever the draw has.
[[nodiscard]] std::string testsOf(const CapturedDraw& draw);

}  // namespace deferred
}  // namespace fragscope
