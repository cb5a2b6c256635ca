#include "cli/commands.h"
#include "cli/frames.h"
#include "eval/evaluator.h"
#include "inspect/probe_report.h"

namespace fragscope {

Exit runProbe(Scene scene, const ProbeOptions& options, const Console& console) {
    const Pixel pixel{options.at.first, options.at.second};
    const Inputs& inputs = scene.inputs;
    if (const Refusal refusal = refusalOfPixel(scene, pixel))
        return console.fail(Exit::WrongCall, *refusal);

    DriverAnswer driver;
    if (options.gpu) driver = probeOnGpu(scene, pixel, options.maxGpuSteps);
    const bool compared = options.gpu && driver.failure.empty();

    const Trace trace = Evaluator(scene.shader).probe(inputs, pixel);
    const Outline outline(scene.shader);
    const ReportOptions report{.why = options.why, .gpu = compared ? &driver.run : nullptr};
    console.out << (options.json ? probeJson(outline, trace, report) + "\n"
                                 : probeText(outline, trace, inputs, report));

    if (trace.exhausted) return reportExhausted(scene, trace, console);
    if (driver.run.recorded.exhausted) {
        console.warn(
            "this pixel's loops are too long for the GPU, so only the start of its run is "
            "compared");
    }
    if (driver.failure.empty()) return Exit::Success;
    return console.fail(Exit::BadInput, "the GPU could not be asked: " + driver.failure);
}

}  // namespace fragscope
