#include "cli/scene.h"
#include "draw/builtin_images.h"
#include "figure/sampler_needs.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "cli/scene_frames.h"
#include "cli/stand_in_notes.h"
#include "figure/draw_commands.h"
#include "figure/settings.h"
#include "files/image_file.h"
#include "files/shader_file.h"
#include "glsl/strict.h"
#include "inspect/exhaustion.h"
#include "program/limits.h"
#include "program/words.h"
#include "wgsl/check.h"

namespace fragscope {
namespace {

struct Problem {
    Exit exit = Exit::WrongCall;
    std::string message;
};

struct Assignment {
    std::string name;
    std::string value;  // Empty if there is no `=`.
};

Assignment assignmentOf(const std::string& argument) {
    const std::size_t equals = argument.find('=');
    return {argument.substr(0, equals),
            equals == std::string::npos ? "" : argument.substr(equals + 1)};
}

/// Quotes the argument, if there is a refusal.
std::optional<Problem> wrongCall(const std::string& flag, const std::string& argument,
                                 const Refusal& refusal) {
    if (!refusal) return {};
    return Problem{Exit::WrongCall, flag + " " + argument + ": " + *refusal};
}

Refusal takeSetting(const GoodPasses& passes, const Assignment& setting, FigureState& state) {
    const SettingRow* row = settingNamed(setting.name);
    if (!row || !row->feedsShader)
        return "write NAME=TEXT, where NAME is one of " + settableNames();
    return applySetting(&passes, setting.name, &setting.value, state);
}

Refusal takeUniform(const GoodPasses& passes, const Assignment& uniform, FigureState& state) {
    if (uniform.value.empty()) return "write NAME=VALUE, as in `--set center=0.5,0`";
    // It holds in every frame, whatever was recorded.
    std::string input;
    for (const std::string& entry : splitWords(state.input ? *state.input : "", ";")) {
        const std::vector<std::string> words = splitWords(entry);
        const bool setsIt =
            words.size() > 2 && words[1].ends_with("set") && words[2] == uniform.name;
        if (!setsIt) input += entry + ";";
    }
    state.input = std::make_shared<std::string>(std::move(input));
    return overrideUniformFromText(passes, uniform.name, uniform.value, state);
}

/// The sampler keeps the options that are not given.
Refusal takeTexture(const GoodPasses& passes, const Assignment& texture, FigureState& state) {
    if (texture.value.empty()) return "write NAME=IMAGE, as in `--texture iChannel0=noise`";
    TextureChoice choice{texture.value};
    // Options come off the end, since a file's name may hold a comma.
    std::vector<std::string> options;
    for (std::size_t comma = choice.image.rfind(',');
         comma != std::string::npos && Sampling().choose(choice.image.substr(comma + 1));
         comma = choice.image.rfind(',')) {
        options.push_back(choice.image.substr(comma + 1));
        choice.image.resize(comma);
    }
    choice.sampling = usualSampling(choice.image);
    if (const auto [shader, sampler] = findSampler(passes, texture.name); sampler) {
        const TextureChoice before = textureOf(*shader, state, *sampler);
        if (isLiveImage(before.image) == isLiveImage(choice.image))
            choice.sampling = before.sampling;
    }
    for (const std::string& option : options) choice.sampling.choose(option);
    return overrideTexture(passes, texture.name, std::move(choice), state);
}

std::optional<Problem> checkNumbers(const SceneOptions& options) {
    const auto [width, height] = options.size.value_or(std::pair(1, 1));
    if (std::min(width, height) < 1 || std::max(width, height) > kMaxFrameSide) {
        const std::string limit = std::to_string(kMaxFrameSide);
        return Problem{Exit::WrongCall,
                       "--size: a frame is from 1x1 to the limit of " + limit + "x" + limit};
    }
    if (!std::isfinite(options.time.value_or(0)))
        return Problem{Exit::WrongCall, "--time must be finite"};
    return std::nullopt;
}

/// `--setting`, then the flags that stand for one setting or for a part of one.
std::optional<Problem> takeArguments(const SceneOptions& options, const GoodPasses& passes,
                                     FigureState& state) {
    // The pass that a stored shader had on show plays no part.
    const std::string pass = options.pass.empty() ? std::string(kImagePass) : options.pass;
    if (auto problem = wrongCall("--pass", pass, applySetting(&passes, "pass", &pass, state)))
        return problem;
    for (const std::string& each : options.settings) {
        if (auto problem =
                wrongCall("--setting", each, takeSetting(passes, assignmentOf(each), state)))
            return problem;
    }
    if (options.size) state.size = {options.size->first, options.size->second};
    state.half |= options.half;
    const double datedTime = state.host.time;
    if (options.time) state.host.setTime(*options.time);
    if (options.frame) state.host.setTime(*options.frame / kFramesPerSecond);
    // The `date` setting is of time zero.
    if (state.host.date[0] != 0) state.host.date[3] += state.host.time - datedTime;
    for (const std::string& each : options.textures) {
        if (auto problem =
                wrongCall("--texture", each, takeTexture(passes, assignmentOf(each), state)))
            return problem;
    }
    for (const std::string& each : options.uniforms) {
        if (auto problem = wrongCall("--set", each, takeUniform(passes, assignmentOf(each), state)))
            return problem;
    }
    for (const std::string& each : options.keys) {
        std::string input = state.input ? *state.input : "";
        Refusal refusal = addKeyEvents(each, input);
        if (!refusal && !readsKeyboard(passes, state))
            refusal = "the shader does not read the keyboard";
        if (auto problem = wrongCall("--key", each, refusal)) return problem;
        state.input = std::make_shared<std::string>(std::move(input));
    }
    return {};
}

std::optional<Problem> applyOptions(const SceneOptions& options, const LoadedShader& loaded,
                                    const Console& console, Scene& scene) {
    const GoodPasses& passes = *scene.passes;
    for (const SettingProblem& problem : restoreSettings(&passes, loaded.state, scene.state))
        console.warn("not restored: " + printable(problem.message));
    const auto stored = scene.state.textures;
    if (auto problem = takeArguments(options, passes, scene.state)) return problem;
    scene.shader = scene.good().shader;

    Images files = loaded.images;
    for (const auto& [sampler, choice] : scene.state.textures) {
        const std::string& name = choice.image;
        if (name.empty() || isBuiltinImage(name) || isLiveImage(name) || files.contains(name))
            continue;
        // Only the arguments may name a file on disk. A stored state may come from a stranger.
        if (stored.contains(sampler) && stored.at(sampler).image == name) {
            console.warn("the image `" + printable(name) + "` is missing; `" + sampler +
                         "` reads (0, 0, 0, 1)");
            continue;
        }
        scene.inputPaths.push_back(name);
        LoadedImage image = loadImage(name);
        if (!image.image) return Problem{Exit::BadInput, std::move(image.failure)};
        files[name] = image.image;
    }
    scene.images.setFiles(std::move(files));
    for (const GoodPass& pass : passes) {
        for (const Misfit& misfit : misfitsOf(pass.shader(), scene.state, scene.images)) {
            const auto gives = [&](const std::string& each) {
                return assignmentOf(each).name == misfit.sampler;
            };
            if (std::ranges::any_of(options.textures, gives))
                return Problem{Exit::BadInput, misfit.message};
            console.warn(misfit.message + "; `" + misfit.sampler + "` reads (0, 0, 0, 1)");
        }
    }
    return {};
}

/// Puts the shaders of the draw that is asked for in the place of the file's own.
std::optional<Problem> turnToDraw(const SceneOptions& options, const CapturedFrame* frame,
                                  LoadedShader& loaded) {
    if (!frame)
        return wrongCall("--draw", std::to_string(options.drawNumber.value_or(0)),
                         options.drawNumber ? Refusal("this is no captured frame") : Refusal());
    if (options.size)
        return Problem{Exit::WrongCall, "--size: a captured draw has the size of its target"};
    const DrawChoice stored = frame->resolve(drawNamed(loaded.state["draw"]));
    const DrawChoice draw = options.drawNumber ? DrawChoice{*options.drawNumber} : stored;
    if (const Refusal lack = frame->lackOf(draw.number))
        return wrongCall("--draw", textOfDraw(draw), lack);
    // The rest of what was stored is about the draw that was on show.
    if (draw.number != stored.number) loaded.state.clear();
    loaded.state["draw"] = textOfDraw(draw);
    loaded.passes = frame->programOf(draw.number).checked;
    loaded.checked = mergePasses(loaded.passes, loaded.passes.size() - 1);
    return {};
}

/// Returns whether the text is valid WGSL with nothing to draw, which is no fault to `check`.
bool excuseLackOfEntry(Checked& checked) {
    std::vector<Diagnostic>& found = checked.diagnostics;
    if (!checked.lacksEntry ||
        std::ranges::count(found, Severity::Error, &Diagnostic::severity) != 1)
        return false;
    std::ranges::find(found, Severity::Error, &Diagnostic::severity)->severity = Severity::Note;
    return true;
}

}  // namespace

std::variant<Scene, Exit> openScene(const SceneOptions& options, const Console& console) {
    if (const auto problem = checkNumbers(options)) {
        return console.fail(problem->exit, problem->message);
    }
    LoadedShader loaded = loadShader(options.file, options.draw);
    if (!loaded.failure.empty()) return console.fail(Exit::BadInput, loaded.failure);
    for (const GraphFault& fault : loaded.graphFaults) {
        console.err << options.file << ": error: " << printable(fault.message) << '\n';
    }
    if (!loaded.graphFaults.empty()) return Exit::BadInput;
    if (options.graphOnly && !loaded.graph) {
        return console.fail(Exit::BadInput, "`" + options.file + "` is not a graph");
    }

    const auto captured = CapturedFrame::of({.sources = loaded.sources, .meshes = loaded.meshes});
    if (const auto problem = turnToDraw(options, captured.get(), loaded))
        return console.fail(problem->exit, problem->message);
    if (options.onlyLists) {
        if (captured) return Scene{.captured = captured};
        for (const Diagnostic& diagnostic : loaded.checked.diagnostics)
            console.err << formatDiagnostic(diagnostic, loaded.checked.files);
        return console.fail(Exit::BadInput, "`" + options.file + "` is no captured frame");
    }

    if (options.strict && loaded.checked.language == Language::Wgsl) {
        wgsl::holdToWebGpu(loaded.checked);
    } else if (options.strict) {
        holdToWebGl(loaded.checked);
    }
    const bool passesIdle = options.onlyChecks && excuseLackOfEntry(loaded.checked);
    Scene scene{.captured = captured,
                .shader = loaded.checked.shader,
                .inputPaths = std::move(loaded.paths)};
    scene.meshes.setFiles(loaded.meshes);
    // A large shader's outline takes a while, and its text alone needs none.
    const bool runs = scene.shader && (!options.textOnly || !loaded.state.empty());
    std::optional<Problem> problem;
    if (runs) {
        scene.passes = std::make_shared<GoodPasses>(loaded.passes);
        problem = applyOptions(options, loaded, console, scene);
    }
    for (const Diagnostic* diagnostic : diagnosticsFor(loaded.checked, scene.state))
        console.err << formatDiagnostic(*diagnostic, loaded.checked.files);
    if (problem) return console.fail(problem->exit, problem->message);
    if (!scene.shader) return passesIdle ? Exit::Success : Exit::BadInput;
    for (const Diagnostic& note : standInNotes(*scene.shader, scene.state, scene.meshes))
        console.err << formatDiagnostic(note, scene.shader->files);
    if (options.textOnly || options.stillOnly) return scene;
    if (const std::optional<Exit> exit = runFrames(options, console, scene)) return *exit;
    return scene;
}

Refusal refusalOfPixel(const Scene& scene, Pixel pixel, const std::string& option) {
    const Inputs& inputs = scene.inputs;
    if (inputs.frame().holds(pixel)) return {};
    return option + " " + std::to_string(pixel.x) + "," + std::to_string(pixel.y) +
           " is outside the frame, whose pixels run from 0,0 to " +
           std::to_string(inputs.width - 1) + "," + std::to_string(inputs.height - 1);
}

Refusal refusalOfOutput(const Scene& scene, const std::string& path) {
    for (const std::string& input : scene.inputPaths) {
        std::error_code missing;
        if (!std::filesystem::equivalent(input, path, missing)) continue;
        return "-o " + path + " would overwrite `" + input +
               "`, which is an input; choose another name";
    }
    return {};
}

std::string settableNames() {
    std::string names;
    for (const SettingRow& row : settingRows()) {
        if (row.feedsShader) names.append(names.empty() ? "" : ", ").append(row.name);
    }
    return names;
}

Exit reportExhausted(const Scene& scene, const Trace& trace, const Console& console) {
    return reportExhausted(*scene.shader, {trace.pixel, unfinishedLoop(*scene.shader, trace)},
                           scene.inputs.operationBudget, "", console);
}

Exit reportExhausted(const Shader& shader, const EndlessPixel& endless, std::uint32_t budget,
                     const std::string& whose, const Console& console) {
    const std::string message = "pixel " + std::to_string(endless.pixel.x) + "," +
                                std::to_string(endless.pixel.y) + whose +
                                " ran out of its budget of " + std::to_string(budget) +
                                " operations; --max-operations raises the limit";
    if (!endless.loop) return console.fail(Exit::BadInput, message);
    console.err << formatDiagnostic({Severity::Error, *endless.loop, message}, shader.files);
    return Exit::BadInput;
}

}  // namespace fragscope
