#pragma once

// Whether a shader's output is what the page's own GPU left in the target.

#include <span>

#include "capture/capture.h"

namespace fragscope {
inline namespace deferred {

struct PageMatch {
    Texel page{};
    Texel expected{};  // The output, after the draw's blending and in the range of its target.
    bool agrees = false;
};

/// What a pixel of the draw's target holds once a fragment is written over it.
[[nodiscard]] Texel writtenOver(const Capture& capture, const CapturedDraw& draw,
                                const Texel& fragment, const Texel& pixel);

/// `outputs` are of the draw's fragments at that pixel, in the order in which they were drawn. None
/// if the capture lacks what it takes to tell.
[[nodiscard]] std::optional<PageMatch> matchWithPage(const Capture& capture,
                                                     const CapturedDraw& draw, Pixel pixel,
                                                     std::span<const Texel> outputs);

}  // namespace deferred
}  // namespace fragscope
