// `measure WHAT FILE SIDE` times one thing for report.ts, and prints its median time in seconds.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <functional>

#include "draw/builtin_images.h"
#include "draw/image_fit.h"
#include "eval/evaluator.h"
#include "files/shader_file.h"
#include "graph/generate.h"
#include "inspect/line_values.h"
#include "languages/check.h"
#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#else
#include "driver/driver.h"
#endif

namespace fragscope {
namespace {

constexpr double kLeastBatchSeconds = 0.04;
#ifdef __EMSCRIPTEN__
constexpr double kWarmUpSeconds = 0.8;  // The optimising compiler's thread is counted too.
#else
constexpr double kWarmUpSeconds = 0.05;
#endif

/// Processor time, which other work on the machine disturbs far less than it does the clock.
double processorSeconds() {
#ifdef __EMSCRIPTEN__
    return EM_ASM_DOUBLE(return (process.cpuUsage().user + process.cpuUsage().system) / 1e6);
#else
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
#endif
}

double secondsFor(const std::function<void()>& work, int repeats) {
    const double start = processorSeconds();
    for (int repeat = 0; repeat < repeats; ++repeat) work();
    return (processorSeconds() - start) / repeats;
}

/// Runs it for a while first, so that caches are warm and any just-in-time compiler has finished.
double medianSeconds(const std::function<void()>& work) {
    const double warm = processorSeconds() + kWarmUpSeconds;
    while (processorSeconds() < warm) work();
    int repeats = 1;
    while (secondsFor(work, repeats) * repeats < kLeastBatchSeconds) repeats *= 2;
    std::array<double, 3> times{};
    for (double& time : times) time = secondsFor(work, repeats);
    std::ranges::sort(times);
    return times[1];
}

/// What the page does when the pointer moves, short of the DOM, at pixels all over the frame.
std::function<void()> pointing(Evaluator& evaluator, const Outline& outline, const Inputs& inputs,
                               bool isBrief) {
    return [&, isBrief] {
        for (int at = 0; at < 16; ++at) {
            const Pixel pixel{(2 * (at % 4) + 1) * inputs.width / 8,
                              (2 * (at / 4) + 1) * inputs.height / 8};
            const auto job = isBrief ? evaluator.startBriefProbe(inputs, pixel)
                                     : evaluator.startProbe(inputs, pixel);
            job->advance(kUnlimitedFuel);
            const Trace trace = job->take();
            const Occurrences occurrences(outline, trace);
            for (const LineValues& line : lineValues(occurrences, inputs, 0)) {
                for (const ShownValue& value : line.values) std::ignore = value.text();
            }
        }
    };
}

void bindStandIns(const Shader& shader, Inputs& inputs) {
    for (const Uniform& sampler : shader.uniforms) {
        if (!isBuiltinImage(sampler.annotation.texture)) continue;
        Texture& texture = inputs.textures[inputs.uniforms[sampler.offset]];
        texture.image = fitImage(builtinImage(sampler.annotation.texture), sampler.type.sampler,
                                 texture.sampling);
    }
}

int report(double seconds) {
    // `getrusage` would count the memory of the process that started this one.
    std::ifstream status("/proc/self/status");
    long peakKilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> peakKilobytes;
    }
    std::printf("{\"seconds\": %g, \"peakKilobytes\": %ld}\n", seconds, peakKilobytes);
    return 0;
}

int measure(const std::string& what, const std::string& path, int side) {
    LoadedShader loaded = loadShader(path);
    if (what == "generate" && loaded.graph) {
        return report(medianSeconds(
            [&] { std::ignore = generateCode(*loaded.graph, GraphPurpose::Export); }));
    }
    const std::shared_ptr<const Shader>& shader = loaded.checked.shader;
    if (!shader) {
        std::fprintf(stderr, "%s does not compile\n", path.c_str());
        return 1;
    }
    Inputs& inputs = loaded.inputs;
    inputs.width = inputs.height = side;
    bindStandIns(*shader, inputs);
    feedHostInputs(*shader, {.time = 1}, inputs);
    Evaluator evaluator(shader);

    double seconds = 0;
    if (what == "frame") {
        seconds = medianSeconds([&] { std::ignore = evaluator.render(inputs); });
    } else if (what == "probe" || what == "brief") {
        const Outline outline(shader);
        seconds = medianSeconds(pointing(evaluator, outline, inputs, what == "brief")) / 16;
    } else if (what == "open") {
        seconds = medianSeconds([&] {
            Evaluator fresh(check(loaded.sources).shader);
            std::ignore = fresh.probe(inputs, {});
            std::ignore = fresh.render(inputs);
        });
#ifndef __EMSCRIPTEN__
    } else if (what == "driver") {
        OriginalDraw original(*shader, inputs);
        seconds = medianSeconds([&] { original.draw(); });
    } else if (what == "printed") {
        seconds = medianSeconds([&] { std::ignore = drawInstrumented(shader, inputs); });
#endif
    } else {
        return 2;
    }
    return report(seconds);
}

}  // namespace
}  // namespace fragscope

int main(int count, char** arguments) {
    return count == 4 ? fragscope::measure(arguments[1], arguments[2], std::stoi(arguments[3])) : 2;
}
