// Draws a folder of shaders as the command line does, and compares the results with drivers'.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "cli/commands.h"
#include "cli/frames.h"
#include "corpus/browser_job.h"
#include "corpus/results.h"
#include "corpus/workers.h"
#include "draw/clock.h"
#include "inspect/gpu_comparison.h"
#include "program/words.h"
#include "support/same_bits.h"

namespace fragscope {
namespace {

namespace fs = std::filesystem;

constexpr Pixel kTracedPixel{37, 15};
constexpr int kPixelsBetweenProbes = 151;

struct DrawOptions {
    fs::path shaders;
    fs::path results;
    std::string with;
    Moment moment;
    int workers = 1;
    int threads = 1;
    unsigned seconds = 30;
};

Scene sceneOf(const DrawOptions& options, const fs::path& file, const Console& console) {
    const std::vector<double> date(Moment::kDate.begin(), Moment::kDate.end());
    auto opened = openScene({.file = file,
                             .size = options.moment.size,
                             .frame = options.moment.frame,
                             .cpu = options.with != "printed" && options.with != "trace",
                             .threads = options.threads,
                             .settings = {"date=" + textOfNumbers(date)}},
                            console);
    if (Scene* scene = std::get_if<Scene>(&opened)) return std::move(*scene);
    const bool accepted =
        std::holds_alternative<Scene>(openScene({.file = file, .textOnly = true}, console));
    throw std::runtime_error(accepted ? "frames not run" : "not accepted");
}

Raster frameOf(const DrawOptions& options, const Scene& scene, const Console& console) {
    DrawnFrame frame = options.with == "printed" ? drawOnGpu(scene, {}) : drawOnCpu(scene, {});
    if (!frame.failure.empty()) throw std::runtime_error("not on the GPU: " + frame.failure);
    if (frame.exhausted) throw std::runtime_error("exhausted");
    if (frame.finishedByCpu) console.warn("the CPU finishes Image");
    return std::move(frame.raster);
}

std::string bytesOf(const Raster& raster) {
    std::string bytes;
    for (const auto& color : raster.values) {
        for (const float value : std::span(color).first<3>()) {
            bytes += static_cast<char>(value > 0 ? std::lround(std::min(value, 1.0F) * 255) : 0);
        }
    }
    return bytes;
}

std::string traceVerdict(Scene& scene) {
    const double start = steadySeconds();
    const auto [run, failure] = probeOnGpu(scene, kTracedPixel, {});
    if (!failure.empty()) throw std::runtime_error(failure);
    const Trace cpu = scene.good().evaluator.probe(scene.inputs, kTracedPixel);
    const GpuComparison comparison =
        compareWithGpu(scene.good().outline, cpu, run.replayed, run.recorded);
    const char* outcome = !run.replayed.replay->whole ? "not whole"
                          : comparison.gpuMadePixel   ? "whole"
                                                      : "ends in another colour";
    return outcome + std::string("\n") + comparison.summary + "\n" + comparison.detail + "\n" +
           std::to_string(steadySeconds() - start) + " s";
}

std::string probesVerdict(const Scene& scene, const Raster& frame) {
    const int width = scene.inputs.width;
    for (int at = 0; at < std::ssize(frame.values); at += kPixelsBetweenProbes) {
        const Trace trace = scene.good().evaluator.probe(scene.inputs, {at % width, at / width});
        if (!std::ranges::equal(trace.color, frame.values[at], sameBits))
            return "differs\nat pixel " + std::to_string(at);
    }
    return "same bits";
}

/// Leaves the export beside the results, for WebGPU to judge.
std::string exportVerdict(const DrawOptions& options, const Scene& scene, const Raster& frame,
                          const fs::path& copy, const Console& console) {
    std::ofstream text(copy, std::ios::binary);
    if (runExport(scene, {"wgsl"}, {text, console.err}) != Exit::Success) return "not exported";
    text.close();
    const Raster again = frameOf(options, sceneOf(options, copy, console), console);
    if (bytesOf(again) == bytesOf(frame)) return "the same picture";
    return picturesAgree(bytesOf(again), bytesOf(frame)) ? "a picture that agrees"
                                                         : "another picture";
}

/// Returns the verdict, if it is to give one and no picture.
std::string drawOrJudge(const DrawOptions& options, const fs::path& file, const Console& console) {
    fs::path picture = pictureIn(options.results, file);
    if (options.with == "job") {
        writeBrowserJob(picture.replace_extension(".json"), file, options.moment);
        return {};
    }
    Scene scene = sceneOf(options, file, console);
    if (options.with == "trace") return traceVerdict(scene);
    const Raster frame = frameOf(options, scene, console);
    if (options.with == "probes") return probesVerdict(scene, frame);
    if (options.with == "wgsl")
        return exportVerdict(options, scene, frame, picture.replace_extension(".wgsl"), console);
    std::ofstream(picture, std::ios::binary) << bytesOf(frame);
    return {};
}

void drawOne(const DrawOptions& options, const fs::path& file) {
    const fs::path note = pictureIn(options.results, file).replace_extension(".txt");
    std::ofstream(note) << "ran out of time\n";
    std::ostringstream said;
    std::string verdict;
    try {
        verdict = drawOrJudge(options, file, {said, said});
    } catch (const std::exception& error) {
        verdict = error.what();
    }
    const bool helped = said.str().find("the CPU draws") != std::string::npos ||
                        said.str().find("the CPU finishes") != std::string::npos;
    if (verdict.empty() && helped) verdict = "done with the CPU's help";
    fs::remove(note);
    if (!verdict.empty()) std::ofstream(note) << verdict << '\n' << said.str();
}

/// It skips the shaders that it has drawn before.
void draw(const DrawOptions& options) {
    std::vector<fs::path> files = sortedFiles(options.shaders);
    std::erase_if(
        files, [&](const fs::path& file) { return fs::exists(pictureIn(options.results, file)); });
    fs::create_directories(options.results);
    runIsolated(
        files.size(), options.workers, options.seconds,
        [&](std::size_t index) { drawOne(options, files[index]); },
        [&](std::size_t index) {
            std::ofstream(pictureIn(options.results, files[index]).replace_extension(".txt"))
                << "crashed\n";
        });
    printOutcomes(options.results);
}

}  // namespace
}  // namespace fragscope

