#pragma once

#include "diagram/sheet.h"
#include "diagram/space.h"

namespace fragscope {

/// Marks this event's `vec2` on the picture, if the run shows whose space it is in: the shader
/// measures between it and a position, or it is one, and then its axes are drawn too. Any other
/// `vec2` may be a size or a pair of weights, and a dot for it would mislead.
void markAsPoint(const ProbedRun& run, const Viewport& viewport, EventId event, Sheet& sheet);

}  // namespace fragscope
