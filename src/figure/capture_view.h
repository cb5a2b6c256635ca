#pragma once

// What a front end shows of a captured frame. The figure must have one.

#include <optional>
#include <string>
#include <vector>

#include "figure/view.h"
#include "tools/page_verdict.h"

namespace fragscope {
inline namespace deferred {

/// Of the run on show. None before the first, and while the text has errors.
[[nodiscard]] std::optional<PageVerdict> pageVerdict(const Figure& figure);

/// The draw's own, and then what is amiss with the textures and the uniforms that the run reads.
[[nodiscard]] std::vector<std::string> gapsOfRun(const Capture& capture, const Outline& outline,
                                                 const Trace* trace, const Inputs& inputs);

void addCaptureNotices(const Figure& figure, std::vector<Notice>& notices);

/// Where to start reading: the last line of the listing that gave the run its result.
[[nodiscard]] std::optional<int> lineOfResult(const Figure& figure);

}  // namespace deferred
}  // namespace fragscope
