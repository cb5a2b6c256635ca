#pragma once

#include <cstddef>
#include <functional>

namespace fragscope {

/// Runs `task(0)` to `task(count - 1)` in child processes, so that a driver that crashes, or takes
/// over `seconds`, costs only that task.
void runIsolated(std::size_t count, int workers, unsigned seconds,
                 const std::function<void(std::size_t)>& task);

}  // namespace fragscope
