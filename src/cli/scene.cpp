#include "cli/scene.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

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

std::optional<Problem> applySetting(const std::string& argument, Scene& scene) {
    const auto wrong = [&](const std::string& why) {
        return Problem{Exit::WrongCall, "--set " + argument + ": " + why};
    };
    const Assignment setting = assignmentOf(argument);
    if (setting.value.empty()) return wrong("write NAME=VALUE, as in `--set center=0.5,0`");
    std::vector<double> numbers;
    for (std::string& text : CLI::detail::split(setting.value, ',')) {
        CLI::detail::trim(text);
        double number = text == "true" ? 1 : 0;
        if (text != "true" && text != "false" && !CLI::detail::lexical_cast(text, number)) {
            return wrong("`" + text + "` is not a number, `true` or `false`");
        }
        numbers.push_back(number);
    }
    const auto refusal = setUniform(*scene.shader, setting.name, numbers, scene.inputs);
    if (refusal) return wrong(*refusal);
    return std::nullopt;
}

/// The word in `Inputs::uniforms` of the sampler2D called `tex` or `layers[1]`.
std::optional<std::uint32_t> samplerWord(const Shader& shader, const std::string& name) {
    for (const Uniform& uniform : shader.uniforms) {
        if (uniform.type.base != Base::Sampler || uniform.type.sampler != SamplerKind{}) continue;
        if (!uniform.type.isArray() && uniform.name == name) return uniform.offset;
        for (std::uint32_t i = 0; i < uniform.type.arraySize; ++i) {
            if (uniform.name + "[" + std::to_string(i) + "]" == name) return uniform.offset + i;
        }
    }
    return std::nullopt;
}

std::optional<Problem> applyTexture(const std::string& argument, Scene& scene) {
    const std::string subject = "--texture " + argument + ": ";
    auto [name, source] = assignmentOf(argument);
    if (source.empty()) {
        return Problem{Exit::WrongCall,
                       subject + "write NAME=IMAGE, as in `--texture iChannel0=noise`"};
    }
    const std::optional<std::uint32_t> word = samplerWord(*scene.shader, name);
    if (!word) {
        return Problem{Exit::WrongCall, subject + "the shader has no sampler2D `" + name + "`"};
    }
    Texture& texture = scene.inputs.textures[scene.inputs.uniforms[*word]];
    // Options come off the end, since a file's name may hold a comma.
    for (std::size_t comma = source.rfind(',');
         comma != std::string::npos && texture.sampling.choose(source.substr(comma + 1));
         comma = source.rfind(',')) {
        source.resize(comma);
    }
    texture.levels = builtinImage(source);
    if (texture.levels) return std::nullopt;
    scene.inputPaths.push_back(source);
    LoadedImage image = loadImage(source);
    texture.levels = image.levels;
    if (!texture.levels) return Problem{Exit::BadInput, std::move(image.failure)};
    return std::nullopt;
}

std::optional<Problem> checkNumbers(const SceneOptions& options) {
    const auto [width, height] = options.size.value_or(std::pair(1, 1));
    if (std::min(width, height) < 1 || std::max(width, height) > kMaxFrameSide) {
        const std::string limit = std::to_string(kMaxFrameSide);
        return Problem{Exit::WrongCall,
                       "--size: a frame is from 1x1 to the limit of " + limit + "x" + limit};
    }
    if (!std::isfinite(options.time)) return Problem{Exit::WrongCall, "--time must be finite"};
    return std::nullopt;
}

std::optional<Problem> applyOptions(const SceneOptions& options, Scene& scene) {
    Inputs& inputs = scene.inputs;
    if (options.size) std::tie(inputs.width, inputs.height) = *options.size;
    inputs.operationBudget = options.operationBudget;
    inputs.loopBudget = options.loopBudget;
    for (const std::string& texture : options.textures) {
        if (auto problem = applyTexture(texture, scene)) return problem;
    }
    feedHostInputs(*scene.shader, {.time = options.time}, inputs);
    for (const std::string& setting : options.settings) {
        if (auto problem = applySetting(setting, scene)) return problem;
    }
    return std::nullopt;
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
    for (const Diagnostic& diagnostic : loaded.checked.diagnostics) {
        const bool answered = std::ranges::any_of(options.textures, [&](const std::string& bound) {
            return !diagnostic.sampler.empty() && assignmentOf(bound).name == diagnostic.sampler;
        });
        if (!answered) console.err << formatDiagnostic(diagnostic, loaded.checked.files);
    }
    if (!loaded.checked.shader) return Exit::BadInput;

    Scene scene{loaded.checked.shader, std::move(loaded.inputs), std::move(loaded.paths)};
    if (const auto problem = applyOptions(options, scene)) {
        return console.fail(problem->exit, problem->message);
    }
    return scene;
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
