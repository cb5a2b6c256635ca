#pragma once

#include <memory>

#include "eval/evaluator.h"

namespace fragscope {

/// With no `count`, one on each core. Null if that comes to a single thread.
[[nodiscard]] std::shared_ptr<Crew> crewOfThreads(int count);

}  // namespace fragscope
