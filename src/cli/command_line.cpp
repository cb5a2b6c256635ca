#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/captured_draws.h"
#include "cli/commands.h"
#include "formats/file_kind.h"
#include "program/limits.h"
#include "tools/tool_kinds.h"

namespace fragscope {
namespace {

constexpr int kMaxThreads = 1024;

void addFileOption(CLI::App& command, SceneOptions& scene) {
    command
        .add_option("FILE", scene.file,
                    "A fragment shader, a graph, a Shadertoy export or a .fragscope.json")
        ->required()
        ->type_name("");
    command
        .add_option("--vertex", scene.draw.vertex,
                    "The vertex stage, in place of any that it names")
        ->option_text("FILE");
    command
        .add_option(
            "--mesh", scene.draw.mesh,
            "What to draw: sphere, cube, torus, plane, grid, rect, quad, or an OBJ or glTF file")
        ->option_text("NAME|FILE");
}

void addDrawOption(CLI::App& command, SceneOptions& scene) {
    command.add_option("--draw", scene.drawNumber, "Which draw of a captured frame, from 1")
        ->option_text("N");
}

void addValueOptions(CLI::App& command, SceneOptions& scene) {
    command.add_option("--set", scene.uniforms, "Set a uniform; matrices go column by column")
        ->allow_extra_args(false)
        ->option_text("NAME=V[,V...]");
    command
        .add_option("--texture", scene.textures,
                    "Give a sampler `noise`, `checker`, or a PNG or JPEG file; the options are "
                    "nearest, linear or mipmap; repeat, clamp or mirror; and vflip or noflip")
        ->allow_extra_args(false)
        ->option_text("NAME=IMAGE[,OPTION...]");
    command
        .add_option("--setting", scene.settings,
                    "One of a figure's settings, as its attribute has it: " + settableNames())
        ->allow_extra_args(false)
        ->option_text("NAME=TEXT");
}

void addSceneOptions(CLI::App& command, SceneOptions& scene) {
    addFileOption(command, scene);
    command
        .add_option("--size", scene.size, "The frame's size; 512x512 unless the shader fixes one")
        ->delimiter('x')
        ->option_text("WxH");
    CLI::Option* time = command.add_option("--time", scene.time, "Seconds, for `time` and `iTime`");
    command
        .add_option("--frame", scene.frame, "Run frames 0 to N at 1/60 s each, and show the last")
        ->check(CLI::Range(0, kMaxFrames))
        ->excludes(time->option_text("T"))
        ->option_text("N");
    command
        .add_option("--pass", scene.pass, "The pass to show, such as `Buffer A`; Image by default")
        ->option_text("NAME");
    addDrawOption(command, scene);
    command
        .add_option("--key", scene.keys, "Hold a key down: throughout, in one frame, or in several")
        ->allow_extra_args(false)
        ->option_text("KEY[@FRAME[-FRAME]]");
    command.add_flag("--cpu", scene.cpu, "Draw on the CPU alone, buffers too");
    command.add_option("--threads", scene.threads, "For the CPU; one on each core by default")
        ->check(CLI::Range(1, kMaxThreads))
        ->option_text("N");
    command.add_flag("--half", scene.half, "Compute `mediump` and `lowp` in 16 bits, as phones do");
    addValueOptions(command, scene);
    command
        .add_option(
            "--max-operations", scene.operationBudget,
            "A pixel's budget on the CPU; " + std::to_string(scene.operationBudget) + " by default")
        ->check(CLI::Range(1U, UINT32_MAX))
        ->option_text("N");
    command
        .add_option("--max-iterations", scene.loopBudget,
                    "A pixel's budget of loop iterations on the GPU; " +
                        std::to_string(scene.loopBudget) + " by default")
        ->check(CLI::Range(1, INT32_MAX))
        ->option_text("N");
}

void addAgainstOption(CLI::App& command, std::optional<std::pair<int, int>>& pixel) {
    command.add_option("--against", pixel, "A second pixel, to compare with")
        ->delimiter(',')
        ->option_text("X,Y");
}

void addGpuStepsOption(CLI::App& command, std::optional<std::uint32_t>& steps) {
    command.add_option("--max-gpu-steps", steps, "Take no more of the GPU's run than this")
        ->check(CLI::Range(1U, kMaxTraceEvents))
        ->option_text("N");
}

CLI::App* addProbe(CLI::App& app, SceneOptions& scene, ProbeOptions& options) {
    CLI::App* probe = app.add_subcommand("probe", "Show how the shader computes one pixel");
    probe->add_option("--at", options.at, "The pixel, counted from 0 at the bottom left")
        ->required()
        ->delimiter(',')
        ->option_text("X,Y REQUIRED");
    probe->add_flag("--json", options.json, "Print every step, as JSON");
    probe->add_flag("--why", options.why, "Name the lines that fed the colour");
    probe->add_flag("--origin", options.origin, "Find where a NaN or an infinity was first made");
    probe->add_option("--watch", options.watches, "Work out an expression just after a line")
        ->allow_extra_args(false)
        ->option_text("LINE:EXPRESSION");
    addAgainstOption(*probe, options.against);
    probe->add_flag("--gpu", options.gpu, "Take the GPU's own run too, and compare");
    addGpuStepsOption(*probe, options.maxGpuSteps);
    addSceneOptions(*probe, scene);
    return probe;
}

CLI::App* addInspect(CLI::App& app, SceneOptions& scene, InspectOptions& options) {
    CLI::App* inspect = app.add_subcommand("inspect", "Ask one of the inspector's tools");
    inspect
        ->add_option("--tool", options.tool,
                     "One of " + toolNames() + ", then any variables: `slope dist p`")
        ->required()
        ->option_text("TOOL REQUIRED");
    inspect->add_option("--at", options.at, "The pixel; the stored one, or the middle, by default")
        ->delimiter(',')
        ->option_text("X,Y");
    addAgainstOption(*inspect, options.against);
    inspect->add_flag("--json", options.json, "Print the answer as JSON");
    inspect->add_option("-o,--output", options.output, "A .png for the tool's map of the frame")
        ->check([](const std::string& path) {
            return isNamed(path, ".png") ? "" : "the name must end in .png";
        })
        ->option_text("OUT");
    inspect->add_flag("--gpu", options.gpu, "Ask about the GPU's own run of the pixel");
    addGpuStepsOption(*inspect, options.maxGpuSteps);
    addSceneOptions(*inspect, scene);
    return inspect;
}

CLI::App* addProblems(CLI::App& app, SceneOptions& scene, ProblemsOptions& options) {
    CLI::App* problems = app.add_subcommand("problems", "Look for hazards at every pixel");
    problems->add_flag("--json", options.json, "Print them as JSON");
    addSceneOptions(*problems, scene);
    return problems;
}

CLI::App* addRender(CLI::App& app, SceneOptions& scene, RenderOptions& options) {
    CLI::App* render = app.add_subcommand("render", "Draw a frame into a file");
    render->add_option("-o,--output", options.output, "A .png, or a .f32 for raw floats")
        ->required()
        ->check([](const std::string& path) {
            const bool known = isNamed(path, ".png") || isNamed(path, ".f32");
            return known ? "" : "the name must end in .png or .f32";
        })
        ->option_text("OUT REQUIRED");
    render->add_option("--line", options.line, "Draw this line's value in place of the colour")
        ->option_text("N");
    render->add_option("--channel", options.coloring["channel"], "Draw one component alone")
        ->option_text("x|y|z|w|r|g|b|a");
    render
        ->add_option("--range", options.coloring["range"], "The values at the ends of the colours")
        ->option_text("LOW,HIGH");
    render->add_option("--map", options.coloring["map"], "How a float is coloured")
        ->option_text("signed|grey");
    render->add_flag("--legend", options.legend, "Print what the colours stand for");
    addSceneOptions(*render, scene);
    return render;
}

CLI::App* addExport(CLI::App& app, SceneOptions& scene, ExportOptions& options) {
    CLI::App* command = app.add_subcommand("export", "Print the shader as code for another host");
    command
        ->add_option("--to", options.host,
                     "WGSL for WebGPU, Shadertoy's tabs, or a module for three.js")
        ->required()
        ->check(CLI::IsMember({"wgsl", "shadertoy", "three"}))
        ->option_text("wgsl|shadertoy|three REQUIRED");
    addFileOption(*command, scene);
    addValueOptions(*command, scene);
    return command;
}

Exit runVerb(std::vector<std::string> arguments, const Console& console) {
    CLI::App app("Shows how a fragment shader computes its pixels.", "fragscope");
    app.set_version_flag("--version", "fragscope " FRAGSCOPE_VERSION);
    app.require_subcommand(0, 1);
    SceneOptions sceneOptions;
    ProbeOptions probeOptions;
    InspectOptions inspectOptions;
    ProblemsOptions problemsOptions;
    RenderOptions renderOptions;
    ExportOptions exportOptions;
    CLI::App* check = app.add_subcommand("check", "Report a shader's errors and warnings");
    addFileOption(*check, sceneOptions);
    addDrawOption(*check, sceneOptions);
    check->add_flag("--strict", sceneOptions.strict,
                    "Accept only what WebGL2, or for WGSL WebGPU, takes as it is written");
    const CLI::App* probe = addProbe(app, sceneOptions, probeOptions);
    const CLI::App* inspect = addInspect(app, sceneOptions, inspectOptions);
    const CLI::App* problems = addProblems(app, sceneOptions, problemsOptions);
    const CLI::App* render = addRender(app, sceneOptions, renderOptions);
    const CLI::App* exporting = addExport(app, sceneOptions, exportOptions);
    CLI::App* draws = app.add_subcommand("draws", "List the draws of a captured frame");
    draws->add_option("FILE", sceneOptions.file, "A .fragscope.json")->required()->type_name("");
    CLI::App* graph = app.add_subcommand("graph", "Print a node graph's GLSL");
    graph->add_option("FILE", sceneOptions.file, "A graph's JSON")->required()->type_name("");

    try {
        std::ranges::reverse(arguments);  // CLI11 takes them from the back.
        app.parse(arguments);
    } catch (const CLI::Success& request) {
        app.exit(request, console.out, console.err);
        return Exit::Success;
    } catch (const CLI::ParseError& error) {
        const auto commands = app.get_subcommands();
        return console.fail(Exit::WrongCall,
                            std::string(error.what()) + "\nSee `fragscope " +
                                (commands.empty() ? "" : commands[0]->get_name() + " ") +
                                "--help`.");
    }
    if (app.get_subcommands().empty()) {
        console.err << app.help();
        return Exit::WrongCall;
    }

    renderOptions.rawFloats = isNamed(renderOptions.output, ".f32");
    renderOptions.cpu = sceneOptions.cpu;
    sceneOptions.graphOnly = graph->parsed();
    sceneOptions.onlyChecks = check->parsed();
    sceneOptions.textOnly = graph->parsed() || check->parsed();
    sceneOptions.onlyLists = draws->parsed();
    sceneOptions.stillOnly = exporting->parsed();
    std::variant<Scene, Exit> opened = openScene(sceneOptions, console);
    if (const Exit* exit = std::get_if<Exit>(&opened)) return *exit;
    Scene& scene = std::get<Scene>(opened);
    if (probe->parsed()) return runProbe(std::move(scene), probeOptions, console);
    warnOfGaps(scene, console);
    if (inspect->parsed()) return runInspect(std::move(scene), inspectOptions, console);
    if (problems->parsed()) return runProblems(scene, problemsOptions, console);
    if (render->parsed()) return runRender(scene, renderOptions, console);
    if (exporting->parsed()) return runExport(scene, exportOptions, console);
    if (draws->parsed()) listDraws(*scene.captured->capture(), console);
    if (graph->parsed()) console.out << scene.shader->files[0].text();
    return Exit::Success;
}

}  // namespace

Exit runCommandLine(std::vector<std::string> arguments, const Console& console) {
    const Exit exit = runVerb(std::move(arguments), console);
    if (console.out.flush()) return exit;
    return console.fail(Exit::BadInput, "cannot write to standard output");
}

}  // namespace fragscope
