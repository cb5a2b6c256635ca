#pragma once

#include <array>
#include <chrono>

namespace fragscope {

[[nodiscard]] inline double steadySeconds() {
    using Seconds = std::chrono::duration<double>;
    return Seconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// As `iDate` has it: the year, the month from 0, the day, and the seconds since midnight.
using Date = std::array<double, 4>;

/// By the wall clock, in the user's time zone.
[[nodiscard]] Date localDate();

}  // namespace fragscope
