#include "capture/captured_inputs.h"

#include <algorithm>
#include <cstring>

namespace fragscope {
inline namespace deferred {
namespace {

/// WebGL calls the members of a block by the block's name, and not by its instance's.
template <typename Value>
const Value* findCaptured(const std::map<std::string, Value>& values, const Uniform& uniform,
                          const std::string& ending = "") {
    auto found = values.find(uniform.name + ending);
    const Variable& whole = *uniform.variable;
    if (found == values.end() && whole.type.structure)
        found = values.find(whole.type.structure->name + uniform.name.substr(whole.name.size()));
    return found == values.end() ? nullptr : &found->second;
}

const CapturedSampler* capturedSamplerOf(const CapturedDraw& draw, const Uniform& uniform,
                                         std::uint32_t element) {
    return findCaptured(draw.samplers, uniform,
                        uniform.type.isArray() ? "[" + std::to_string(element) + "]" : "");
}

/// An edit may have given the sampler another type.
bool suitsSampler(const CapturedImage& image, SamplerKind kind) {
    const Base texel = image.format == TexelFormat::WideInt    ? Base::Int
                       : image.format == TexelFormat::WideUint ? Base::Uint
                                                               : Base::Float;
    return image.shape == kind.shape && texel == kind.texel &&
           (image.format == TexelFormat::Depth) == kind.shadow;
}

/// A driver drops the uniforms that cannot change the picture.
bool isCapturedUniform(const CapturedDraw& draw, const Uniform& uniform) {
    if (uniform.host != HostInput::None) return true;
    if (uniform.type.base == Base::Sampler) return capturedSamplerOf(draw, uniform, 0) != nullptr;
    return findCaptured(draw.uniforms, uniform) != nullptr;
}

}  // namespace

void feedCapturedDraw(const Capture& capture, DrawChoice choice, const Shader& shader,
                      Inputs& inputs) {
    const CapturedDraw& draw = capture.draw(choice.number);
    const Rect frame = capture.targetOf(choice.number).shownPart();
    inputs.width = frame.width;
    inputs.height = frame.height;
    inputs.fixed = draw.fixed;
    inputs.draw = choice;
    if (draw.mesh && !draw.drawsNothing) inputs.mesh = capture.unpackMesh(*draw.mesh);
    for (const Uniform& uniform : shader.uniforms) {
        const std::uint32_t count = uniform.type.scalarCount();
        if (!isCapturedUniform(draw, uniform)) inputs.unknownUniforms.push_back(uniform.offset);
        const CapturedBytes* doubles = findCaptured(draw.uniforms, uniform);
        for (std::uint32_t i = 0; i < count; ++i) {
            Word& word = inputs.uniforms[uniform.offset + i];
            if (uniform.type.base == Base::Sampler) {
                const CapturedSampler* sampler = capturedSamplerOf(draw, uniform, i);
                if (sampler && sampler->image && !inputs.textures[word].image &&
                    suitsSampler(capture.images[*sampler->image], uniform.type.sampler))
                    inputs.textures[word] = {capture.unpackImage(*sampler->image),
                                             sampler->sampling};
            } else if (doubles && i < doubles->size() / sizeof(double)) {
                double number = 0;
                std::memcpy(&number, &(*doubles)[i * sizeof(double)], sizeof(double));
                word = wordFromNumber(uniform.type.base, number);
            }
        }
    }
}

std::string remarkOnSampler(const Capture& capture, int number, const Uniform& uniform,
                            std::uint32_t element) {
    const CapturedSampler* sampler = capturedSamplerOf(capture.draw(number), uniform, element);
    if (!sampler) return {};
    if (!sampler->empty.empty())
        return sampler->empty + ", so it reads (0, 0, 0, 1), as on the page";
    if (!sampler->image) return {};
    if (!suitsSampler(capture.images[*sampler->image], uniform.type.sampler))
        return "has another type than its texture, so it reads (0, 0, 0, 1)";
    return capture.images[*sampler->image].hasLargeIntegers
               ? "holds whole numbers over 16,777,216, which the CPU rounds"
               : "";
}

std::vector<std::string> gapsOf(const Capture& capture, int number) {
    const CapturedDraw& draw = capture.draw(number);
    std::vector<std::string> gaps = draw.gaps;
    if (const CapturedTarget& target = capture.targetOf(number);
        target.shownPart() != target.whole())
        gaps.push_back("Only the first " + std::to_string(kMaxFrameSide) +
                       " pixels of its target are shown, each way.");
    if (draw.drawsNothing) gaps.emplace_back("It culls both faces, and so draws nothing.");
    return gaps;
}

}  // namespace deferred
}  // namespace fragscope
