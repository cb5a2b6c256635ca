#include "draw/inputs.h"

#include <algorithm>
#include <charconv>

#include "draw/builtin_images.h"
#include "draw/camera.h"
#include "draw/image_fit.h"
#include "program/pass.h"

namespace fragscope {
namespace {

constexpr double kSampleRateHz = 44100;

/// Writes as many of `numbers` as a value of `type` has room for.
void storeNumbers(const Type& type, std::uint32_t offset, std::span<const double> numbers,
                  Inputs& inputs) {
    const std::size_t count = std::min<std::size_t>(numbers.size(), type.scalarCount());
    for (std::size_t i = 0; i < count; ++i) {
        inputs.uniforms[offset + i] = wordFromNumber(type.base, numbers[i]);
    }
}

Texture annotatedTexture(const Uniform& sampler) {
    const std::string& name = sampler.annotation.texture;
    const Sampling sampling = annotatedSampling(sampler);
    const bool ready = isBasicImage(name) && needsNoFitting(sampler.type.sampler, sampling);
    return {ready ? builtinImage(name) : nullptr, sampling};
}

/// The width, height and depth of a sampler's image, or of one face; zeros if it has none.
std::vector<double> imageResolution(const Shader& shader, std::string_view name,
                                    const Inputs& inputs) {
    const Uniform* sampler = findUniform(shader, name);
    if (!sampler || sampler->type.base != Base::Sampler) return {0, 0, 0};
    const TextureImage* image = inputs.textures[inputs.uniforms[sampler->offset]].image.get();
    if (!image) return {0, 0, 0};
    const TextureLevel& size = image->levels.front();
    return {1.0 * size.width, 1.0 * size.height,
            image->shape == SamplerShape::Cube ? 1.0 : size.depth};
}

std::vector<double> measuredSizes(const Shader& shader, const Uniform& uniform,
                                  const Inputs& inputs) {
    std::vector<double> sizes;
    for (const std::string& name : uniform.measured) {
        for (const double size : imageResolution(shader, name, inputs)) sizes.push_back(size);
    }
    return sizes;
}

std::vector<double> hostNumbers(const Shader& shader, const Uniform& uniform, const HostState& host,
                                const Inputs& inputs) {
    const FrameTiming frame = host.timing();
    switch (uniform.host) {
        case HostInput::None: return {};
        // The third number is a pixel's aspect ratio.
        case HostInput::Resolution: return {1.0 * inputs.width, 1.0 * inputs.height, 1};
        case HostInput::Time: return {host.time};
        case HostInput::Mouse: return {host.mouse[0], host.mouse[1]};
        // z is negative once the button is up, and w after the frame in which it went down.
        // Subtracting from zero keeps an untouched mouse at 0 and not -0.
        case HostInput::MouseDrag:
            return {host.mouse[0], host.mouse[1],
                    host.mouseDown ? host.mouseStart[0] : 0 - host.mouseStart[0],
                    host.mouseJustPressed ? host.mouseStart[1] : 0 - host.mouseStart[1]};
        case HostInput::TimeDelta: return {frame.seconds};
        case HostInput::Frame: return {1.0 * frame.number};
        case HostInput::FrameRate: return {frame.seconds > 0 ? 1 / frame.seconds : 0};
        case HostInput::Date: return {host.date.begin(), host.date.end()};
        case HostInput::SampleRate: return {kSampleRateHz};
        // The position in a video or a sound. A still image has none.
        case HostInput::ChannelTime: return {0, 0, 0, 0};
        case HostInput::ChannelResolution:
        case HostInput::ImageResolution: return measuredSizes(shader, uniform, inputs);
        case HostInput::CubeFace: return {1.0 * inputs.face};
        case HostInput::MouseShare:
            return {1.0 * host.mouse[0] / inputs.width, 1.0 * host.mouse[1] / inputs.height};
        case HostInput::MouseFromTop: return {host.mouse[0], 1.0 * inputs.height - host.mouse[1]};
        case HostInput::FrameCount: return {1.0 + frame.number};
        case HostInput::PixelSize: return {1.0 / inputs.width, 1.0 / inputs.height};
        case HostInput::Viewport: return {0, 0, 1.0 * inputs.width, 1.0 * inputs.height};
        case HostInput::DepthRange:
            if (uniform.name.ends_with(".near")) return {0};
            return {1};
        default: return cameraNumbers(shader, uniform, inputs);
    }
}

std::string unknownUniform(const Shader& shader, std::string_view name) {
    std::string known;
    for (const Uniform& uniform : shader.uniforms) {
        if (uniform.host != HostInput::None || uniform.type.base == Base::Sampler) continue;
        if (known.size() > 200) {
            known += ", …";
            break;
        }
        known += (known.empty() ? "; it has `" : ", `") + uniform.name + "`";
    }
    return "the shader has no uniform `" + std::string(name) + "`" + known;
}

/// Whether a word of this kind holds `number` as it was meant.
bool fitsBase(Base base, double number) {
    return base == Base::Float || numberOf(base, wordFromNumber(base, number)) == number;
}

}  // namespace

std::string_view Inputs::liveImageOf(std::uint32_t texture) const {
    const auto read = std::ranges::find(liveReads, texture, &LiveRead::texture);
    return read == liveReads.end() ? std::string_view() : read->image;
}

FrameTiming frameAt(double time) {
    // In binary, 60 × 4.1 falls just short of 246.
    constexpr double kRounding = 1e-6;
    const double frames = std::clamp(time * kFramesPerSecond + kRounding, 0.0, 1.0 * INT32_MAX);
    return {static_cast<int>(frames), 1 / kFramesPerSecond};
}

Inputs defaultInputs(const Shader& shader) {
    Inputs inputs;
    if (shader.fixedSize) {
        inputs.width = (*shader.fixedSize)[0];
        inputs.height = (*shader.fixedSize)[1];
    }
    inputs.fixed = {.culling = shader.draw.culling,
                    .testsDepth = shader.draw.depthTest,
                    .opaque = shader.pass.has_value()};
    inputs.uniforms.resize(shader.uniformWords);
    for (const Uniform& uniform : shader.uniforms) {
        if (uniform.type.base == Base::Sampler) {
            const Texture texture = annotatedTexture(uniform);
            for (std::uint32_t i = 0; i < uniform.type.scalarCount(); ++i) {
                inputs.uniforms[uniform.offset + i] = static_cast<Word>(inputs.textures.size());
                inputs.textures.push_back(texture);
                fitToElement(uniform, i, inputs.textures.back().sampling);
            }
            continue;
        }
        if (uniform.annotation.view) {
            storeNumbers(uniform.type, uniform.offset, std::array{0.0, 0.0, 1.0}, inputs);
        }
        storeNumbers(uniform.type, uniform.offset, uniform.annotation.defaults, inputs);
    }
    for (const Uniform& input : shader.stageInputs)
        storeNumbers(input.type, input.offset, input.annotation.defaults, inputs);
    return inputs;
}

Sampling usualSampling(std::string_view image) {
    if (!isLiveImage(image)) return {};
    return {image == kKeyboardImage ? Filter::Nearest : Filter::Linear, Wrap::Clamp};
}

bool turnsBuffer(const Uniform& sampler, std::string_view image) {
    return sampler.type.sampler.wgslType != 0 && image != kKeyboardImage;
}

void fitToElement(const Uniform& sampler, std::uint32_t element, Sampling& sampling) {
    if (element == 0 || sampler.ways.empty()) return;
    for (const std::string& option : sampler.ways[element]) sampling.choose(option);
}

void fitToHost(const Uniform& sampler, std::string_view image, Sampling& sampling) {
    // In GL, whatever the host, a buffer's rows lie as they were drawn: from the bottom.
    const bool mayTurn = !isLiveImage(image) || turnsBuffer(sampler, image);
    if (sampler.annotation.topRowFirst && !sampling.vflip && mayTurn) sampling.vflip = false;
}

Sampling annotatedSampling(const Uniform& sampler) {
    Sampling sampling = usualSampling(sampler.annotation.texture);
    fitToHost(sampler, sampler.annotation.texture, sampling);
    for (const std::string& option : sampler.annotation.textureOptions) sampling.choose(option);
    return sampling;
}

std::string annotatedImage(const Shader& shader, const Uniform& sampler) {
    const std::string& name = sampler.annotation.texture;
    if (name.empty() || isBuiltinImage(name) || isLiveImage(name)) return name;
    const SourceFile& declaring = shader.files[sampler.variable->span.file];
    const SourceFile& own = shader.files[shader.fragmentFile];
    return resolvePath((declaring.role() == FileRole::Author ? declaring : own).name(), name);
}

void feedHostInputs(const Shader& shader, const HostState& host, Inputs& inputs,
                    const UniformValues& values) {
    const auto setValues = [&] {
        for (const auto& [name, numbers] : values)
            static_cast<void>(setUniform(shader, name, numbers, inputs));
    };
    if (!shader.draw.isOneQuad()) setValues();  // The matrices follow the camera.
    for (const Uniform& uniform : shader.uniforms) {
        storeNumbers(uniform.type, uniform.offset, hostNumbers(shader, uniform, host, inputs),
                     inputs);
    }
    setValues();
}

std::optional<std::string> setUniform(const Shader& shader, std::string_view name,
                                      std::span<const double> values, Inputs& inputs) {
    const Uniform* uniform = findSettable(shader, name);
    std::optional<std::uint32_t> element;
    if (const std::size_t open = name.rfind('[');
        !uniform && open != std::string_view::npos && name.ends_with(']')) {
        std::uint32_t index = 0;
        const auto [end, error] = std::from_chars(&name[open + 1], &name.back(), index);
        if (error == std::errc() && end == &name.back()) {
            uniform = findSettable(shader, name.substr(0, open));
            element = index;
        }
    }
    if (!uniform) return unknownUniform(shader, name);

    Type type = uniform->type;
    std::uint32_t offset = uniform->offset;
    const std::string subject = "`" + std::string(name) + "` ";
    if (element) {
        if (*element >= type.arraySize) {
            return subject + "does not exist: `" + uniform->name + "` has type " +
                   type.name(shader.language());
        }
        type = type.indexed();
        offset += *element * type.scalarCount();
    }
    if (type.base == Base::Sampler) return subject + "is a sampler, and takes an image";
    const std::string typed = subject + "has type " + type.name(shader.language()) + " and takes ";
    if (values.size() != type.scalarCount()) {
        return typed + std::to_string(type.scalarCount()) +
               (type.scalarCount() == 1 ? " value, not " : " values, not ") +
               std::to_string(values.size());
    }
    if (!std::ranges::all_of(values, [&](double value) { return fitsBase(type.base, value); })) {
        if (type.base == Base::Bool) return typed + "true or false";
        return typed + (type.base == Base::Int ? "whole numbers that fit in 32 bits"
                                               : "whole numbers from 0 that fit in 32 bits");
    }
    storeNumbers(type, offset, values, inputs);
    std::erase(inputs.unknownUniforms, uniform->offset);
    if (uniform->variable->storage == Storage::Input)
        inputs.uniforms[uniform->offset + uniform->type.scalarCount()] = 1;
    return std::nullopt;
}

}  // namespace fragscope
