#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "draw/gpu_trace.h"
#include "eval/trace.h"
#include "inspect/outline.h"

namespace fragscope {

enum class GpuVerdict : std::uint8_t {
    Agrees,
    AgreesSoFar,   // On every step compared, but one of the traces was cut.
    Differs,       // At `GpuComparison::difference`.
    ColorDiffers,  // No step compared differs, yet the colours do.
    Unreliable,    // The steps agree, but instrumenting changed the GPU's colour.
    OtherWinner,   // The GPU gave the pixel to another primitive, whose run was not recorded.
};

enum class DifferenceCause : std::uint8_t {
    SineHash,
    Undefined,
    Derivative,
    Texture,
    Threshold,  // A tiny difference fell on either side of a comparison, `floor` or the like.
    Precision,
};

struct GpuComparison {
    struct Difference {
        SiteId site = kNoSite;
        EventId event = 0;     // In the CPU's trace,
        EventId gpuEvent = 0;  // and in the GPU's.
        std::vector<Word> cpu;
        std::vector<Word> gpu;  // Empty if the GPU went elsewhere.
        DifferenceCause cause = DifferenceCause::Precision;
        std::string explanation;  // Of the likely cause: one lower-case sentence.
    };

    GpuVerdict verdict = GpuVerdict::Agrees;
    std::optional<Difference> difference;
    std::size_t comparedSteps = 0;
    /// Whether each run ends in the colour that the GPU drew, within 1/255.
    bool gpuMadePixel = false;
    bool cpuMadePixel = false;
    bool colorDependsOnDriver = false;  // The CPU's is more than 4/255 from the drawn one.
    std::string summary;                // "GPU agrees", "GPU differs at line 7"…
    std::string detail;                 // Sentences to show on request, with every caveat.
};

/// Their names in JSON: `agrees`, `sine-hash`…
[[nodiscard]] std::string_view verdictName(GpuVerdict verdict);
[[nodiscard]] std::string_view causeName(DifferenceCause cause);

/// `replayed` is the evaluator's replay of `gpu`. Steps differ by over 1e-3 × max(1, |CPU|), or in
/// an integer, a branch or finiteness.
[[nodiscard]] GpuComparison compareWithGpu(const Outline& outline, const Trace& cpu,
                                           const Trace& replayed, const GpuTrace& gpu);

/// What to ask of a driver for the run that the CPU made as `cpu`.
[[nodiscard]] GpuProbeRequest probeRequestFor(const Program& program, const Trace& cpu);

/// How many records a driver would make of a run's first `steps` steps.
[[nodiscard]] std::uint64_t recordsIn(const Program& program, const Trace& trace,
                                      std::optional<std::uint32_t> steps = {});

}  // namespace fragscope
