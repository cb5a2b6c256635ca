#include "figure/governor.h"

#include <algorithm>
#include <utility>

#include "draw/clock.h"

namespace fragscope {
namespace {

// A picture that takes longer than these is drawn again with fewer pixels.
constexpr double kSlowAnimationSeconds = 0.2;
constexpr int kSlowFramesAllowed = 3;
constexpr double kSlowFrameSeconds = 1.5;  // One such frame of an animation is enough.
constexpr double kSlowStillSeconds = 3;
constexpr int kMaxCoarseness = 32;
constexpr int kMostRefinements = 6;  // Or a shader on the border would change size for ever.

}  // namespace

void Stopwatch::lap(bool counts) {
    // A longer gap between two calls is a hidden tab, not drawing.
    constexpr double kLongestGapSeconds = 0.25;
    const double now = steadySeconds();
    const double gap = now - std::exchange(lastLap_, now);
    if (counts) seconds_ += std::min(gap, kLongestGapSeconds);
}

void Governor::observe(const DrawingPace& pace) {
    if (insisted_) return;
    int wanted = coarseness_;
    if (!pace.finished) {
        // A driver compiles during the first slices, so the drop is never sized from their pace.
        const double patience = pace.animating ? kSlowFrameSeconds : kSlowStillSeconds;
        if (pace.seconds > patience && pace.progress < 0.5) wanted *= pace.progress < 0.05 ? 4 : 2;
    } else {
        slowFrames_ = pace.animating && pace.seconds > kSlowAnimationSeconds ? slowFrames_ + 1 : 0;
        if (slowFrames_ >= kSlowFramesAllowed) wanted *= 2;
        // Four times the pixels would still take only half of what is allowed.
        const bool quick =
            8 * pace.seconds < (pace.animating ? kSlowAnimationSeconds : kSlowStillSeconds);
        if (quick && wanted > 1 && refinements_ < kMostRefinements) {
            wanted /= 2;
            ++refinements_;
        }
    }
    wanted = std::min(wanted, kMaxCoarseness);
    if (wanted == coarseness_) return;
    coarseness_ = wanted;
    slowFrames_ = 0;
}

void Governor::restart(bool frameIsHeld) {
    const int coarseness = frameIsHeld ? coarseness_ : 1;
    *this = {};
    coarseness_ = coarseness;
}

void Governor::insist() {
    insisted_ = true;
    coarseness_ = 1;
}

}  // namespace fragscope
