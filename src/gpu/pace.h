#pragma once

namespace fragscope {

/// Learns how many pixels of one program make a slice that leaves the GPU responsive. WebGL has no
/// clock for this, so all it hears is that a slice was still running, or was over, at some time.
class Pace {
public:
    static constexpr double kSliceSeconds = 0.05;
    static constexpr int kMinSliceSide = 8;
    /// A program that may be heavy first draws its whole frame in a miniature this large.
    static constexpr int kTrialSide = 16;

    /// `worstCost` as in GpuCode.
    explicit Pace(double worstCost);

    [[nodiscard]] double pixels() const { return pixels_; }
    [[nodiscard]] bool needsTrial() const { return needsTrial_; }

    /// So many are known to be safe.
    void allow(double pixels) { pixels_ = pixels > pixels_ ? pixels : pixels_; }
    void begin(double pixels, double nowSeconds);
    /// Returns how long the slice has taken so far.
    double stillRunning(double nowSeconds);
    void ended(double nowSeconds);

private:
    double pixels_;
    bool needsTrial_;
    bool warm_ = false;  // Drivers finish compiling in the first draw, so its time says little.
    int carefulSlices_ = 0;
    double slicePixels_ = 0;
    double sliceStart_ = 0;
    double seenRunningFor_ = 0;
    double shortestGap_ = 0;  // Between two looks at this slice.
};

}  // namespace fragscope
