#include <algorithm>
#include <utility>

#include "cli/frames.h"

#ifdef __EMSCRIPTEN__

namespace fragscope {
namespace {

constexpr const char* kNoGpuHere = "this build of fragscope has no GPU";

}  // namespace

DrawnFrame drawOnGpu(const Scene&, const std::optional<Selector>&, CpuPainter&) {
    return {.failure = kNoGpuHere};
}

DriverAnswer probeOnGpu(const Scene&, Pixel, std::uint32_t) { return {.failure = kNoGpuHere}; }

}  // namespace fragscope

#else

#include "gpu/context.h"
#include "gpu/gpu.h"

namespace fragscope {
namespace {

/// Bands double from two rows up to this, so that an endless loop is found early.
constexpr int kMaxBandPixels = 1 << 16;

}  // namespace

DrawnFrame drawOnGpu(const Scene& scene, const std::optional<Selector>& selector, CpuPainter& cpu) {
    const GlContext::Opened opened = GlContext::open();
    if (!opened.context) return {.failure = opened.failure};
    Gpu gpu;
    if (std::string reason = gpu.reasonToAvoid(*scene.shader); !reason.empty())
        return {.failure = std::move(reason)};
    const Inputs& inputs = scene.inputs;
    DrawnFrame frame{Raster(inputs.frame())};
    for (int row = 0; row < inputs.height && !frame.exhausted;) {
        const int rows = std::clamp(row, 2, (kMaxBandPixels / inputs.width) & ~1);
        const Rect band{0, row, inputs.width, std::min(rows, inputs.height - row)};
        const auto job = gpu.startFrame(scene.shader, inputs, {band, selector});
        if (job->finish() == GpuStatus::Failed) return {.failure = job->failure()};
        const auto readback = job->read();
        if (readback->finish() == GpuStatus::Failed) return {.failure = readback->failure()};
        const Raster drawn = readback->take();
        frame.addRows(drawn);
        if (spreadOf(drawn, 0).hasExhausted) {
            frame.finishedByCpu = true;
            cpu.finish(band, gpu.traits(), frame);
        }
        row += band.height;
    }
    return frame;
}

DriverAnswer probeOnGpu(const Scene& scene, Pixel pixel, std::uint32_t maxSteps) {
    const GlContext::Opened opened = GlContext::open();
    if (!opened.context) return {.failure = opened.failure};
    Gpu gpu;
    const auto job = gpu.startProbe(scene.shader, scene.inputs, pixel, maxSteps);
    if (job->finish() == GpuStatus::Failed) return {.failure = job->failure()};
    return {job->take(), gpu.traits()};
}

}  // namespace fragscope

#endif
