#pragma once

#include <array>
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
    /// The two filters, the three wraps, the mode and the function of comparing, and the
    /// anisotropy.
    using SamplerSettings = std::array<GLint, 8>;
    struct MadeSampler {
        SamplerSettings settings;
        GlSampler sampler;
    };

    GLuint uploaded(const Texture& texture);
    static SamplerSettings settingsFor(const Texture& texture);
    GLuint samplerFor(const SamplerSettings& settings);

    std::vector<Upload> uploads_;
    std::vector<MadeSampler> samplers_;
};

}  // namespace fragscope
