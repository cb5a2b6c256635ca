#pragma once

#include <span>
#include <vector>

#include "tools/tool.h"

namespace fragscope {

/// What is noted on the code whatever the tool: its hazards, and where the GPU parts from the CPU.
/// `shown` picks the values that stand beside that code.
[[nodiscard]] std::vector<LineNote> unaskedNotes(const Situation& now, const Occurrences& shown,
                                                 std::span<const HazardNote> hazards,
                                                 const MarkedCode& code);

}  // namespace fragscope
