#pragma once

#include <chrono>

namespace fragscope {

[[nodiscard]] inline double steadySeconds() {
    using Seconds = std::chrono::duration<double>;
    return Seconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace fragscope
