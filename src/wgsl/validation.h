#pragma once

#include "wgsl/checker.h"

namespace fragscope::wgsl {

/// Before the Checker. If the module needs a compute stage or writes to memory that outlasts a
/// pixel, reports that once and returns true, and there is nothing more to say.
[[nodiscard]] bool refuseCompute(const syntax::Module& module, Reporter& reporter);

/// After `checkModule`, whether or not that found errors: the rules that the Checker leaves.
void validate(Checker& checker);

}  // namespace fragscope::wgsl
