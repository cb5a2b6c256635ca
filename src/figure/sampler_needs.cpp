#include "figure/sampler_needs.h"

#include "draw/builtin_images.h"
#include "draw/image_fit.h"
#include "figure/overrides.h"

namespace fragscope {

bool needsDeferredTextures(const Shader& shader, const FigureState& state) {
    for (const auto& [uniform, element, choice] : samplersOf(shader, state)) {
        if (choice.image.empty() && !uniform.used) continue;
        if (isStandIn(choice.image) || !needsNoFitting(uniform.type.sampler, choice.sampling))
            return true;
    }
    return false;
}

inline namespace deferred {

std::vector<Misfit> misfitsOf(const Shader& shader, const FigureState& state,
                              const ImageStore& images) {
    std::vector<Misfit> misfits;
    for (const BoundSampler& sampler : samplersOf(shader, state)) {
        const TextureChoice& choice = sampler.choice;
        const std::shared_ptr<const TextureImage> image = images.find(choice.image);
        if (!image || sampler.element >= sampler.uniform.imageCount()) continue;
        const std::string why = misfitOf(*image, sampler.uniform.type.sampler, choice.sampling);
        if (why.empty()) continue;
        misfits.push_back({samplerKey(shader, sampler.part().name),
                           "the image `" + printable(choice.image) + "` " + why});
    }
    return misfits;
}

}  // namespace deferred
}  // namespace fragscope
