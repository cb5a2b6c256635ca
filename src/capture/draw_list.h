#pragma once

// A capture's draws, as a reader picks among them.

#include <string>

#include "capture/capture.h"

namespace fragscope {
inline namespace deferred {

/// "12 triangles with program3.frag into target 1"
[[nodiscard]] std::string describeDraw(const Capture& capture, int number);

/// The pixels that the draw wrote on the page, and no others, at most `side` of them across and up.
/// What is too small to see in its whole target is shown larger.
[[nodiscard]] Image thumbnailOf(const Capture& capture, int number, int side);

}  // namespace deferred
}  // namespace fragscope
