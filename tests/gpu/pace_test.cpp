#include "gpu/pace.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace fragscope {
namespace {

constexpr double kAnimationFrame = 1.0 / 60;

/// Draws slices on a make-believe GPU that is looked at once an animation frame. Returns the
/// longest that one kept it busy.
double drawSlices(Pace& pace, int slices, double secondsPerPixel, double compileSeconds = 0) {
    constexpr double kFramePixels = 1e6;
    double now = 0;
    double longest = 0;
    for (int slice = 0; slice < slices; ++slice) {
        const double pixels = pace.needsTrial() ? Pace::kTrialSide * Pace::kTrialSide
                                                : std::min(pace.pixels(), kFramePixels);
        const double end = now + pixels * secondsPerPixel + (slice == 0 ? compileSeconds : 0);
        longest = std::max(longest, pixels * secondsPerPixel);
        pace.begin(pixels, now);
        while ((now += kAnimationFrame) < end) pace.stillRunning(now);
        pace.ended(now);
    }
    return longest;
}

TEST(Pace, ALightProgramStartsWithWholeFrames) {
    const Pace pace(100);
    EXPECT_FALSE(pace.needsTrial());
    EXPECT_GE(pace.pixels(), 1e6);
}

TEST(Pace, AFastGpuSoonGetsWholeFramesDespiteASlowFirstDraw) {
    Pace pace(HUGE_VAL);
    EXPECT_TRUE(pace.needsTrial());
    drawSlices(pace, 7, 1e-9, 2);
    EXPECT_GE(pace.pixels(), 1e6);
}

TEST(Pace, ASlowGpuIsNeverBusyForLong) {
    for (const double secondsPerPixel : {1e-6, 3e-5, 5e-4}) {
        Pace pace(HUGE_VAL);
        EXPECT_LE(drawSlices(pace, 100, secondsPerPixel), 4 * Pace::kSliceSeconds);
    }
}

TEST(Pace, SlicesGrowOnAPageWhoseFramesAreSlow) {
    Pace pace(HUGE_VAL);
    for (int slice = 0; slice < 10; ++slice) {
        pace.begin(pace.pixels(), slice);
        pace.stillRunning(slice + 0.1);
        pace.ended(slice + 0.2);
    }
    EXPECT_GE(pace.pixels(), 1e6);
}

TEST(Pace, SlicesShrinkWhenAProgramTurnsHeavy) {
    Pace pace(HUGE_VAL);
    drawSlices(pace, 10, 1e-9);
    drawSlices(pace, 3, 1e-5);
    EXPECT_LE(pace.pixels() * 1e-5, 2 * Pace::kSliceSeconds);
}

}  // namespace
}  // namespace fragscope
