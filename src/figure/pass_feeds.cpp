#include "figure/pass_feeds.h"

#include <algorithm>

#include "draw/image_fit.h"
#include "draw/stage_inputs.h"
#include "figure/overrides.h"

namespace fragscope {
inline namespace deferred {
namespace {

std::optional<FedTexels> fedTexelsOf(const Texture& texture, const Uniform& sampler,
                                     const std::string& image, const FeedOptions& options) {
    if (!options.withTexels || !texture.image || !sampler.used) return {};
    if (needsNoFitting(sampler.type.sampler, texture.sampling) &&
        std::ranges::count(options.files, image) > 0) {
        return {};
    }
    const auto& [width, height, depth, bytes] = texture.image->levels.front();
    return FedTexels{
        texture.image->shape, texture.image->format, {width, height, depth}, base64Of(bytes)};
}

FedMesh fedMeshOf(const Shader& shader, const Inputs& inputs, const FigureState& state,
                  const FeedOptions& options) {
    const auto base64 = [&](const auto& numbers) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(numbers.data());
        return base64Of({bytes, options.withTexels ? numbers.size() * sizeof(numbers[0]) : 0});
    };
    const Mesh& mesh = *inputs.mesh;
    FedMesh fed{
        cornersOf(mesh.primitive), instancesOf(shader.draw, mesh), base64(mesh.indices), {}, {}};
    for (const Mesh::Attribute& attribute : mesh.attributes) {
        const auto reads = [&](const Uniform& input) {
            return input.used && sourceOf(shader, inputs, *input.variable).attribute == &attribute;
        };
        if (std::ranges::none_of(shader.stageInputs, reads)) continue;
        fed.attributes.push_back(
            {attribute.name, attribute.size, attribute.perInstance, base64(attribute.values)});
    }
    for (const Uniform& uniform : shader.uniforms) {
        if (uniform.host > HostInput::ModelMatrix && state.uniforms.contains(uniform.name))
            fed.setMatrices.push_back(uniform.name);
    }
    return fed;
}

}  // namespace

std::vector<PassFeed> feedsOf(const GoodPasses& passes, const FigureState& state,
                              std::span<const Inputs> inputs, const FeedOptions& options) {
    std::vector<PassFeed> feeds;
    for (const GoodPass& pass : passes) {
        const Inputs& given = inputs[feeds.size()];
        PassFeed feed{pass.name, pass.size, pass.scale, given.uniforms, {}};
        for (const BoundSampler& sampler : samplersOf(pass.shader(), state)) {
            const std::uint32_t index = sampler.textureIn(given);
            const Texture& texture = given.textures[index];
            const std::string& image = sampler.choice.image;
            const bool live = !given.liveImageOf(index).empty() &&
                              (image == kKeyboardImage || passes.find(image));
            feed.samplers.push_back(
                {.name = sampler.uniform.name + (sampler.uniform.type.isArray()
                                                     ? "[" + std::to_string(sampler.element) + "]"
                                                     : ""),
                 .image = live || !isLiveImage(image) ? image : "",
                 .live = live,
                 .filter = texture.sampling.filter,
                 .wrap = texture.sampling.wrap,
                 .vflip = texture.sampling.vflip.value_or(!texture.image || texture.image->vflip),
                 .upsideDown = texture.upsideDown(),
                 .options = texture.sampling.options(),
                 .texels = fedTexelsOf(texture, sampler.uniform, image, options)});
        }
        if (pass.shader().vertex) feed.mesh = fedMeshOf(pass.shader(), given, state, options);
        feeds.push_back(std::move(feed));
    }
    return feeds;
}

}  // namespace deferred
}  // namespace fragscope
