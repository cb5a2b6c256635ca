#include "cli/captured_draws.h"
#include "cli/commands.h"
#include "cli/earlier_runs.h"
#include "cli/frames.h"
#include "eval/evaluator.h"
#include "figure/compiled_watch.h"
#include "figure/watch_spec.h"
#include "inspect/probe_report.h"

namespace fragscope {

namespace {

/// `gpus` is whether to give the GPU's value, where that can be had.
WatchReport reportOnWatch(const Scene& scene, const WatchSpec& spec, Pixel pixel, bool gpus) {
    const CompiledWatch watch(watchedPass(*scene.passes, scene.state.pass, spec).good->outline,
                              spec);
    WatchReport report{spec.line, spec.expression, watch.flaw()};
    if (!watch.shader()) return report;
    Scene copy = scene;
    copy.shader = watch.shader()->shader;
    const std::optional<Trace> replayed = gpus ? wholeGpuRun(copy, pixel) : std::nullopt;
    const Trace trace = replayed ? *replayed : watch.shader()->evaluator.probe(copy.inputs, pixel);
    if (trace.exhausted) report.flaw = "the pixel ran out of its budget of operations";
    if (gpus && !replayed) {
        report.flaw = copy.shader->shown == Stage::Vertex ? "the GPU does not record a vertex's run"
                                                          : "the GPU's run could not be had whole";
    }
    if (!report.flaw.empty()) return report;
    const ShownValue value =
        watch.valueIn(Occurrences(watch.shader()->outline, trace), copy.inputs);
    report.type = value.type;
    report.value.assign(value.words.begin(), value.words.end());
    report.shader = copy.shader;
    return report;
}

}  // namespace

Exit runProbe(Scene scene, const ProbeOptions& options, const Console& console) {
    const Pixel pixel{options.at.first, options.at.second};
    const Inputs& inputs = scene.inputs;
    std::optional<Pixel> second;
    if (options.against) second = {options.against->first, options.against->second};
    Refusal refusal = refusalOfPixel(scene, pixel);
    if (!refusal && second) refusal = refusalOfPixel(scene, *second, "--against");
    if (refusal) return console.fail(Exit::WrongCall, *refusal);
    std::vector<WatchSpec> specs(options.watches.size());
    for (std::size_t i = 0; i < specs.size(); ++i) {
        if (const Refusal wrong = readWatch(options.watches[i], specs[i]))
            return console.fail(Exit::WrongCall, "--watch " + options.watches[i] + ": " + *wrong);
    }

    DriverAnswer driver;
    if (options.gpu) driver = probeOnGpu(scene, pixel, options.maxGpuSteps);
    const bool compared = options.gpu && driver.failure.empty();
    // The text lists the GPU's run, and all that stands with it must be the GPU's too.
    const bool listsGpus = compared && !options.json && !driver.run.replayed.replay->strayed;

    Evaluator& evaluator = scene.good().evaluator;
    const Trace trace = evaluator.probe(inputs, pixel);
    const Outline& outline = scene.good().outline;
    std::optional<Trace> against;
    if (second)
        against = listsGpus ? wholeGpuRun(scene, *second) : evaluator.probe(inputs, *second);
    if (second && !against)
        console.warn("the GPU's run of the second pixel could not be had whole");
    std::vector<WatchReport> watches(specs.size());
    for (std::size_t i = 0; i < specs.size(); ++i)
        watches[i] = reportOnWatch(scene, specs[i], pixel, listsGpus);
    const Trace& listed = listsGpus ? driver.run.replayed : trace;
    ReportOptions report{.why = options.why,
                         .gpu = compared ? &driver.run : nullptr,
                         .against = against ? &*against : nullptr,
                         .watches = watches,
                         .inputs = &inputs};
    report.capture = reportOnCapture(scene, listed, console);
    if (options.why) report.earlierLines = earlierLinesOf(scene, listed);
    if (options.origin) {
        // Only the GPU's run may have the NaN.
        report.origin = originOf(scene, listed);
        if (!*report.origin && compared && !driver.run.replayed.replay->strayed)
            report.origin = originOf(scene, driver.run.replayed);
    }
    console.out << (options.json ? probeJson(outline, trace, report) + "\n"
                                 : probeText(outline, trace, inputs, report));

    if (against && against->exhausted) return reportExhausted(scene, *against, console);
    if (trace.exhausted) return reportExhausted(scene, trace, console);
    if (driver.run.recorded.exhausted) {
        console.warn(
            "this pixel's loops are too long for the GPU, so only the start of its run is "
            "compared");
    }
    for (std::size_t i = 0; i < watches.size(); ++i) {
        if (!watches[i].flaw.empty())
            return console.fail(Exit::WrongCall,
                                "--watch " + options.watches[i] + ": " + watches[i].flaw);
    }
    if (driver.failure.empty()) return Exit::Success;
    return console.fail(Exit::BadInput, "the GPU could not be asked: " + driver.failure);
}

}  // namespace fragscope
