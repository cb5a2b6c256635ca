#pragma once

#include <string>

#include "inspect/dataflow.h"

namespace fragscope {

/// Words a DerivativeJump or a HalfPrecision, from the finding that the trace holds for it.
[[nodiscard]] std::string trialMessage(const Dataflow& dataflow, const HazardEvent& hazard);

}  // namespace fragscope
