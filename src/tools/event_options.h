#pragma once

// Things to press that lead to one occurrence in the probed run.

#include <string>

#include "inspect/two_runs.h"
#include "tools/tool.h"

namespace fragscope {
inline namespace deferred {

[[nodiscard]] ToolOption optionToGoTo(const Situation& now, std::string label, EventId event);
/// "Jump at line 12: angle = 3.1, against -3.1". There must be a second run.
[[nodiscard]] ToolOption optionForPair(const Situation& now, const std::string& heading,
                                       EventPair pair);

}  // namespace deferred
}  // namespace fragscope
