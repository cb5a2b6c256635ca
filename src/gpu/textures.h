#pragma once

#include <memory>
#include <vector>

#include "draw/texture.h"
#include "gpu/gl.h"

namespace fragscope {

/// The GPU's copies of images, each kept for as long as someone holds the image.
class TextureCache {
public:
    /// For a sampler of this shape. With no image it leaves the unit empty, which reads
    /// (0, 0, 0, 1).
    void bind(GLuint unit, SamplerShape shape, const Texture& texture);

private:
    struct Upload {
        std::weak_ptr<const TextureImage> image;
        bool upsideDown = false;
        GlTexture texture;
    };
    struct SamplerSettings {
        bool blends = false;
        bool mipmapped = false;
        bool compares = false;
        Wraps wrap;

        bool operator==(const SamplerSettings&) const = default;
    };
    struct MadeSampler {
        SamplerSettings settings;
        GlSampler sampler;
    };

    GLuint uploaded(const Texture& texture);
    GLuint samplerFor(const SamplerSettings& settings);

    std::vector<Upload> uploads_;
    std::vector<MadeSampler> samplers_;
};

}  // namespace fragscope
