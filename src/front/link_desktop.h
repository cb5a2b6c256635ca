#pragma once

#include "program/program.h"

namespace fragscope {
inline namespace deferred {

/// The output that feeds an input of the fragment stage, by desktop GLSL's rules and WGSL's: the
/// one at its location, or else the one with its name, which for a block's member is the block's
/// and its own. Null if there is none.
[[nodiscard]] const Variable* desktopOutputFor(const Variable& input, const Program& vertex);

}  // namespace deferred
}  // namespace fragscope
