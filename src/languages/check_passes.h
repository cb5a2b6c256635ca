#pragma once

#include "program/pass.h"

namespace fragscope {

/// Checks the main file as the Image pass, and every pass that goes with it: those that it names
/// in pragmas, the files that are called as Shadertoy's tabs are, and glslViewer's blocks.
[[nodiscard]] CheckedPasses checkPasses(Sources sources);

}  // namespace fragscope
