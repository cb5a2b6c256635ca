#pragma once

#include <cstdint>

#include "draw/clock.h"

namespace fragscope {

/// About a millisecond of the evaluator's work: how often a Deadline is looked at.
inline constexpr std::int64_t kFuelPerSlice = 100'000;

/// When sliced work should hand control back. One slice is always done, so work always ends.
struct Deadline {
    double seconds = 0;

    [[nodiscard]] static Deadline after(double seconds) { return {steadySeconds() + seconds}; }
    [[nodiscard]] bool passed() const { return steadySeconds() >= seconds; }
};

/// For a ProbeJob or a FrameJob. Returns whether it is complete.
template <typename Job>
[[nodiscard]] bool advanceUntil(Job& job, Deadline deadline) {
    while (!job.advance(kFuelPerSlice)) {
        if (deadline.passed()) return false;
        if constexpr (requires { job.waits(); }) {
            if (job.waits()) return false;
        }
    }
    return true;
}

}  // namespace fragscope
