#pragma once

#include "eval/geometry.h"
#include "eval/trace.h"

namespace fragscope::eval {

/// All but its corners' outputs and runs, and the count of others.
[[nodiscard]] Winner describeWinner(const Geometry& geometry, std::uint32_t shape, Pixel pixel);

}  // namespace fragscope::eval
