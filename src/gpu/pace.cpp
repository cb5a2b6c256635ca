#include "gpu/pace.h"

#include <algorithm>

#include "instrument/instrument.h"

namespace fragscope {
namespace {

/// About what a software rasteriser evaluates in a tenth of a second.
constexpr double kSafeExpressions = 2e8;
constexpr double kTrialPixels = Pace::kTrialSide * Pace::kTrialSide;
static_assert(kSafeExpressions / kTrialPixels == kMostCostWithoutTrial);
constexpr double kMinPixels = Pace::kMinSliceSide * Pace::kMinSliceSide;
/// A quick slice is mostly the wait for the next animation frame, so its time is far too high.
constexpr double kBoldGrowth = 4;
constexpr double kMostChange = 16;
constexpr int kCarefulSlices = 8;
constexpr double kLongestSliceSeconds = 0.3;
constexpr double kLateFrames = 2.9;

}  // namespace

Pace::Pace(double worstCost)
    : pixels_(std::max(kSafeExpressions / std::max(worstCost, 1.0), kMinPixels)),
      needsTrial_(worstCost > kMostCostWithoutTrial) {}

void Pace::begin(double pixels, double nowSeconds) {
    slicePixels_ = pixels;
    sliceStart_ = nowSeconds;
    seenRunningFor_ = 0;
    shortestGap_ = kLongestSliceSeconds;
}

double Pace::stillRunning(double nowSeconds) {
    shortestGap_ = std::min(shortestGap_, nowSeconds - sliceStart_ - seenRunningFor_);
    return seenRunningFor_ = nowSeconds - sliceStart_;
}

void Pace::ended(double nowSeconds) {
    const double atMost = std::max(nowSeconds - sliceStart_, kSliceSeconds / kMostChange);
    // A browser tells of the end a frame or two late, so where frames are slow every slice seems
    // long, and none would ever grow.
    const double gap = seenRunningFor_ > 0 ? shortestGap_ : atMost;
    const double allowed = std::clamp(kLateFrames * gap, kSliceSeconds, kLongestSliceSeconds);
    if (seenRunningFor_ <= allowed) {
        double growth = allowed / atMost;
        const bool quick = seenRunningFor_ > 0 || atMost <= kSliceSeconds;
        const bool bold = growth >= 1 && carefulSlices_ == 0 && quick;
        if (bold) growth = std::max(growth, kBoldGrowth);
        pixels_ = std::max(pixels_, slicePixels_ * growth);
        carefulSlices_ = std::max(carefulSlices_ - 1, 0);
        needsTrial_ = false;
    } else if (warm_) {
        const double fitting = slicePixels_ * allowed / seenRunningFor_;
        pixels_ = std::max({std::min(fitting, pixels_), pixels_ / kMostChange, kMinPixels});
        carefulSlices_ = kCarefulSlices;
        needsTrial_ = false;
    }
    warm_ = true;
}

}  // namespace fragscope
