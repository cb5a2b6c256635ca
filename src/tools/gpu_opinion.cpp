#include "tools/gpu_opinion.h"

#include "inspect/format.h"

namespace fragscope {
namespace {

constexpr const char* kCpusValues = "CPU's values";

GpuStatusLine statusWithNoAnswer(const GpuOpinion& opinion) {
    if (!opinion.failure.empty())
        return {GpuMood::Plain, kCpusValues, "The GPU cannot be asked: " + opinion.failure + "."};
    if (opinion.declined) {
        return {GpuMood::Plain, kCpusValues,
                "This shader is heavy for a software driver, so its run is taken only on request."};
    }
    return {GpuMood::Waiting, kCpusValues, "The GPU's own follow once the pointer rests."};
}

}  // namespace

GpuStatusLine gpuStatus(const GpuOpinion& opinion, bool showsGpuRun, bool broken) {
    if (broken) return {GpuMood::Plain, "No values", "The text has errors, so it has not run."};
    if (!opinion.answer) return statusWithNoAnswer(opinion);

    const GpuComparison& comparison = opinion.answer->comparison;
    GpuStatusLine status{GpuMood::Plain, showsGpuRun ? "GPU's values" : kCpusValues,
                         comparison.detail};
    if (showsGpuRun && !opinion.answer->run->trace.replay->whole) {
        status.summary += ", in part";
    } else if (showsGpuRun && !comparison.gpuMadePixel) {
        status.summary += ", unsure";
    } else if (showsGpuRun) {
        status.mood = GpuMood::Whole;
    }
    if (opinion.earlierTime) {
        const std::string moment = "at " + formatBrief(*opinion.earlierTime) + " s";
        if (showsGpuRun) status.summary += " " + moment;
        status.detail += " That was " + moment + "; pause for the GPU's run of the moment shown.";
    }
    if (comparison.colorDependsOnDriver) {
        status.mood = GpuMood::Warning;
        status.summary += " · colour depends on the driver";
    }
    return status;
}

}  // namespace fragscope
