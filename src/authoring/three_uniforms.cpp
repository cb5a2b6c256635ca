#include "authoring/three_uniforms.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "program/literal_text.h"
#include "program/pass.h"
#include "program/words.h"

namespace fragscope {
namespace {

/// Adds it, unless it is there already. Returns its index.
std::string placeAmong(std::vector<std::string>& known, const std::string& text) {
    const auto index = std::ranges::find(known, text) - known.begin();
    if (index == std::ssize(known)) known.push_back(text);
    return std::to_string(index);
}

std::string scriptList(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
    return "[" + text + "]";
}

/// Where the value of `lights[1].color` is kept: `uniforms.lights.value[1].color`.
std::string scriptPlace(const std::string& name) {
    const std::size_t end = std::min(name.find_first_of(".["), name.size());
    return "uniforms." + name.substr(0, end) + ".value" + name.substr(end);
}

std::string samplingCode(const SamplerFeed& sampler, Filter filter) {
    constexpr std::array kFilters{"Nearest", "Linear", "LinearMipmapLinear"};
    constexpr std::array kWraps{"Repeat", "ClampToEdge", "MirroredRepeat"};
    const bool alike = std::ranges::count(sampler.wrap, sampler.wrap[0]) == 3;
    std::vector<std::string> wraps;
    for (const Wrap wrap : std::span(sampler.wrap).first(alike ? 1 : 3))
        wraps.push_back(std::string("THREE.") + kWraps.at(static_cast<std::size_t>(wrap)) +
                        "Wrapping");
    return std::string("THREE.") + kFilters.at(static_cast<std::size_t>(filter)) + "Filter, " +
           scriptList(wraps);
}

struct ThreeFormat {
    const char* array;     // That holds its texels.
    const char* settings;  // What three.js must be told of it.
};

ThreeFormat threeFormatOf(TexelFormat format) {
    switch (format) {
        case TexelFormat::Srgb: return {"Uint8Array", "colorSpace: THREE.SRGBColorSpace"};
        case TexelFormat::Half:
            return {"Float32Array", "type: THREE.FloatType, internalFormat: 'RGBA16F'"};
        case TexelFormat::Float: return {"Float32Array", "type: THREE.FloatType"};
        case TexelFormat::Int:
            return {"Int8Array", "format: THREE.RGBAIntegerFormat, type: THREE.ByteType"};
        case TexelFormat::Uint: return {"Uint8Array", "format: THREE.RGBAIntegerFormat"};
        default: break;
    }
    return {"Uint8Array", ""};
}

std::vector<std::string> presentNumbers(const ExportedPass& pass, const Uniform& uniform) {
    std::vector<std::string> numbers;
    for (std::uint32_t i = 0; i < uniform.type.scalarCount(); ++i) {
        // One that only the exported code has lies outside them, and is fed.
        const std::vector<Word>& words = pass.feed.uniformWords;
        const Word word = uniform.offset + i < words.size() ? words[uniform.offset + i] : 0;
        numbers.push_back(uniform.type.base == Base::Float
                              ? scriptNumber(std::bit_cast<float>(word))
                              : std::to_string(std::llround(numberOf(uniform.type.base, word))));
    }
    return numbers;
}

/// What each frame gives in place of the first of those numbers. The mouse stays where it was.
std::vector<std::string> fedNumbers(const ExportedPass& pass, const Uniform& uniform,
                                    int framesAhead) {
    switch (uniform.host) {
        case HostInput::Resolution: return {"size[0]", "size[1]"};
        case HostInput::Time: return {"time"};
        case HostInput::Frame:
            return {framesAhead == 0 ? "frame" : "frame + " + std::to_string(framesAhead)};
        case HostInput::FrameCount: return {"frame + " + std::to_string(framesAhead + 1L)};
        case HostInput::PixelSize: return {"1 / size[0]", "1 / size[1]"};
        case HostInput::Viewport: return {"0", "0", "size[0]", "size[1]"};
        case HostInput::ClipFromPixels: return {"2 / size[0]", "0", "0", "0", "0", "2 / size[1]"};
        case HostInput::PixelsFromClip: return {"size[0] / 2", "0", "0", "0", "0", "size[1] / 2"};
        case HostInput::CubeFace: return {"face"};
        case HostInput::Date:
            return {"date.getFullYear()", "date.getMonth()", "date.getDate()",
                    "(date - new Date(date).setHours(0, 0, 0, 0)) / 1000"};
        default: break;
    }
    std::vector<std::string> sizes = presentNumbers(pass, uniform);
    bool changes = false;
    for (std::size_t i = 0; i < std::min(sizes.size(), 3 * uniform.measured.size()); ++i) {
        const SamplerFeed* sampler = pass.samplerNamed(uniform.measured[i / 3]);
        if (!sampler || !sampler->live) continue;
        sizes[i] = "sizeOf('" + sampler->image + "')[" + std::to_string(i % 3) + "]";
        changes = true;
    }
    return changes ? sizes : std::vector<std::string>();
}

/// Empty unless the camera feeds it. The names are those of `kThreeModel`.
std::string fedMatrix(const ExportedPass& pass, const Uniform& uniform) {
    if (!pass.feed.mesh || std::ranges::count(pass.feed.mesh->setMatrices, uniform.name) > 0)
        return {};
    const auto named = [&](const std::string& name) {
        return "matrixOf('" + name + "', " + std::to_string(uniform.type.columns) + ", " +
               std::to_string(uniform.type.rows) + ")";
    };
    switch (uniform.host) {
        case HostInput::ModelMatrix: return named("model");
        case HostInput::ViewMatrix: return named("view");
        case HostInput::ProjectionMatrix: return named("projection");
        case HostInput::ModelViewMatrix: return named("modelView");
        case HostInput::ViewProjectionMatrix: return named("viewProjection");
        case HostInput::ModelViewProjectionMatrix: return named("modelViewProjection");
        case HostInput::InverseViewMatrix: return named("inverseView");
        case HostInput::InverseProjectionMatrix: return named("inverseProjection");
        case HostInput::InverseViewProjectionMatrix: return named("inverseViewProjection");
        case HostInput::NormalMatrix: return named("normal");
        case HostInput::CameraPosition: return named("eye");
        default: return {};
    }
}

struct ScriptLeaf {
    std::vector<std::string> path;  // `lights`, `1`, `color`
    std::string value;
    bool shareable = true;
};

/// How many of the first leaves have the same part of their paths at `depth`.
std::size_t leavesAlike(std::span<const ScriptLeaf> leaves, std::size_t depth) {
    std::size_t count = 1;
    while (count < leaves.size() && leaves[count].path[depth] == leaves[0].path[depth]) ++count;
    return count;
}

/// The leaves' paths are the same before `depth`.
std::string objectCode(std::span<const ScriptLeaf> leaves, std::size_t depth) {
    if (leaves[0].path.size() == depth) return leaves[0].value;
    std::string members;
    while (!leaves.empty()) {
        const std::size_t count = leavesAlike(leaves, depth);
        members += (members.empty() ? "" : ", ") + leaves[0].path[depth] + ": " +
                   objectCode(leaves.first(count), depth + 1);
        leaves = leaves.subspan(count);
    }
    return "{ " + members + " }";
}

}  // namespace

std::string scriptNumber(float number) {
    if (std::isnan(number)) return "NaN";
    if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";
    return formatExact(Type::of(Base::Float), std::array{std::bit_cast<Word>(number)});
}

ThreeInputs ThreeUniformWriter::write(const ExportedPass& pass, const Export& code,
                                      int framesAhead) {
    ThreeInputs inputs;
    std::vector<ScriptLeaf> leaves;
    for (const Export::Binding& binding : code.bindings) {
        const Uniform& uniform = *binding.uniform;
        ScriptLeaf& leaf = leaves.emplace_back(splitWords(binding.name, ".[]"));
        if (uniform.type.base == Base::Sampler) {
            leaf.value = samplerValue(pass, binding, inputs.feeds);
            leaf.shareable = false;
            continue;
        }
        std::vector<std::string> numbers = presentNumbers(pass, uniform);
        const auto value = [&] {
            return uniform.type.isScalar() ? numbers[0] : scriptList(numbers);
        };
        leaf.value = value();
        if (const std::string matrix = fedMatrix(pass, uniform); !matrix.empty()) {
            leaf.shareable = false;
            inputs.feeds.push_back(scriptPlace(binding.name) + " = " + matrix + ";");
            continue;
        }
        const std::vector<std::string> fed = fedNumbers(pass, uniform, framesAhead);
        leaf.shareable = fed.empty() && uniform.measured.empty();
        if (fed.empty()) continue;
        std::copy_n(fed.begin(), std::min(fed.size(), numbers.size()), numbers.begin());
        inputs.feeds.push_back(scriptPlace(binding.name) + " = " + value() + ";");
    }
    for (std::span<const ScriptLeaf> rest = leaves; !rest.empty();) {
        const auto alike = rest.first(leavesAlike(rest, 0));
        inputs.uniforms.push_back({alike[0].path[0], objectCode(alike, 1),
                                   std::ranges::all_of(alike, &ScriptLeaf::shareable)});
        rest = rest.subspan(alike.size());
    }
    return inputs;
}

std::string ThreeUniformWriter::dataNamed(const std::string& base64) {
    return "data" + placeAmong(data_, base64);
}

std::string ThreeUniformWriter::samplingsOf(const std::string& liveImage) const {
    const auto found = samplings_.find(liveImage);
    return found == samplings_.end() ? "" : scriptList(found->second);
}

std::string ThreeUniformWriter::samplerValue(const ExportedPass& pass,
                                             const Export::Binding& binding,
                                             std::vector<std::string>& feeds) {
    const Type& type = binding.uniform->type;
    std::vector<std::string> elements;
    for (std::uint32_t i = 0; i < type.scalarCount(); ++i) {
        const std::string index = type.isArray() ? "[" + std::to_string(i) + "]" : "";
        const SamplerFeed* sampler = pass.samplerNamed(binding.uniform->name + index);
        if (!sampler || !sampler->live) {
            elements.push_back(textureCode(sampler, type.isArray() ? type.indexed() : type));
            continue;
        }
        elements.emplace_back("null");
        // The keyboard has no halvings.
        const Filter filter = sampler->image == kKeyboardImage
                                  ? std::min(sampler->filter, Filter::Linear)
                                  : sampler->filter;
        const std::string sampling =
            placeAmong(samplings_[sampler->image], "[" + samplingCode(*sampler, filter) + "]");
        const bool lags = sampler->image == kBackbufferPass && !pass.shader->pass;
        feeds.push_back(scriptPlace(binding.name + index) + " = read('" + sampler->image + "', " +
                        sampling + (lags ? ", 1);" : ");"));
    }
    return type.isArray() ? scriptList(elements) : elements[0];
}

std::string ThreeUniformWriter::textureCode(const SamplerFeed* sampler, const Type& type) {
    const auto named = [&](const std::string& code) {
        return "texture" + placeAmong(textures_, code);
    };
    const bool isFlat = type.name() == "sampler2D";
    const auto file = sampler && isFlat ? files_->find(sampler->image) : files_->end();
    std::string texture;
    Filter filter = sampler ? sampler->filter : Filter::Nearest;
    if (sampler && sampler->texels) {
        const TexelFormat format = sampler->texels->format;
        if (format == TexelFormat::Depth) return "null";
        if (holdsIntegers(format)) filter = Filter::Nearest;
        texture = texelsCode(*sampler->texels);
    } else if (file != files_->end()) {
        // Browsers tell an image's format by its bytes, whatever its type says.
        texture = "new THREE.TextureLoader().load('data:image/png;base64,' + " +
                  dataNamed(file->second) + ")";
    } else {
        return !isFlat ? "null"
                       : named(
                             "sampled(new THREE.DataTexture(bytesOf('AAAA/w==')), "
                             "THREE.NearestFilter, [THREE.RepeatWrapping])");
    }
    return named("sampled(" + texture + ", " + samplingCode(*sampler, filter) +
                 (sampler->upsideDown ? ", true)" : ")"));
}

std::string ThreeUniformWriter::texelsCode(const FedTexels& texels) {
    const auto [array, settings] = threeFormatOf(texels.format);
    std::string given = "bytesOf(" + dataNamed(texels.base64) + ")";
    if (std::string_view(array) != "Uint8Array")
        given = std::string("new ") + array + "(" + given + ".buffer)";
    const auto made = [&](const std::string& maker, std::size_t sides) {
        std::string text = maker + "(" + given;
        for (const int side : std::span(texels.size).first(sides))
            text += ", " + std::to_string(side);
        return text + ")";
    };
    const std::string texture =
        texels.shape == SamplerShape::Flat     ? made("new THREE.DataTexture", 2)
        : texels.shape == SamplerShape::Cube   ? made("cubeOf", 1)
        : texels.shape == SamplerShape::Volume ? made("new THREE.Data3DTexture", 3)
                                               : made("new THREE.DataArrayTexture", 3);
    return *settings == '\0' ? texture : "Object.assign(" + texture + ", { " + settings + " })";
}

}  // namespace fragscope
