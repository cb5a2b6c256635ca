#pragma once

#include <cstddef>
#include <functional>

namespace fragscope {

using NumberedTask = std::function<void(std::size_t)>;

/// Runs `task(0)` to `task(count - 1)`, each in a child process, so that one that crashes, or takes
/// over `seconds`, costs only itself. `crashed` is told of the former.
void runIsolated(std::size_t count, int workers, unsigned seconds, const NumberedTask& task,
                 const NumberedTask& crashed);

}  // namespace fragscope
