#pragma once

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
    void setDate(HostState& host) const {
        if (calendar_) host.date = calendar_();
    }

private:
    Calendar calendar_;
    double owed_ = 0;
};

}  // namespace fragscope
