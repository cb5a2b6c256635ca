#include <CLI/CLI.hpp>
#include <iostream>

#include "desk.h"
#include "figure/settings.h"
#include "files/disk.h"
#include "files/out_of_memory.h"
#include "files/shader_file.h"
#include "program/limits.h"
#include "window.h"

namespace fragscope {
namespace {

constexpr double kWatchSeconds = 0.15;
/// Dear ImGui takes a few frames to settle after input, and a tooltip waits before it shows.
constexpr double kSettleSeconds = 0.5;
constexpr int kSettleFrames = 4;
constexpr double kShortestFrameSeconds = 1.0 / 240;

struct Options {
    std::string file;
    std::optional<float> scale;
    std::string report;
    std::optional<std::string> pass;
    std::optional<int> frame;
};

int fail(const std::string& message, int status = 1) {
    std::cerr << "fragscope-workbench: error: " << message << '\n';
    return status;
}

/// Draws only while something moves; at rest it only looks at the files.
void runUntilClosed(Window& window, Desk& desk, const std::string& reportPath) {
    Workbench& workbench = desk.workbench();
    double drawnAt = steadySeconds();
    double stirredAt = drawnAt;
    double watchedAt = drawnAt;
    int framesOwed = kSettleFrames;
    std::string report;
    while (!desk.quitting()) {
        const bool awake = framesOwed > 0 || drawnAt < stirredAt + kSettleSeconds;
        bool stirred = window.awaitInput(awake ? kShortestFrameSeconds : kWatchSeconds);
        const double now = steadySeconds();
        if (now > watchedAt + kWatchSeconds) {
            watchedAt = now;
            stirred = desk.reloadIfChanged() || stirred;
        }
        if (window.takeCloseRequest()) desk.askToQuit();
        if (const auto paths = window.takeDroppedPaths(); !paths.empty())
            desk.askToOpenAmong(paths);
        if (stirred) stirredAt = now;
        if (!stirred && !awake) continue;

        const bool busy = window.draw(workbench, now - drawnAt);
        drawnAt = now;
        framesOwed = busy || stirred ? kSettleFrames : framesOwed - 1;
        window.setTitle((workbench.name().empty() ? "" : workbench.name() + " - ") +
                        "Fragscope workbench");
        if (reportPath.empty()) continue;
        if (std::string shown = workbench.ui().report(); shown != report) {
            report = std::move(shown);
            const std::string failure = writeFile(reportPath, std::as_bytes(std::span(report)));
            if (!failure.empty()) workbench.showProblem(failure);
        }
    }
}

/// Of a shader with errors, nothing can be said yet.
Refusal refusalOfPass(const LoadedShader& loaded, const std::string& pass) {
    if (!loaded.checked.shader) return {};
    const GoodPasses passes(loaded.passes);
    FigureState state;
    return applySetting(&passes, "pass", &pass, state);
}

/// As attributes, so that they wait for a shader with errors to be mended, and Reset comes back to
/// them.
void goToStart(Figure& figure, const Options& options) {
    if (options.pass) figure.setAttribute("pass", &*options.pass);
    if (!options.frame) return;
    const std::string frame = std::to_string(*options.frame);
    const std::string given;
    figure.setAttribute("frame", &frame);
    figure.setAttribute("paused", &given);
}

int runWorkbench(const Options& options) {
    // A file that cannot be opened is told of whether or not there is a display.
    if (!options.file.empty()) {
        const LoadedShader loaded = loadShader(options.file);
        if (!loaded.failure.empty()) return fail(loaded.failure);
        if (const Refusal refusal = options.pass ? refusalOfPass(loaded, *options.pass) : Refusal())
            return fail("--pass " + *options.pass + ": " + *refusal, 2);
    }
    const Window::Opened opened = Window::open(options.scale);
    if (!opened.window) return fail(opened.failure);
    Desk desk;
    if (!options.file.empty()) desk.workbench().showProblem(desk.open(options.file));
    if (Session* session = desk.workbench().session()) goToStart(session->figure, options);
    if (!options.report.empty()) desk.workbench().ui().keepReport();
    opened.window->attach(desk.workbench().ui());
    runUntilClosed(*opened.window, desk, options.report);
    Window::detach();
    return 0;
}

}  // namespace
}  // namespace fragscope

int main(int argc, char** argv) {
    fragscope::exitWhenOutOfMemory("fragscope-workbench");
    fragscope::Options options;
    CLI::App app("A debugger for fragment shaders, and a node graph for shapes.",
                 "fragscope-workbench");
    app.set_version_flag("--version", "fragscope-workbench " FRAGSCOPE_VERSION);
    CLI::Option* file =
        app.add_option(
               "FILE", options.file,
               "A shader, a Shadertoy export or a graph; with none, the lessons are offered")
            ->type_name("");
    app.add_option("--pass", options.pass, "The pass to show, such as `Buffer A` or `Cube A -y`")
        ->needs(file)
        ->option_text("NAME");
    app.add_option("--frame", options.frame, "Run frames 0 to N, and pause there")
        ->check(CLI::Range(0, fragscope::kMaxFrames))
        ->needs(file)
        ->option_text("N");
    app.add_option("--scale", options.scale,
                   "Pixels to a point, from 0.5 to 4; the monitor's by default")
        ->check(CLI::Range(0.5, 4.0))
        ->option_text("N");
    app.add_option("--report", options.report, "Keep what the window shows in this file, as JSON")
        ->option_text("PATH");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return fragscope::fail(std::string(error.what()) + "\nSee `fragscope-workbench --help`.",
                               2);
    }
    return fragscope::runWorkbench(options);
}
