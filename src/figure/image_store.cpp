#include "figure/image_store.h"

#include "draw/builtin_images.h"
#include "draw/image_fit.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// More than the channels of all passes. Beyond it, those that nothing holds are dropped.
constexpr std::size_t kMaxFittedImages = 32;

[[gnu::noinline]] std::shared_ptr<const TextureImage> fitOnce(
    const std::shared_ptr<const TextureImage>& source, SamplerKind kind, Sampling sampling,
    std::vector<FittedImage>& made) {
    sampling.filter = {};
    sampling.wrap = {};
    for (const FittedImage& each : made) {
        if (each.source.lock() == source && each.kind == kind && each.sampling == sampling)
            return each.image;
    }
    const bool full = made.size() >= kMaxFittedImages;
    std::erase_if(made, [&](const FittedImage& each) {
        return each.source.expired() || (full && each.image.use_count() <= 1);
    });
    made.push_back({source, kind, sampling, fitImage(source, kind, sampling)});
    return made.back().image;
}

}  // namespace
}  // namespace deferred

std::shared_ptr<const TextureImage> ImageStore::find(const std::string& name) const {
    if (const auto file = files_.find(name); file != files_.end()) return file->second;
    if (!isBuiltinImage(name)) return nullptr;
    std::shared_ptr<const TextureImage>& made = builtins_[name];
    if (!made) made = builtinImage(name);
    return made;
}

std::shared_ptr<const TextureImage> ImageStore::findFor(const std::string& name, SamplerKind kind,
                                                        const Sampling& sampling) const {
    std::shared_ptr<const TextureImage> image = find(name);
    if (!image || needsNoFitting(kind, sampling)) return image;
    return fitOnce(image, kind, sampling, fitted_);
}

}  // namespace fragscope
