#pragma once

// Which of a capture's draws left what is at a pixel.

#include "capture/capture.h"

namespace fragscope {
inline namespace deferred {

struct DrawnPixel {
    int draw = 0;
    Pixel pixel;
    int output = 0;  // As in `CapturedDraw::outputs`.
};

/// Where the pixel was before the copy.
[[nodiscard]] Pixel pixelCopiedTo(const CapturedStep& copy, Pixel pixel);

/// The last draw before that step which wrote a pixel of the target, through any copies. For a
/// pixel that `isNotFinite`, it is the one that made it so, since blending passes that on. None if
/// a clear, an upload or an earlier frame left it.
[[nodiscard]] std::optional<DrawnPixel> lastWriter(const Capture& capture, std::size_t step,
                                                   std::size_t target, Pixel pixel,
                                                   bool isNotFinite = false);

/// Likewise of a texel that a draw read. For a halving, it is of the texel at its middle.
[[nodiscard]] std::optional<DrawnPixel> writerOfTexel(const Capture& capture, int reader,
                                                      const CapturedImage& image, int level,
                                                      int layer, Pixel texel, bool isNotFinite);

}  // namespace deferred
}  // namespace fragscope
