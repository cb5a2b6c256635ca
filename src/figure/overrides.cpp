#include "figure/overrides.h"

#include <algorithm>
#include <utility>

#include "capture/captured_inputs.h"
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
void replaceOverride(std::map<std::string, Value>& overrides, const std::string& name,
                     Value value) {
    std::erase_if(overrides, [&](const auto& each) { return each.first.starts_with(name + "["); });
    overrides[name] = std::move(value);
}

Refusal refusalOfLiveImage(const GoodPasses& passes, const Uniform& sampler,
                           const std::string& image) {
    if (image != kKeyboardImage && !passes.find(image))
        return "the shader has no pass `" + image + "`";
    const Type wanted = samplerTypeFor(image);
    if (sampler.type.sampler == wanted.sampler) return {};
    const Language language = passes.image().shader().language();
    return "`" + sampler.name + "` is a " + sampler.type.name(language) + ", and " + image +
           " takes a " + wanted.name(language);
}

}  // namespace

Refusal readNumbers(std::string_view text, std::vector<double>& numbers) {
    numbers.clear();
    for (const std::string& word : splitWords(text)) {
        const std::optional<double> number = numberOfWord(word);
        if (!number) return "`" + word + "` is not a number, `true` or `false`";
        numbers.push_back(*number);
    }
    return {};
}

Refusal overrideUniform(const GoodPasses& passes, const std::string& name,
                        std::vector<double> values, FigureState& state) {
    const GoodPass* owner = passes.ownerOf(name);
    if (!owner) owner = passes.ownerOf(name.substr(0, name.rfind('[')));
    const Shader& shader = (owner ? *owner : passes.image()).shader();
    Inputs trial;
    trial.uniforms.resize(shader.uniformWords);
    if (Refusal refusal = setUniform(shader, name, values, trial)) return refusal;
    replaceOverride(state.uniforms, name, std::move(values));
    return {};
}

Refusal overrideUniformFromText(const GoodPasses& passes, const std::string& name,
                                std::string_view text, FigureState& state) {
    std::vector<double> values;
    if (Refusal refusal = readNumbers(text, values)) return refusal;
    return overrideUniform(passes, name, std::move(values), state);
}

Refusal overrideTexture(const GoodPasses& passes, const std::string& name, TextureChoice choice,
                        FigureState& state) {
    const Uniform* sampler = findSampler(passes, name).second;
    if (!isReplacement(name) && !sampler) return "the shader has no sampler `" + name + "`";
    if (sampler && isLiveImage(choice.image)) {
        if (Refusal refusal = refusalOfLiveImage(passes, *sampler, choice.image)) return refusal;
    }
    if (isReplacement(name) && choice.image.empty()) {
        state.textures.erase(name);
    } else {
        replaceOverride(state.textures, name, std::move(choice));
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
    return {sampler.ways.empty() ? elementName(sampler, index) : sampler.name,
            sampler.type.indexed(), index};
}

const Uniform* findSampler(const Shader& shader, const std::string& name) {
    for (const Uniform& uniform : shader.uniforms) {
        if (!takesImage(uniform)) continue;
        if (uniform.name == name) return &uniform;
        for (std::uint32_t i = 0; i < uniform.type.arraySize; ++i) {
            if (samplerElement(uniform, i).name == name) return &uniform;
        }
    }
    return nullptr;
}

std::pair<const Shader*, const Uniform*> findSampler(const GoodPasses& passes,
                                                     const std::string& key) {
    const std::string name = key.substr(key.find(':') + 1);
    for (const GoodPass& pass : passes) {
        const Uniform* sampler = findSampler(pass.shader(), name);
        if (sampler && samplerKey(pass.shader(), name) == key) return {&pass.shader(), sampler};
    }
    return {};
}

bool readsKeyboard(const GoodPasses& passes, const FigureState& state) {
    return std::ranges::any_of(passes, [&](const GoodPass& pass) {
        return std::ranges::any_of(samplersOf(pass.shader(), state), [](const BoundSampler& each) {
            return each.uniform.used && each.choice.image == kKeyboardImage;
        });
    });
}

TextureChoice textureOf(const Shader& shader, const FigureState& state, const Uniform& sampler,
                        std::uint32_t element) {
    auto found = state.textures.find(samplerKey(shader, samplerElement(sampler, element).name));
    if (found == state.textures.end())
        found = state.textures.find(samplerKey(shader, sampler.name));
    TextureChoice choice =
        found != state.textures.end()
            ? found->second
            : TextureChoice{annotatedImage(shader, sampler), annotatedSampling(sampler)};
    choice.image = replacementOf(choice.image, state);
    fitToHost(sampler, choice.image, choice.sampling);
    fitToElement(sampler, element, choice.sampling);
    return choice;
}

std::vector<BoundSampler> samplersOf(const Shader& shader, const FigureState& state) {
    std::vector<BoundSampler> samplers;
    for (const Uniform& uniform : shader.uniforms) {
        if (!takesImage(uniform)) continue;
        for (std::uint32_t i = 0; i < uniform.type.scalarCount(); ++i)
            samplers.push_back({uniform, i, textureOf(shader, state, uniform, i)});
    }
    return samplers;
}

Inputs stillInputsFor(const GoodShader& good, const FigureState& state, const ImageStore& images,
                      const MeshStore& meshes, glm::ivec2 frame) {
    Inputs inputs = good.defaults;
    inputs.width = frame.x;
    inputs.height = frame.y;
    inputs.half = state.half;
    inputs.mesh = meshes.meshFor(good.shader->draw);
    for (const BoundSampler& sampler : samplersOf(*good.shader, state)) {
        const auto& [image, sampling] = sampler.choice;
        const auto& kind = sampler.uniform.type.sampler;
        const std::uint32_t index = sampler.textureIn(inputs);
        if (!isLiveImage(image)) {
            inputs.textures[index] = {images.findFor(image, kind, sampling), sampling};
            continue;
        }
        inputs.textures[index] = {nullptr, {sampling.filter, sampling.wrap}};
        if (turnsBuffer(sampler.uniform, image))
            inputs.textures[index].sampling.vflip = sampling.vflip;
        // An edit may have given the sampler another type.
        if (kind == samplerTypeFor(image).sampler) inputs.liveReads.push_back({index, image});
    }
    const Capture* capture = state.draw.number > 0 ? meshes.captureFor(good.shader->draw) : nullptr;
    if (capture) feedCapturedDraw(*capture, state.draw, *good.shader, inputs);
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
