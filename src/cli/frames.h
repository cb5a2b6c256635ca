#pragma once

// Whole frames and traces, from the CPU's threads or from a driver.

#include <optional>
#include <string>

#include "cli/scene.h"
#include "draw/gpu_trace.h"
#include "draw/selector.h"

namespace fragscope {

/// Drawing stops soon after a pixel is exhausted, so that an endless loop costs seconds.
struct DrawnFrame {
    Raster raster;
    std::optional<Pixel> exhausted;
    std::string failure;  // Why the GPU could not draw it.

    /// Copies whole rows into `raster`. Threads may do so at once. Returns an exhausted pixel.
    std::optional<Pixel> addRows(const Raster& rows);
};

/// With no `threads`, one on each core.
[[nodiscard]] DrawnFrame drawOnCpu(const Scene& scene, const std::optional<Selector>& selector,
                                   int threads);
[[nodiscard]] DrawnFrame drawOnGpu(const Scene& scene, const std::optional<Selector>& selector);

struct DriverAnswer {
    GpuTrace trace;
    DriverTraits traits;
    std::string failure;  // Why the GPU could not be asked.
};

[[nodiscard]] DriverAnswer probeOnGpu(const Scene& scene, Pixel pixel, std::uint32_t maxSteps);

}  // namespace fragscope
