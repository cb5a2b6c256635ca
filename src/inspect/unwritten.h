#pragma once

// The wording of the hazards about what was never written.

#include <string>

#include "inspect/dataflow.h"

namespace fragscope {

/// For an UninitializedRead. It names the function, if one handed back an empty `out` parameter.
[[nodiscard]] std::string unwrittenReadMessage(const Dataflow& dataflow, const HazardEvent& hazard);
/// For an UnwrittenOutput. It names the channels, unless they are all unwritten.
[[nodiscard]] std::string unwrittenOutputMessage(const Dataflow& dataflow);

}  // namespace fragscope
