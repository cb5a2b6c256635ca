#pragma once

#include <chrono>
#include <cstdint>

namespace fragscope {

/// About a millisecond of the evaluator's work: how often a Deadline is looked at.
inline constexpr std::int64_t kFuelPerSlice = 100'000;

[[nodiscard]] inline double steadySeconds() {
    using Seconds = std::chrono::duration<double>;
    return Seconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// When sliced work should hand control back. One slice is always done, so work always ends.
struct Deadline {
    double seconds = 0;

    [[nodiscard]] static Deadline after(double seconds) { return {steadySeconds() + seconds}; }
    [[nodiscard]] bool passed() const { return steadySeconds() >= seconds; }
};

}  // namespace fragscope
