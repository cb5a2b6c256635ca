#pragma once

#include "program/shader.h"

namespace fragscope {

/// Gives an error for all that Fragscope runs and WebGL2 would not take as it is written, and drops
/// the shader if there is any. Comments and pragmas are no such thing: WebGL ignores them.
void holdToWebGl(Checked& checked);

}  // namespace fragscope
