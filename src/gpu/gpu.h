#pragma once

// Draws shaders with GLES 3.0, which is WebGL2 under Emscripten. Nothing here waits for the driver
// unless it says so: start a job, then call `advance` once an animation frame until it is done.
// Raw values go to integer targets, which keep every bit and need no extension.

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "draw/gpu_trace.h"
#include "draw/inputs.h"
#include "draw/raster.h"
#include "draw/selector.h"

namespace fragscope {

enum class GpuStatus : std::uint8_t { Working, Done, Failed };

/// Dropping a job cancels it. A job may outlive its Gpu, but not the context.
class GpuJob {
public:
    virtual ~GpuJob() = default;
    /// Gives the driver the next slice, if it has finished the one before.
    virtual GpuStatus advance() = 0;
    /// These wait for the driver, which a browser does not allow: for one slice, or for all.
    GpuStatus waitAndAdvance();
    GpuStatus finish();

    /// Why it Failed, as one lower-case sentence. The CPU can still do the same work.
    [[nodiscard]] const std::string& failure() const { return failure_; }

protected:
    GpuStatus fail(std::string reason);

private:
    std::string failure_;
};

class GpuReadback : public GpuJob {
public:
    /// Once Done.
    [[nodiscard]] virtual Raster take() = 0;
};

/// A frame in brief.
struct FrameSample {
    Raster grid;    // Evenly spread pixels, in a Raster at (0, 0).
    Spread spread;  // Of all the pixels.
};

class GpuSampling : public GpuJob {
public:
    /// Once Done.
    [[nodiscard]] virtual FrameSample take() = 0;
};

/// Takes a run a window of records at a time. Its cost grows with the square of the records, so
/// whoever has waited long enough stops advancing it, and may go on later.
class GpuProbe : public GpuJob {
public:
    /// What has arrived. Null until the first window has.
    [[nodiscard]] virtual const GpuTrace* trace() const = 0;
    /// The share of the records that have.
    [[nodiscard]] virtual float progress() const = 0;
};

/// How a frame's raw values become what the reader sees.
struct Painting {
    /// GLSL that defines `mapColor`, as `colorMapGlsl()` does. Without it the values are a colour
    /// with straight alpha, and go over `background`.
    std::string_view colorMap{};
    std::array<float, 8> uniforms{};  // The `style` and `scale` of `mapColor`.
    std::array<float, 3> background{};
    std::optional<int> channel{};  // `mapColor` gets this number alone, as `channelOf` gives it.
    bool opaque = false;           // As in `composite`.
};

/// A Raster that stays on the GPU, at 20 bytes a pixel: drop it when it has been shown. A light
/// shader is Done at its first `advance` once compiled. A heavy one is drawn from the bottom up.
class GpuFrame : public GpuJob {
public:
    [[nodiscard]] virtual float progress() const = 0;

    /// If not, it is the finished picture of a shader whose every pixel is sure to end, and it can
    /// only be painted.
    [[nodiscard]] virtual bool hasValues() const = 0;

    /// Paints the whole frame, opaque and one to one, with its bottom left at `corner` of a
    /// framebuffer, which must be even if it has no values. Framebuffer 0 is the canvas. What is
    /// not drawn yet, and what is exhausted, shows as uncovered. It paints nothing until `progress`
    /// is above 0.
    virtual void paint(const Painting& painting, Pixel corner = {}, unsigned framebuffer = 0) = 0;
    /// Reads what has been drawn so far.
    [[nodiscard]] virtual std::unique_ptr<GpuReadback> read() = 0;
    /// Reads a grid of at most `maxSide` pixels a side, and the spread of the first `components`
    /// numbers. With no components, the spread tells only whether a pixel is exhausted.
    /// With a `channel`, both are of that number alone, as `channelOf` gives it.
    [[nodiscard]] virtual std::unique_ptr<GpuSampling> sample(int maxSide, int components,
                                                              std::optional<int> channel = {}) = 0;
};

struct GpuFrameRequest {
    std::optional<Rect> rect{};          // The whole frame by default. Its x and y must be even.
    std::optional<Selector> selector{};  // Draw this value of the shown stage, not the colour.
    /// It will be painted as the shader's own colour, which can be drawn without raw values.
    bool onlyShown = false;
};

class GpuDevice;

/// Works in the context that is current when it is made, which must be current whenever it or its
/// jobs are used. It keeps compiled programs and uploaded textures, so that new Inputs cost no
/// compiling. After a context is lost and restored, drop it and its jobs, and make another.
class Gpu {
public:
    /// Waits for one tiny draw, which measures the driver.
    Gpu();

    /// For `Inputs::driver`, so that the CPU draws as this driver does.
    [[nodiscard]] DriverTraits traits() const;

    /// Whether the driver draws on the CPU.
    [[nodiscard]] bool isSoftware() const;
    /// The most pixels that a frame can have on a side.
    [[nodiscard]] int maxSide() const;

    /// Why the CPU would have this shader's picture much sooner, as one lower-case sentence. Empty
    /// if it would not.
    [[nodiscard]] std::string reasonToAvoid(const Shader& shader) const;

    [[nodiscard]] std::unique_ptr<GpuFrame> startFrame(const std::shared_ptr<const Shader>& shader,
                                                       const Inputs& inputs,
                                                       const GpuFrameRequest& request = {});
    /// The driver's own run of one pixel, in the fragment stage.
    [[nodiscard]] std::unique_ptr<GpuProbe> startProbe(const std::shared_ptr<const Shader>& shader,
                                                       const Inputs& inputs,
                                                       const GpuProbeRequest& request);

    /// Whether the browser has taken the context away, which its event may be yet to say.
    [[nodiscard]] bool isLost() const;
    /// Waits until the driver has done all that it was given, which a browser does not allow.
    void wait() const;
    [[nodiscard]] const std::shared_ptr<GpuDevice>& device() const { return device_; }

private:
    std::shared_ptr<GpuDevice> device_;
};

}  // namespace fragscope
