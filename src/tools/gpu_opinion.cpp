#include "tools/gpu_opinion.h"

#include "inspect/format.h"

namespace fragscope {

GpuStatusLine gpuStatus(const GpuOpinion& opinion, bool broken) {
    if (broken) {
        return {GpuMood::Unknown, "GPU not checked", "The text has errors, so it has not run."};
    }
    if (!opinion.failure.empty()) {
        return {
            GpuMood::Unknown, "GPU not checked",
            "The GPU cannot be asked: " + opinion.failure + ". These values are the CPU's alone."};
    }
    if (opinion.declined) {
        return {GpuMood::Unknown, "Check the GPU",
                "This shader is heavy, so the GPU is asked only on request."};
    }
    if (!opinion.answer) return {GpuMood::Waiting, "Asking the GPU…", ""};

    const GpuComparison& comparison = opinion.answer->comparison;
    GpuStatusLine status{GpuMood::Unknown, comparison.summary, comparison.detail};
    if (comparison.verdict == GpuVerdict::Agrees) status.mood = GpuMood::Agrees;
    if (comparison.verdict == GpuVerdict::Differs || comparison.verdict == GpuVerdict::ColorDiffers)
        status.mood = GpuMood::Differs;
    if (opinion.earlierTime) {
        const std::string moment = "at " + formatBrief(*opinion.earlierTime) + " s";
        status.summary += " (" + moment + ")";
        status.detail += " That was " + moment + "; pause to check the moment shown.";
    }
    return status;
}

}  // namespace fragscope
