#include <algorithm>
#include <utility>

#include "cli/frames.h"
#include "draw/deadline.h"
#include "inspect/gpu_comparison.h"
#include "tools/gpu_opinion.h"

namespace fragscope {
namespace {

/// Bands double from two rows up to this, so that an endless loop is found early.
constexpr int kMaxBandPixels = 1 << 16;

DrawnFrame runOnCpu(const Scene& scene, const Inputs& inputs, FrameRequest request) {
    request.stopWhenExhausted = true;
    request.crew = scene.crew.get();
    const auto job = scene.good().evaluator.startFrame(inputs, std::move(request));
    job->advance(kUnlimitedFuel);
    return {std::move(job->raster()), job->stoppedAt()};
}

}  // namespace

DrawnFrame drawOnCpu(const Scene& scene, const std::optional<Selector>& selector) {
    return runOnCpu(scene, scene.inputs, {.selector = selector});
}

DrawnFrame drawOnGpu(const Scene& scene, const std::optional<Selector>& selector) {
    if (!scene.gpu->open()) return {.failure = scene.gpu->failure()};
    Gpu& gpu = *scene.gpu->open();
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
        DrawnFrame drawn{readback->take()};
        if (spreadOf(drawn.raster, 0).hasExhausted) {
            frame.finishedByCpu = true;
            Inputs likeDriver = inputs;
            likeDriver.driver = gpu.traits();
            drawn = runOnCpu(scene, likeDriver,
                             {.selector = selector, .unfinished = std::move(drawn.raster)});
        }
        frame.raster.putRows(drawn.raster);
        frame.exhausted = drawn.exhausted;
        row += band.height;
    }
    return frame;
}

DriverAnswer probeOnGpu(Scene& scene, Pixel pixel, std::optional<std::uint32_t> maxSteps) {
    if (scene.shader->shown == Stage::Vertex) return {.failure = kNoGpuVertexRun};
    if (!scene.gpu->open()) return {.failure = scene.gpu->failure()};
    Gpu& gpu = *scene.gpu->open();
    Inputs inputs = scene.inputs;
    inputs.driver = gpu.traits();
    const Program& program = scene.shader->program();
    Evaluator evaluator(scene.shader);  // It may be a copy with a watch.
    const Trace cpu = evaluator.probe(inputs, pixel);

    GpuProbeRequest request = probeRequestFor(program, cpu);
    // The GPU's run may be another than the CPU's, so it is given room and then cut exactly.
    if (maxSteps) {
        request.maxRecords = static_cast<std::uint32_t>(std::min<std::uint64_t>(
            request.maxRecords, 2 * (recordsIn(program, cpu, maxSteps) + *maxSteps)));
    }
    const auto job = gpu.startProbe(scene.shader, inputs, request);
    std::optional<Deadline> patience;
    GpuStatus status = job->advance();
    for (; status == GpuStatus::Working && !(patience && patience->passed());
         status = job->waitAndAdvance()) {
        if (!patience && job->trace()) patience = Deadline::after(kLongestGpuRunSeconds);
    }
    if (status == GpuStatus::Failed) return {.failure = job->failure()};

    scene.inputs = inputs;
    DriverRun run{*job->trace(), evaluator.probe(inputs, pixel, job->trace())};
    Trace::Replay& replay = *run.replayed.replay;
    for (EventId event = 0; maxSteps && event < replay.end; ++event) {
        if (program.sites[run.replayed.events[event].site].isStep() && (*maxSteps)-- == 0)
            replay = {.end = event};
    }
    return {std::move(run)};
}

}  // namespace fragscope
