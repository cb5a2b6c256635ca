#include "cli/scene.h"
#include "draw/builtin_images.h"
#include "figure/sampler_needs.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "figure/settings.h"
#include "files/image_file.h"
#include "files/shader_file.h"
#include "inspect/exhaustion.h"
#include "program/limits.h"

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

Refusal takeSetting(const Outline& outline, const Assignment& setting, FigureState& state) {
    const SettingRow* row = settingNamed(setting.name);
    if (!row || !row->feedsShader)
        return "write NAME=TEXT, where NAME is one of " + settableNames();
    return applySetting(&outline, setting.name, &setting.value, state);
}

Refusal takeUniform(const Shader& shader, const Assignment& uniform, FigureState& state) {
    if (uniform.value.empty()) return "write NAME=VALUE, as in `--set center=0.5,0`";
    return overrideUniformFromText(shader, uniform.name, uniform.value, state);
}

/// The sampler keeps the options that are not given.
Refusal takeTexture(const Shader& shader, const Assignment& texture, FigureState& state) {
    if (texture.value.empty()) return "write NAME=IMAGE, as in `--texture iChannel0=noise`";
    TextureChoice choice{texture.value};
    if (const Uniform* sampler = findSampler(shader, texture.name))
        choice.sampling = textureOf(shader, state, *sampler).sampling;
    // Options come off the end, since a file's name may hold a comma.
    for (std::size_t comma = choice.image.rfind(',');
         comma != std::string::npos && choice.sampling.choose(choice.image.substr(comma + 1));
         comma = choice.image.rfind(',')) {
        choice.image.resize(comma);
    }
    return overrideTexture(shader, texture.name, std::move(choice), state);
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
std::optional<Problem> takeArguments(const SceneOptions& options, const LoadedShader& loaded,
                                     const Outline* outline, FigureState& state) {
    const Shader& shader = *loaded.checked.shader;
    for (const std::string& each : options.settings) {
        if (auto problem =
                wrongCall("--setting", each, takeSetting(*outline, assignmentOf(each), state)))
            return problem;
    }
    if (options.size) state.size = {options.size->first, options.size->second};
    state.half |= options.half;
    if (options.time) state.host.setTime(*options.time);
    for (const std::string& each : options.textures) {
        if (auto problem =
                wrongCall("--texture", each, takeTexture(shader, assignmentOf(each), state)))
            return problem;
    }
    for (const std::string& each : options.uniforms) {
        if (auto problem = wrongCall("--set", each, takeUniform(shader, assignmentOf(each), state)))
            return problem;
    }
    return {};
}

std::optional<Problem> applyOptions(const SceneOptions& options, const LoadedShader& loaded,
                                    const Console& console, Scene& scene) {
    // Most calls have no settings to read, and a large shader's outline takes a while.
    std::optional<Outline> outline;
    if (!loaded.state.empty() || !options.settings.empty()) {
        for (const SettingProblem& problem :
             restoreSettings(&outline.emplace(scene.shader), loaded.state, scene.state))
            console.warn("not restored: " + printable(problem.message));
    }
    const auto stored = scene.state.textures;
    if (auto problem = takeArguments(options, loaded, outline ? &*outline : nullptr, scene.state))
        return problem;

    Images files = loaded.images;
    for (const auto& [sampler, choice] : scene.state.textures) {
        const std::string& name = choice.image;
        if (name.empty() || isBuiltinImage(name) || files.contains(name)) continue;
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
    ImageStore images;
    images.setFiles(std::move(files));
    for (const Misfit& misfit : misfitsOf(*scene.shader, scene.state, images)) {
        const auto gives = [&](const std::string& each) {
            return assignmentOf(each).name == misfit.sampler;
        };
        if (std::ranges::any_of(options.textures, gives))
            return Problem{Exit::BadInput, misfit.message};
        console.warn(misfit.message + "; `" + misfit.sampler + "` reads (0, 0, 0, 1)");
    }
    const glm::ivec2 frame =
        scene.state.size.value_or(glm::ivec2(loaded.inputs.width, loaded.inputs.height));
    scene.inputs = inputsFor(*scene.shader, loaded.inputs, scene.state, images, frame);
    scene.inputs.operationBudget = options.operationBudget;
    scene.inputs.loopBudget = options.loopBudget;
    return {};
}

}  // namespace

std::variant<Scene, Exit> openScene(const SceneOptions& options, const Console& console) {
    if (const auto problem = checkNumbers(options)) {
        return console.fail(problem->exit, problem->message);
    }
    LoadedShader loaded = loadShader(options.file);
    if (!loaded.failure.empty()) return console.fail(Exit::BadInput, loaded.failure);
    for (const GraphFault& fault : loaded.graphFaults) {
        console.err << options.file << ": error: " << printable(fault.message) << '\n';
    }
    if (!loaded.graphFaults.empty()) return Exit::BadInput;
    if (options.graphOnly && !loaded.graph) {
        return console.fail(Exit::BadInput, "`" + options.file + "` is not a graph");
    }

    Scene scene{loaded.checked.shader, {}, {}, std::move(loaded.paths)};
    std::optional<Problem> problem;
    if (scene.shader) problem = applyOptions(options, loaded, console, scene);
    for (const Diagnostic* diagnostic : diagnosticsFor(loaded.checked, scene.state))
        console.err << formatDiagnostic(*diagnostic, loaded.checked.files);
    if (problem) return console.fail(problem->exit, problem->message);
    if (!scene.shader) return Exit::BadInput;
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
    const std::string message = "pixel " + std::to_string(trace.pixel.x) + "," +
                                std::to_string(trace.pixel.y) + " ran out of its budget of " +
                                std::to_string(scene.inputs.operationBudget) +
                                " operations; --max-operations raises the limit";
    const std::optional<Span> loop = unfinishedLoop(*scene.shader, trace);
    if (!loop) return console.fail(Exit::BadInput, message);
    console.err << formatDiagnostic({Severity::Error, *loop, message}, scene.shader->files);
    return Exit::BadInput;
}

}  // namespace fragscope
