#pragma once

#include <memory>
#include <optional>
#include <string>

#include "inspect/gpu_comparison.h"

namespace fragscope {

/// The GPU's own run of a pixel, and how it compares with the CPU's.
struct GpuAnswer {
    GpuComparison comparison;
    GpuTrace trace;
};

/// What has come of asking the GPU about the probed pixel.
struct GpuOpinion {
    std::shared_ptr<const GpuAnswer> answer{};
    /// When it was asked, if the clock has run on since. It is then not the run that is shown.
    std::optional<double> earlierTime{};
    std::string failure{};  // Why the GPU cannot be asked, if so.
    bool declined = false;  // It waits for the reader to ask, because the shader is heavy.
};

enum class GpuMood : std::uint8_t { Waiting, Agrees, Differs, Unknown };

struct GpuStatusLine {
    GpuMood mood = GpuMood::Waiting;
    std::string summary;
    std::string detail;
};

/// `broken` is whether the latest text has errors.
[[nodiscard]] GpuStatusLine gpuStatus(const GpuOpinion& opinion, bool broken);

}  // namespace fragscope
