#include "figure/overrides.h"

#include <cstdlib>
#include <utility>

#include "draw/builtin_images.h"
#include "program/words.h"

namespace fragscope {
namespace {

bool takesImage(const Uniform& uniform) { return uniform.type.base == Base::Sampler; }

std::string elementName(const Uniform& array, std::uint32_t index) {
    return array.name + "[" + std::to_string(index) + "]";
}

/// The elements that were set one by one go, since they would otherwise win.
template <typename Value>
void replaceOverride(std::map<std::string, Value>& overrides, const Shader& shader,
                     const std::string& name, Value value) {
    if (findUniform(shader, name))
        std::erase_if(overrides,
                      [&](const auto& each) { return each.first.starts_with(name + "["); });
    overrides[name] = std::move(value);
}

}  // namespace

Refusal readNumbers(std::string_view text, std::vector<double>& numbers) {
    numbers.clear();
    for (const std::string& word : splitWords(text)) {
        char* end = nullptr;
        const double number = std::strtod(word.c_str(), &end);
        const bool isTruth = word == "true" || word == "false";
        if (!isTruth && *end != '\0') return "`" + word + "` is not a number, `true` or `false`";
        numbers.push_back(isTruth ? word == "true" : number);
    }
    return {};
}

Refusal overrideUniform(const Shader& shader, const std::string& name, std::vector<double> values,
                        FigureState& state) {
    Inputs trial;
    trial.uniforms.resize(shader.uniformWords);
    if (Refusal refusal = setUniform(shader, name, values, trial)) return refusal;
    replaceOverride(state.uniforms, shader, name, std::move(values));
    return {};
}

Refusal overrideUniformFromText(const Shader& shader, const std::string& name,
                                std::string_view text, FigureState& state) {
    std::vector<double> values;
    if (Refusal refusal = readNumbers(text, values)) return refusal;
    return overrideUniform(shader, name, std::move(values), state);
}

Refusal overrideTexture(const Shader& shader, const std::string& name, TextureChoice choice,
                        FigureState& state) {
    if (!isReplacement(name) && !findSampler(shader, name))
        return "the shader has no sampler `" + name + "`";
    if (isReplacement(name) && choice.image.empty()) {
        state.textures.erase(name);
    } else {
        replaceOverride(state.textures, shader, name, std::move(choice));
    }
    return {};
}

bool isReplacement(std::string_view name) {
    return name.starts_with(kReplacementMark) && isBuiltinImage(name.substr(1));
}

std::string replacementOf(const std::string& image, const FigureState& state) {
    const auto found = state.textures.find(kReplacementMark + image);
    return found == state.textures.end() ? image : found->second.image;
}

ValuePart samplerElement(const Uniform& sampler, std::uint32_t index) {
    if (!sampler.type.isArray()) return {sampler.name, sampler.type};
    return {elementName(sampler, index), sampler.type.indexed(), index};
}

const Uniform* findSampler(const Shader& shader, const std::string& name) {
    for (const Uniform& uniform : shader.uniforms) {
        if (!takesImage(uniform)) continue;
        if (uniform.name == name) return &uniform;
        for (std::uint32_t i = 0; i < uniform.type.arraySize; ++i) {
            if (elementName(uniform, i) == name) return &uniform;
        }
    }
    return nullptr;
}

TextureChoice textureOf(const Shader& shader, const FigureState& state, const Uniform& sampler,
                        std::uint32_t element) {
    auto found = state.textures.find(sampler.name);
    if (sampler.type.isArray() && state.textures.contains(elementName(sampler, element)))
        found = state.textures.find(elementName(sampler, element));
    TextureChoice choice =
        found != state.textures.end()
            ? found->second
            : TextureChoice{annotatedImage(shader, sampler), annotatedSampling(sampler)};
    choice.image = replacementOf(choice.image, state);
    return choice;
}

Inputs inputsFor(const Shader& shader, const Inputs& defaults, const FigureState& state,
                 const ImageStore& images, glm::ivec2 frame) {
    Inputs inputs = defaults;
    inputs.width = frame.x;
    inputs.height = frame.y;
    inputs.half = state.half;
    for (const Uniform& uniform : shader.uniforms) {
        if (!takesImage(uniform)) continue;
        for (std::uint32_t i = 0; i < uniform.type.scalarCount(); ++i) {
            const TextureChoice choice = textureOf(shader, state, uniform, i);
            inputs.textures[inputs.uniforms[uniform.offset + i]] = {
                images.findFor(choice.image, uniform.type.sampler, choice.sampling),
                choice.sampling};
        }
    }
    feedHostInputs(shader, state.host, inputs);
    for (const auto& [name, values] : state.uniforms) {
        static_cast<void>(setUniform(shader, name, values, inputs));
    }
    return inputs;
}

std::vector<const Diagnostic*> diagnosticsFor(const Checked& checked, const FigureState& state) {
    std::vector<const Diagnostic*> list;
    for (const Diagnostic& diagnostic : checked.diagnostics) {
        const auto choice = state.textures.find(diagnostic.sampler);
        const bool chosen = choice != state.textures.end() && !choice->second.image.empty();
        if (!chosen && replacementOf(diagnostic.image, state) == diagnostic.image)
            list.push_back(&diagnostic);
    }
    return list;
}

}  // namespace fragscope
