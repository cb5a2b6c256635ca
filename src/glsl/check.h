#pragma once

#include "program/shader.h"

namespace fragscope {

/// Reads GLSL ES 1.00 or 3.00, with whatever its host would have put around it.
[[nodiscard]] Checked check(const Sources& sources);

}  // namespace fragscope
