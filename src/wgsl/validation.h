#pragma once

// The rules that the Checker leaves, since they need no types or span functions.

#include "wgsl/checker.h"

namespace fragscope::wgsl {

/// Before the Checker. If the module needs a compute stage or writes to memory that outlasts a
/// pixel, reports that once and returns true, and there is nothing more to say.
[[nodiscard]] bool refuseCompute(const syntax::Module& module, Reporter& reporter);

/// After `checkModule`, whether or not that found errors. It is all of those below.
void validate(Checker& checker);

void checkAttributes(Checker& checker);
/// Where each statement can go next: a missing `return`, a loop with no way out, and the like.
void checkBehaviours(Checker& checker);

// These need a module with no errors so far.
void checkLayouts(Checker& checker);
void checkInterfaces(Checker& checker);
void checkAliases(Checker& checker);
void checkUniformity(Checker& checker);

}  // namespace fragscope::wgsl
