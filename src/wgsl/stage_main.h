#pragma once

#include "wgsl/entry_points.h"

namespace fragscope::wgsl {

/// Completes the checker's Program as the stage that `entry` starts, with a hidden `main`.
///
/// `other` is the entry point of `check`'s `otherMain`, or null. It runs in place of a fragment
/// stage's, and after a vertex stage's, since a vertex must still be placed.
void finishStage(Checker& checker, const EntryPoint& entry, const EntryPoint* other);

}  // namespace fragscope::wgsl
