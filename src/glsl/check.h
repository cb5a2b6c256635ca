#pragma once

#include "program/shader.h"

namespace fragscope {

/// Reads GLSL ES 1.00 or 3.00, with whatever its host would have put around it.
/// languages/check.h says what `otherMain` is.
[[nodiscard]] Checked checkGlsl(const Sources& sources, std::string_view otherMain = {});

}  // namespace fragscope
