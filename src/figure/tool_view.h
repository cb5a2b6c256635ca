#pragma once

// What a front end shows of a Figure's Inspector, ready to draw.

#include <optional>

#include "figure/figure.h"

namespace fragscope {

/// None unless a tool is open. Hand an option back with TakeOption.
[[nodiscard]] std::optional<ToolView> toolView(const Figure& figure);
/// Null while a site's picture is shown, unless the tool only tints it.
[[nodiscard]] const Overlay* overlayOf(const Figure& figure);
[[nodiscard]] GpuStatusLine gpuStatus(const Figure& figure);

/// For the listing. It is quick.
[[nodiscard]] LineMarks lineMarks(const Figure& figure);
/// For an open call: only what happened inside that one call. It takes a pass over the trace.
[[nodiscard]] LineMarks lineMarks(const Figure& figure, const OpenCall& call);

}  // namespace fragscope