int main(int argc, char** argv) {
    CLI::App app("Compares Fragscope with GL drivers on a folder of shaders.");
    app.require_subcommand(1);

    fragscope::DrawOptions options;
    CLI::App* draw = app.add_subcommand("draw", "Draw every shader");
    draw->add_option("SHADERS", options.shaders)->required()->check(CLI::ExistingDirectory);
    draw->add_option("RESULTS", options.results)->required();
    draw->add_option("--with", options.with,
                     "The CPU; the GPU, on our text; both traces; probes against the frame; the "
                     "export to WGSL against it; or a "
                     "job for browser.ts, which draws the original text")
        ->required()
        ->check(CLI::IsMember({"cpu", "printed", "trace", "probes", "wgsl", "job"}));
    draw->add_option("--size", options.moment.size)->delimiter('x');
    draw->add_option("--frame", options.moment.frame);
    draw->add_option("--workers", options.workers);
    draw->add_option("--threads", options.threads, "For each worker");
    draw->add_option("--seconds", options.seconds, "For each shader");
    draw->callback([&] { fragscope::draw(options); });

    std::array<std::filesystem::path, 3> folders;
    CLI::App* compare = app.add_subcommand("compare", "Judge results where two drivers' agree");
    compare->add_option("RESULTS", folders[0])->required()->check(CLI::ExistingDirectory);
    compare->add_option("DRIVER", folders[1])->required()->check(CLI::ExistingDirectory);
    compare->add_option("OTHER_DRIVER", folders[2])->required()->check(CLI::ExistingDirectory);
    compare->callback([&] { fragscope::printAgreement(folders[0], folders[1], folders[2]); });

    CLI11_PARSE(app, argc, argv);
}
