// Draws a folder of shaders with the CPU or with the current GL driver, and compares the results.
// Each shader leaves NAME.rgb, or NAME.txt with the reason why not; a trace leaves its verdict.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

#include "corpus/browser_job.h"
#include "corpus/workers.h"
#include "draw/builtin_images.h"
#include "draw/clock.h"
#include "driver/driver.h"
#include "eval/evaluator.h"
#include "files/disk.h"
#include "files/shader_file.h"
#include "inspect/gpu_comparison.h"
#include "support/same_bits.h"

namespace fragscope {
namespace {

namespace fs = std::filesystem;

constexpr int kWidth = 64;
constexpr int kHeight = 36;
constexpr Pixel kTracedPixel{37, 15};
constexpr int kPixelsBetweenProbes = 151;
constexpr int kLevelsApart = 4;
constexpr double kAgreeingShare = 0.98;

struct DrawOptions {
    fs::path shaders;
    fs::path results;
    std::string with;
    fs::path onlyDrawnIn;
    int workers = 1;
    unsigned seconds = 30;
};

std::vector<fs::path> sortedFiles(const fs::path& folder) {
    std::vector<fs::path> files{fs::directory_iterator(folder), fs::directory_iterator()};
    std::ranges::sort(files);
    return files;
}

fs::path pictureIn(const fs::path& results, const fs::path& shader) {
    return results / (shader.stem().string() + ".rgb");
}

Inputs corpusInputs(const LoadedShader& loaded) {
    Inputs inputs = loaded.inputs;
    inputs.width = kWidth;
    inputs.height = kHeight;
    for (const Uniform& uniform : loaded.checked.shader->uniforms) {
        if (uniform.type != Type::of(Base::Sampler)) continue;
        Texture& texture = inputs.textures[inputs.uniforms[uniform.offset]];
        if (!texture.image) texture.image = builtinImage("noise");
    }
    const HostState host{.time = 1.7, .date = {2020, 4, 17, 40'000}};
    feedHostInputs(*loaded.checked.shader, host, inputs);
    return inputs;
}

std::string bytesOf(const Raster& raster) {
    std::string bytes;
    for (std::size_t pixel = 0; pixel < raster.values.size(); ++pixel) {
        if ((raster.flags[pixel] & kExhausted) != 0) throw std::runtime_error("exhausted");
        for (const float value : std::span(raster.values[pixel]).first<3>()) {
            bytes += static_cast<char>(value > 0 ? std::lround(std::min(value, 1.0F) * 255) : 0);
        }
    }
    return bytes;
}

std::string traceVerdict(const std::shared_ptr<const Shader>& shader, Inputs inputs) {
    inputs.driver = sharedGpu().traits();
    Evaluator evaluator(shader);
    const Trace cpu = evaluator.probe(inputs, kTracedPixel);
    const double start = steadySeconds();
    const auto job = sharedGpu().startProbe(
        shader, inputs, {kTracedPixel, recordsIn(*shader->fragment, cpu), cpu.operations});
    if (job->finish() == GpuStatus::Failed) throw std::runtime_error(job->failure());
    const Trace replayed = evaluator.probe(inputs, kTracedPixel, job->trace());
    const GpuComparison comparison = compareWithGpu(Outline(shader), cpu, replayed, *job->trace());
    const char* outcome = !replayed.replay->whole   ? "not whole"
                          : comparison.gpuMadePixel ? "whole"
                                                    : "ends in another colour";
    return outcome + std::string("\n") + comparison.summary + "\n" + comparison.detail + "\n" +
           std::to_string(steadySeconds() - start) + " s";
}

std::string probesVerdict(const std::shared_ptr<const Shader>& shader, const Inputs& inputs) {
    Evaluator evaluator(shader);
    const Raster frame = evaluator.render(inputs);
    for (int at = 0; at < kWidth * kHeight; at += kPixelsBetweenProbes) {
        const Trace trace = evaluator.probe(inputs, {at % kWidth, at / kWidth});
        if (!std::ranges::equal(trace.color, frame.values[at], sameBits))
            return "differs\nat pixel " + std::to_string(at);
    }
    return "same bits";
}

void drawOne(const DrawOptions& options, const fs::path& file) {
    const fs::path picture = pictureIn(options.results, file);
    const fs::path note = fs::path(picture).replace_extension(".txt");
    fs::remove(picture);
    std::ofstream(note) << "crashed or ran out of time\n";
    try {
        const LoadedShader loaded = loadShader(file);
        const auto& shader = loaded.checked.shader;
        if (!shader) throw std::runtime_error("not accepted");
        const Inputs inputs = corpusInputs(loaded);
        if (options.with == "job") {
            writeBrowserJob(fs::path(picture).replace_extension(".json"), *shader, inputs);
            fs::remove(note);
            return;
        }
        if (options.with == "trace" || options.with == "probes") {
            const std::string verdict = options.with == "trace" ? traceVerdict(shader, inputs)
                                                                : probesVerdict(shader, inputs);
            std::ofstream(note) << verdict << '\n';
            return;
        }
        const std::string bytes =
            bytesOf(options.with == "original"  ? drawOriginal(*shader, inputs)
                    : options.with == "printed" ? drawInstrumented(shader, inputs)
                                                : Evaluator(shader).render(inputs));
        std::ofstream(picture, std::ios::binary) << bytes;
        fs::remove(note);
    } catch (const std::runtime_error& error) {
        std::ofstream(note) << error.what() << '\n';
    }
}

std::string contentsOf(const fs::path& path) { return readFile(path, 1U << 20U).bytes; }

void draw(const DrawOptions& options) {
    std::vector<fs::path> files = sortedFiles(options.shaders);
    std::erase_if(files, [&](const fs::path& file) {
        return !options.onlyDrawnIn.empty() && !fs::exists(pictureIn(options.onlyDrawnIn, file));
    });
    fs::create_directories(options.results);
    runIsolated(files.size(), options.workers, options.seconds,
                [&](std::size_t index) { drawOne(options, files[index]); });

    std::map<std::string, int> outcomes;
    for (const fs::path& result : sortedFiles(options.results)) {
        if (result.extension() == ".rgba") continue;
        const std::string note = result.extension() == ".txt" ? contentsOf(result) : "done";
        ++outcomes[note.substr(0, note.find_first_of("\n:("))];
    }
    for (const auto& [outcome, count] : outcomes) std::cout << count << '\t' << outcome << '\n';
}

double agreeingShare(const std::string& one, const std::string& other) {
    if (one.size() != other.size()) return 0;
    int agreeing = 0;
    for (std::size_t pixel = 0; pixel < one.size(); pixel += 3) {
        agreeing += std::ranges::equal(
            one.substr(pixel, 3), other.substr(pixel, 3),
            [](unsigned char a, unsigned char b) { return std::abs(a - b) <= kLevelsApart; });
    }
    return agreeing / (static_cast<double>(one.size()) / 3);
}

void compare(const fs::path& subject, const fs::path& first, const fs::path& second) {
    int drawn = 0;
    int settled = 0;
    int withEither = 0;
    int withBoth = 0;
    for (const fs::path& picture : sortedFiles(first)) {
        if (picture.extension() != ".rgb" || !fs::exists(pictureIn(second, picture))) continue;
        ++drawn;
        const std::string one = contentsOf(picture);
        const std::string other = contentsOf(pictureIn(second, picture));
        if (agreeingShare(one, other) < kAgreeingShare) continue;
        ++settled;
        const std::string ours = contentsOf(pictureIn(subject, picture));
        const std::array shares{agreeingShare(ours, one), agreeingShare(ours, other)};
        withEither += std::ranges::max(shares) >= kAgreeingShare;
        withBoth += std::ranges::min(shares) >= kAgreeingShare;
        if (std::ranges::min(shares) >= kAgreeingShare) continue;
        std::cout << picture.stem().string() << '\t' << shares[0] << '\t' << shares[1] << '\n';
    }
    std::cout << "Both drivers drew " << drawn << " shaders and agree on " << settled
              << ". Of those, " << subject << " agrees with both on " << withBoth
              << " and with at least one on " << withEither << ".\n";
}

}  // namespace
}  // namespace fragscope

int main(int argc, char** argv) {
    CLI::App app("Compares the CPU with GL drivers on a folder of shaders.");
    app.require_subcommand(1);

    fragscope::DrawOptions options;
    CLI::App* draw = app.add_subcommand("draw", "Draw every shader");
    draw->add_option("SHADERS", options.shaders)->required()->check(CLI::ExistingDirectory);
    draw->add_option("RESULTS", options.results)->required();
    draw->add_option("--with", options.with,
                     "The CPU; the driver, on either text; both traces; probes against the frame; "
                     "or a job for browser.ts")
        ->required()
        ->check(CLI::IsMember({"cpu", "original", "printed", "trace", "probes", "job"}));
    draw->add_option("--only-drawn-in", options.onlyDrawnIn,
                     "Skip what these results lack: an original text has no loop budget");
    draw->add_option("--workers", options.workers);
    draw->add_option("--seconds", options.seconds, "For each shader");
    draw->callback([&] { fragscope::draw(options); });

    std::array<std::filesystem::path, 3> folders;
    CLI::App* compare = app.add_subcommand("compare", "Judge results where two drivers' agree");
    compare->add_option("RESULTS", folders[0])->required()->check(CLI::ExistingDirectory);
    compare->add_option("DRIVER", folders[1])->required()->check(CLI::ExistingDirectory);
    compare->add_option("OTHER_DRIVER", folders[2])->required()->check(CLI::ExistingDirectory);
    compare->callback([&] { fragscope::compare(folders[0], folders[1], folders[2]); });

    CLI11_PARSE(app, argc, argv);
}
