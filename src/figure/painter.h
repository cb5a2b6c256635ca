#pragma once

#include <memory>
#include <optional>
#include <string>

#include "draw/deadline.h"
#include "eval/evaluator.h"
#include "figure/governor.h"
#include "gpu/gpu.h"
#include "inspect/color_histogram.h"
#include "tools/prober.h"
#include "tools/tracker.h"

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
    ColorMap map;                  // If it is `mapped`.
    bool fitRange = true;          // Or else keep the map's.
    std::optional<int> channel{};  // Draws this one of the value's or the colour's four numbers.

    bool operator==(const PictureRequest&) const = default;
    /// Whether it is drawn through the map, and not as the shader's own colour.
    [[nodiscard]] bool mapped() const { return selector || channel; }
};

/// A pixel that the CPU could not finish either, at which drawing stopped.
struct Stoppage {
    Pixel pixel;
    std::shared_ptr<const Shader> shader;
    std::optional<Span> loop;
};

/// Brings the newest requested picture to a Screen, a slice at a time. The GPU draws what it can,
/// and the CPU draws the rest: pixels whose loops are too long for the GPU, or all of them.
class Painter {
public:
    Painter(Screen* screen, Gpu* gpu) : screen_(screen), gpu_(gpu) {}

    /// Drops the jobs of the Gpu before it.
    void setGpu(Gpu* gpu);
    [[nodiscard]] Gpu* gpu() const { return gpu_; }
    /// It takes over what is left of a picture that the CPU is drawing.
    void setCrew(Crew* crew) { crew_ = crew; }
    [[nodiscard]] Crew* crew() const { return crew_; }
    /// Whether the CPU is taking long over a picture by itself.
    [[nodiscard]] bool wantsCrew() const;
    [[nodiscard]] bool hasScreen() const { return screen_ != nullptr; }

    /// One that equals the last does nothing.
    void request(PictureRequest request);
    /// `evaluator` is that of the newest request's shader.
    void advance(Evaluator& evaluator, Deadline deadline);

    /// Whether the newest request is still to be shown.
    [[nodiscard]] bool drawing() const { return next_ || stage_ != Stage::Shown; }
    [[nodiscard]] bool busy() const { return drawing() || sampling_; }
    [[nodiscard]] float progress() const;
    /// Spent on the latest picture, compiling aside.
    [[nodiscard]] double seconds() const { return stopwatch_.seconds(); }

    /// These describe what is on the Screen.
    [[nodiscard]] const std::optional<Legend>& legend() const { return legend_; }
    [[nodiscard]] ValueRange range() const { return shownMap_.range; }
    [[nodiscard]] const ColorMap& shownMap() const { return shownMap_; }
    /// Null until there is one. Of a mapped picture that the CPU finished, it has every pixel.
    [[nodiscard]] const FrameSample* sample() const { return sample_ ? &*sample_ : nullptr; }
    /// Every pixel of a mapped picture that the GPU drew. Null for any other.
    [[nodiscard]] std::unique_ptr<GpuReadback> readGpuFrame() const {
        return gpuFrame_ ? gpuFrame_->read() : nullptr;
    }
    /// Likewise, of one that the CPU finished.
    [[nodiscard]] const std::optional<Raster>& cpuFrame() const { return cpuFrame_; }
    /// None for the result and for booleans.
    [[nodiscard]] std::optional<Histogram> histogram() const;
    [[nodiscard]] const std::optional<Stoppage>& stoppage() const { return stoppage_; }
    /// Whether some of it is yet to be drawn.
    [[nodiscard]] bool partial() const { return partial_; }
    /// Whether the GPU drew it, but for some pixels.
    [[nodiscard]] bool finishedByCpu() const { return finishedByCpu_; }
    [[nodiscard]] std::uint32_t revision() const { return revision_; }
    /// Why the GPU did not draw this shader, if it tried.
    [[nodiscard]] const std::string& gpuFailure() const { return gpuFailure_; }

private:
    /// What the current picture waits for. It may skip any of them.
    enum class Stage : std::uint8_t {
        Gpu,
        Reading,  // The GPU's pixels, for the CPU to finish.
        Cpu,
        Tracing,  // The pixel at which the CPU stopped, to name its loop.
        Shown,
    };

    void start(Evaluator& evaluator);
    void recolor();
    void startCpu(Evaluator& evaluator, std::optional<Raster> drawn = {});
    void startReading();
    void advanceGpu(Evaluator& evaluator);
    void advanceSample();
    void advanceReading(Evaluator& evaluator);
    void advanceCpu(Evaluator& evaluator, Deadline deadline);
    void describe();
    [[gnu::abi_tag("deferred")]] void addMap(Painting& painting) const;
    void showGpuFrame();
    void finishCpu(std::optional<Stoppage> stoppage);
    void showCpuFrame(const Raster& raster);

    Screen* screen_;
    Gpu* gpu_;
    Tracker<PictureRequest> requested_;
    std::optional<PictureRequest> next_;
    PictureRequest current_;

    Stage stage_ = Stage::Shown;
    // One of these two keeps a mapped picture's values, for another range or channel.
    std::unique_ptr<GpuFrame> gpuFrame_;
    std::optional<Raster> cpuFrame_;
    std::unique_ptr<GpuReadback> readback_;
    std::unique_ptr<FrameJob> cpuJob_;
    Crew* crew_ = nullptr;
    bool cpuJobIsAlone_ = false;
    Prober tracer_;
    Stopwatch stopwatch_;

    // A frame is shown without waiting for its sample, which comes a frame or two later.
    std::unique_ptr<GpuSampling> sampling_;
    std::optional<FrameSample> sample_;  // Of a recent frame of the same thing.
    bool sampled_ = false;               // `sampling_` was started from `gpuFrame_`.
    bool gpuFallsShort_ = false;  // A recent frame had exhausted pixels, so the next will too.

    bool showsCurrent_ = false;  // The Screen has a whole picture of this shader and selector.
    ColorMap shownMap_;
    std::optional<Legend> legend_;
    std::optional<Stoppage> stoppage_;
    bool partial_ = false;
    bool finishedByCpu_ = false;
    std::uint32_t revision_ = 0;
    std::string gpuFailure_;
};

}  // namespace fragscope
