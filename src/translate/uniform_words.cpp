#include "translate/uniform_words.h"

#include <algorithm>

#include "program/literal_text.h"
#include "program/pass.h"
#include "program/words.h"

namespace fragscope::wgsl {
namespace {

constexpr std::uint32_t kMostValuesInNote = 4;

std::string quotedWord(const std::string& word) {
    return word.find_first_of(" ,@") == word.npos && !word.empty() ? word : '"' + word + '"';
}

std::string valuesOf(const Shader& shader, const Variable& variable, const Inputs& inputs) {
    std::string text;
    for (std::uint32_t i = 0; i < variable.type.scalarCount(); ++i) {
        const Base base = variable.type.baseAt(i);
        const Word word = inputs.uniforms[shader.offsetOf(variable) + i];
        std::string number = base == Base::Float
                                 ? exactScalar(base, word)
                                 : wholeNumber(base == Base::Bool ? Base::Uint : base,
                                               base == Base::Bool ? Word{word != 0} : word);
        if (number.ends_with(".0")) number.resize(number.size() - 2);
        text += (i == 0 ? "" : " ") + number;
    }
    return text;
}

std::string animationWords(const Annotation::Animation& animation, const ModuleNames& names) {
    return " @animate " +
           (animation.rateUniform.empty() ? textOfNumbers({animation.rate})
                                          : names.lookUp(animation.rateUniform)) +
           (animation.bounce ? " bounce" : "") +
           (animation.whileUniform.empty() ? "" : " while " + names.lookUp(animation.whileUniform));
}

const char* meaningOfInput(HostInput input) {
    switch (input) {
        case HostInput::Resolution: return "the frame's size in pixels";
        case HostInput::Time: return "the time in seconds";
        case HostInput::Mouse: return "the mouse, in pixels from the bottom left";
        case HostInput::MouseDrag:
            return "the mouse and where it was pressed, from the bottom left";
        case HostInput::TimeDelta: return "the seconds since the last frame";
        case HostInput::Frame: return "the frame's number, from 0";
        case HostInput::FrameRate: return "the frames in a second";
        case HostInput::Date: return "the year, the month, the day and the seconds";
        case HostInput::SampleRate: return "the sound's samples in a second";
        case HostInput::ChannelTime: return "each channel's time in seconds";
        case HostInput::ChannelResolution: return "each channel's size in texels";
        case HostInput::ImageResolution: return "its image's size in texels";
        case HostInput::MouseShare: return "the mouse, from 0 to 1, from the bottom left";
        case HostInput::FrameCount: return "the frame's number, from 1";
        case HostInput::PixelSize: return "one over the frame's size";
        case HostInput::CameraPosition: return "the camera's place in the world";
        case HostInput::ModelMatrix: return "from the mesh to the world";
        case HostInput::ViewMatrix: return "from the world to the camera";
        case HostInput::ModelViewMatrix: return "from the mesh to the camera";
        case HostInput::NormalMatrix: return "for normals, from the mesh to the camera";
        case HostInput::ProjectionMatrix: return "from the camera to clip space, with z from 0";
        case HostInput::ViewProjectionMatrix: return "from the world to clip space, with z from 0";
        case HostInput::ModelViewProjectionMatrix:
            return "from the mesh to clip space, with z from 0";
        case HostInput::InverseViewMatrix: return "from the camera to the world";
        case HostInput::InverseProjectionMatrix: return "from clip space to the camera";
        default: return nullptr;
    }
}

}  // namespace

std::string annotationsOf(const Shader& shader, const Variable& variable, const Inputs& inputs,
                          ModuleNames& names) {
    const Uniform& uniform = uniformOf(shader, variable);
    if (uniform.host != HostInput::None && isFedByName(names.of(variable), uniform)) return "";
    const Annotation& said = uniform.annotation;
    std::string text;
    const auto addList = [&](const char* name, const std::vector<std::string>& words) {
        if (!words.empty()) text += name;
        for (const std::string& word : words) text += " " + quotedWord(word);
    };
    if (!said.label.empty()) text += " @label " + quotedWord(said.label);
    if (said.toggle || variable.type.base == Base::Bool) text += " @toggle";
    addList(" @choices", said.choices);
    if (said.range) text += " @range " + textOfNumbers({said.range->low, said.range->high});
    if (said.range && said.range->step != 0) text += " " + textOfNumbers({said.range->step});
    if (said.color) text += " @color";
    if (said.handle)
        text.append(" @handle ")
            .append(kHandleSpaceNames.at(static_cast<std::size_t>(*said.handle)));
    if (!said.handleLabel.empty()) text += " \"" + said.handleLabel + "\"";
    if (said.view) text += " @view";
    if (said.orbit) text += " @orbit";
    addList(" @keys", said.keys);
    if (said.animation) text += animationWords(*said.animation, names);
    // With no default, one with a name such as `frame` would be fed.
    const std::string values = valuesOf(shader, variable, inputs);
    const bool isUsual = values.starts_with("0 0 1") && said.view;
    const bool isLongZero =
        variable.type.isArray() && values.find_first_not_of("0 ") == values.npos;
    return isUsual || isLongZero ? text : text + " @default " + values;
}

std::string annotationOf(const SamplerImage& image) {
    if (image.name.empty()) return "";
    const std::vector<std::string> usual = splitWords(usualSampling(image.name).options());
    const std::vector<std::string> options = splitWords(image.sampling.options());
    std::string text = " @texture " + quotedWord(image.name);
    for (const std::string& option : options) {
        if (std::ranges::count(usual, option) == 0) text += " " + option;
    }
    return text;
}

std::string meaningOf(const Shader& shader, const Variable& variable, const Inputs& inputs) {
    if (const char* meaning = meaningOfInput(uniformOf(shader, variable).host)) return meaning;
    return variable.type.scalarCount() > kMostValuesInNote
               ? "see its declaration"
               : "now " + valuesOf(shader, variable, inputs);
}

std::string meaningOf(const SamplerImage& image) {
    if (image.name.empty()) return "no image yet";
    const bool isTurned = !isLiveImage(image.name) && image.sampling.vflip.value_or(true);
    return printable(image.name) + (isTurned ? ", bottom row first (flipY)" : "");
}

std::string meaningOf(const Sampling& sampling) {
    return Sampling{sampling.filter, sampling.wrap}.options().substr(1);
}

}  // namespace fragscope::wgsl
