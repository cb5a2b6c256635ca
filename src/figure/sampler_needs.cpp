#include "figure/sampler_needs.h"

#include "draw/builtin_images.h"
#include "draw/image_fit.h"
#include "figure/overrides.h"

namespace fragscope {

bool needsDeferredTextures(const Shader& shader, const FigureState& state) {
    for (const Uniform& uniform : shader.uniforms) {
        if (uniform.type.base != Base::Sampler) continue;
        for (std::uint32_t i = 0; i < uniform.type.scalarCount(); ++i) {
            const TextureChoice choice = textureOf(shader, state, uniform, i);
            if (choice.image.empty() && !uniform.used) continue;
            if (isStandIn(choice.image) || !needsNoFitting(uniform.type.sampler, choice.sampling))
                return true;
        }
    }
    return false;
}

inline namespace deferred {

std::vector<Misfit> misfitsOf(const Shader& shader, const FigureState& state,
                              const ImageStore& images) {
    std::vector<Misfit> misfits;
    for (const Uniform& uniform : shader.uniforms) {
        if (uniform.type.base != Base::Sampler) continue;
        for (std::uint32_t i = 0; i < uniform.type.scalarCount(); ++i) {
            const TextureChoice choice = textureOf(shader, state, uniform, i);
            const std::shared_ptr<const TextureImage> image = images.find(choice.image);
            if (!image) continue;
            const std::string why = misfitOf(*image, uniform.type.sampler, choice.sampling);
            if (why.empty()) continue;
            misfits.push_back({samplerKey(shader, samplerElement(uniform, i).name),
                               "the image `" + printable(choice.image) + "` " + why});
        }
    }
    return misfits;
}

}  // namespace deferred
}  // namespace fragscope
