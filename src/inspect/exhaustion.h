#pragma once

#include <optional>

#include "eval/trace.h"
#include "program/shader.h"

namespace fragscope {

/// Where a run that ran out of operations was stopped. Of nested loops it is the innermost that has
/// gone round more this time than in all its earlier runs, since one that keeps ending is not
/// endless. None if it was in no loop.
[[nodiscard]] std::optional<Span> unfinishedLoop(const Shader& shader, const Trace& probed);

}  // namespace fragscope
