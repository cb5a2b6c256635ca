#pragma once

#include "figure/figure.h"
#include "figure/gestures.h"

namespace fragscope {

/// A Figure with the pointers and keys that drive it. Each front end has one.
struct LiveFigure {
    LiveFigure(Screen* screen, Gpu* gpu, Calendar calendar = localDate)
        : figure(screen, gpu, calendar) {}

    /// One frame's work. Returns whether it should be called again at the next.
    bool advance(double seconds, Deadline deadline) {
        const bool held = gestures.advance(seconds);
        return figure.update(seconds, deadline) || held;
    }

    Figure figure;
    Gestures gestures{figure};
};

}  // namespace fragscope
