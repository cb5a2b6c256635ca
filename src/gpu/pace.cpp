#include "gpu/pace.h"

#include <algorithm>

namespace fragscope {
namespace {

/// About what a software rasteriser evaluates in a tenth of a second.
constexpr double kSafeExpressions = 2e8;
constexpr double kTrialPixels = Pace::kTrialSide * Pace::kTrialSide;
constexpr double kMinPixels = Pace::kMinSliceSide * Pace::kMinSliceSide;
/// A quick slice is mostly the wait for the next animation frame, so its time is far too high.
constexpr double kBoldGrowth = 4;
constexpr double kMostChange = 16;
constexpr int kCarefulSlices = 8;

}  // namespace

Pace::Pace(double worstCost)
    : pixels_(std::max(kSafeExpressions / std::max(worstCost, 1.0), kMinPixels)),
      needsTrial_(pixels_ < kTrialPixels) {}

void Pace::begin(double pixels, double nowSeconds) {
    slicePixels_ = pixels;
    sliceStart_ = nowSeconds;
    seenRunningFor_ = 0;
}

double Pace::stillRunning(double nowSeconds) { return seenRunningFor_ = nowSeconds - sliceStart_; }

void Pace::ended(double nowSeconds) {
    const double atMost = std::max(nowSeconds - sliceStart_, kSliceSeconds / kMostChange);
    if (seenRunningFor_ <= kSliceSeconds) {
        double growth = kSliceSeconds / atMost;
        if (growth >= 1 && carefulSlices_ == 0) growth = std::max(growth, kBoldGrowth);
        pixels_ = std::max(pixels_, slicePixels_ * growth);
        carefulSlices_ = std::max(carefulSlices_ - 1, 0);
        needsTrial_ = false;
    } else if (warm_) {
        const double fitting = slicePixels_ * kSliceSeconds / seenRunningFor_;
        pixels_ = std::max({std::min(fitting, pixels_), pixels_ / kMostChange, kMinPixels});
        carefulSlices_ = kCarefulSlices;
        needsTrial_ = false;
    }
    warm_ = true;
}

}  // namespace fragscope
