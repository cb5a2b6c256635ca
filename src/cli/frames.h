#pragma once

// Whole frames and traces, from the CPU's threads or from a driver.

#include <optional>
#include <string>

#include "cli/scene.h"
#include "draw/selector.h"
#include "eval/evaluator.h"
#include "inspect/probe_report.h"

namespace fragscope {

/// Drawing stops soon after a pixel runs out of operations, so that an endless loop costs seconds.
struct DrawnFrame {
    Raster raster;
    std::optional<Pixel> exhausted;
    std::string failure;         // Why the GPU could not draw it.
    bool finishedByCpu = false;  // Some pixels' loops were too long for the GPU.
};

[[nodiscard]] DrawnFrame drawOnCpu(const Scene& scene, const std::optional<Selector>& selector);

/// The CPU draws the pixels that pass the GPU's budget of iterations.
[[nodiscard]] DrawnFrame drawOnGpu(const Scene& scene, const std::optional<Selector>& selector);

struct DriverAnswer {
    DriverRun run;
    std::string failure;  // Why the GPU could not be asked.
};

/// Gives the scene that driver's traits. It waits for the whole run, or its first `maxSteps`, for
/// kLongestGpuRunSeconds at most.
[[nodiscard]] DriverAnswer probeOnGpu(Scene& scene, Pixel pixel,
                                      std::optional<std::uint32_t> maxSteps);

/// The same, or none unless all of it arrived.
[[nodiscard]] inline std::optional<Trace> wholeGpuRun(Scene& scene, Pixel pixel) {
    DriverAnswer answer = probeOnGpu(scene, pixel, {});
    if (!answer.failure.empty() || !answer.run.replayed.replay->whole) return std::nullopt;
    return std::move(answer.run.replayed);
}

inline constexpr int kLongestGpuRunSeconds = 30;

}  // namespace fragscope
