#pragma once

#include <memory>
#include <optional>
#include <string>

#include "inspect/gpu_comparison.h"
#include "tools/prober.h"

namespace fragscope {

/// The GPU's own run of a pixel, replayed, and how it compares with the CPU's.
struct GpuAnswer {
    GpuComparison comparison;
    std::shared_ptr<const Probed> run;
    bool exhausted = false;  // The GPU gave up on the pixel, and left it for the CPU to draw.

    /// Whether it says more about the pixel than the CPU's run does.
    [[nodiscard]] bool isWorthShowing() const {
        return !exhausted && !run->trace.replay->strayed &&
               (comparison.gpuMadePixel || !comparison.cpuMadePixel);
    }
};

/// Why the GPU cannot be asked about a shown vertex stage.
inline constexpr const char* kNoGpuVertexRun = "it does not record a vertex's run";

/// What has come of asking the GPU about the probed pixel.
struct GpuOpinion {
    std::shared_ptr<const GpuAnswer> answer{};
    /// The moment that the answer is of, if the clock has run on since.
    std::optional<double> earlierTime{};
    std::string failure{};  // Why the GPU cannot be asked, if so.
    bool declined = false;  // It waits for the reader to ask, because the shader is heavy.
    std::optional<float> progress{};  // While its values are arriving.

    /// The run to show in place of the CPU's, if any. While the clock runs and the two agree, the
    /// CPU's serves as well, and keeps up with the picture.
    [[nodiscard]] std::shared_ptr<const Probed> runToShow() const {
        if (!answer || !answer->isWorthShowing()) return nullptr;
        return !earlierTime || answer->comparison.difference ? answer->run : nullptr;
    }
};

enum class GpuMood : std::uint8_t {
    Waiting,
    Whole,    // The values are the GPU's, and end in the pixel's colour.
    Warning,  // The colour visibly depends on the driver.
    Plain,
};

/// Whose values are on show, and why.
struct GpuStatusLine {
    GpuMood mood = GpuMood::Waiting;
    std::string summary;
    std::string detail;
};

/// `broken` is whether the latest text has errors.
[[nodiscard]] GpuStatusLine gpuStatus(const GpuOpinion& opinion, bool showsGpuRun, bool broken);

}  // namespace fragscope
