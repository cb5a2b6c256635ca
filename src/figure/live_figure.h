#pragma once

#include "figure/figure.h"
#include "figure/gestures.h"
#include "figure/inspector.h"

namespace fragscope {

/// A Figure with what drives it and what looks into it, kept in step. Each front end has one.
struct LiveFigure {
    LiveFigure(Screen* screen, Gpu* gpu, Calendar calendar = localDate)
        : figure(screen, gpu, calendar) {}

    /// One frame's work. Returns whether it should be called again at the next.
    bool advance(double seconds, Deadline deadline) {
        const bool held = gestures.advance(seconds);
        const bool busy = figure.update(seconds, deadline);
        return inspector.update(deadline) || busy || held;
    }

    /// The probe alone, for answering the pointer in the frame in which it moved.
    void answerPointer(Deadline deadline) {
        figure.updateValues(deadline);
        if (figure.shader()) inspector.follow(deadline);
    }

    Figure figure;
    Gestures gestures{figure};
    Inspector inspector{figure};
};

}  // namespace fragscope
