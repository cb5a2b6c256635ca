#pragma once

#include <memory>
#include <optional>
#include <string>

#include "eval/evaluator.h"
#include "figure/deadline.h"
#include "gpu/gpu.h"
#include "inspect/color_map.h"

namespace fragscope {

/// Where a front end keeps a figure's picture. Each call replaces the whole of it.
class Screen {
public:
    virtual ~Screen() = default;
    /// Should call `frame.paint(painting, …)`.
    virtual void show(GpuFrame& frame, const Painting& painting, int width, int height) = 0;
    virtual void show(const Image& image) = 0;
};

struct PictureRequest {
    std::shared_ptr<const Shader> shader;
    Inputs inputs;
    std::optional<Selector> selector;
    ColorMap map;          // For a selector.
    bool fitRange = true;  // Or else keep the map's.
};

/// Brings the newest requested picture to a Screen, a slice at a time: on the GPU if there is one
/// and it can, and otherwise on the CPU.
class Painter {
public:
    Painter(Screen* screen, Gpu* gpu) : screen_(screen), gpu_(gpu) {}

    /// Drops the jobs of the Gpu before it.
    void setGpu(Gpu* gpu);
    [[nodiscard]] Gpu* gpu() const { return gpu_; }

    void request(PictureRequest request);
    /// `evaluator` is that of the newest request's shader.
    void advance(Evaluator& evaluator, Deadline deadline);

    /// Whether the newest request is still to be shown.
    [[nodiscard]] bool drawing() const { return next_ || cpuJob_ || (gpuFrame_ && !finished_); }
    [[nodiscard]] bool busy() const { return drawing() || readback_; }
    [[nodiscard]] float progress() const;
    /// Spent on the latest picture, compiling aside.
    [[nodiscard]] double seconds() const { return seconds_; }

    /// These describe what is on the Screen.
    [[nodiscard]] const std::optional<Legend>& legend() const { return legend_; }
    [[nodiscard]] ValueRange range() const { return shownMap_.range; }
    [[nodiscard]] bool exhausted() const { return exhausted_; }
    [[nodiscard]] std::uint32_t revision() const { return revision_; }
    /// Why the GPU did not draw this shader, if it tried.
    [[nodiscard]] const std::string& gpuFailure() const { return gpuFailure_; }

private:
    void start(Evaluator& evaluator);
    void advanceGpu(Evaluator& evaluator);
    void advanceSample();
    void advanceCpu(Deadline deadline);
    void describe(const Raster& sample);
    void showGpuFrame();

    Screen* screen_;
    Gpu* gpu_;
    std::optional<PictureRequest> next_;
    PictureRequest current_;

    std::unique_ptr<FrameJob> cpuJob_;
    std::unique_ptr<GpuFrame> gpuFrame_;
    std::unique_ptr<GpuReadback> readback_;
    std::optional<Raster> sample_;  // Of a recent frame of the current shader and selector.
    bool finished_ = false;
    bool shownPartly_ = false;
    bool sampled_ = false;  // The readback was taken from `gpuFrame_`.
    double seconds_ = 0;
    double lastAdvance_ = 0;

    ColorMap shownMap_;
    std::optional<Legend> legend_;
    bool exhausted_ = false;
    std::uint32_t revision_ = 0;
    std::string gpuFailure_;
};

}  // namespace fragscope
