#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "draw/texture.h"

namespace fragscope {

using Images = std::map<std::string, std::shared_ptr<const TextureImage>>;

/// An image as one kind of sampler reads it.
struct FittedImage {
    std::weak_ptr<const TextureImage> source;
    SamplerKind kind;
    Sampling sampling;  // Without the filter and the wraps, which change no texel.
    std::shared_ptr<const TextureImage> image;
};

/// The images that samplers can name: files, and the built-in ones. A name always gives the same
/// object, so that Inputs made twice compare equal and the GPU keeps its copy.
class ImageStore {
public:
    void setFiles(Images files) { files_ = std::move(files); }

    /// Null if there is none. A stand-in is made by deferred code.
    [[nodiscard]] std::shared_ptr<const TextureImage> find(const std::string& name) const;
    /// Likewise, and null if it does not fit such a sampler. Fitting is deferred code too.
    [[nodiscard]] std::shared_ptr<const TextureImage> findFor(const std::string& name,
                                                              SamplerKind kind,
                                                              const Sampling& sampling) const;

private:
    Images files_;
    mutable Images builtins_;  // Each is made when it is first named.
    mutable std::vector<FittedImage> fitted_;
};

}  // namespace fragscope
