#pragma once

#include <algorithm>
#include <utility>

#include "draw/inputs.h"

namespace fragscope {

/// Tells the date.
using Calendar = Date (*)();

/// Turns the time that passes between frames into a shader's time.
class Clock {
public:
    /// With no Calendar the date stays zero, so that the same state always gives the same picture.
    explicit Clock(Calendar calendar) : calendar_(calendar) {}

    /// Returns how far the shader's time moves now. While `held` it moves not at all, and it makes
    /// up for that afterwards.
    [[nodiscard]] double take(double seconds, bool running, bool held) {
        owed_ = running ? owed_ + seconds : 0;
        return held ? 0 : std::exchange(owed_, 0);
    }
    /// The same for a shader whose every frame must be drawn: it moves by one frame or not at all,
    /// and never makes up for more than half of one.
    [[nodiscard]] double takeFrame(double seconds, bool running, bool held) {
        constexpr double kFrame = 1 / kFramesPerSecond;
        owed_ = running ? std::min(owed_ + seconds, 1.5 * kFrame) : 0;
        // A screen's own sixtieths are never exact.
        if (held || owed_ < 0.75 * kFrame) return 0;
        owed_ -= kFrame;
        return kFrame;
    }
    void setDate(HostState& host) const {
        if (calendar_) host.date = calendar_();
    }

private:
    Calendar calendar_;
    double owed_ = 0;
};

}  // namespace fragscope
