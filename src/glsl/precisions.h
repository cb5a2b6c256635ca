#pragma once

#include "program/program.h"

namespace fragscope {

/// Gives each expression of a checked stage its `precision` and `rounds`, by section 4.5.2 of GLSL
/// ES 3.00, and the stage its `hasHalves`.
void resolvePrecisions(Program& program);

}  // namespace fragscope
