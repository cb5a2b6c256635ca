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
    /// With no image it leaves the unit empty, which reads (0, 0, 0, 1).
    void bind(GLuint unit, const Texture& texture);

private:
    struct Upload {
        std::weak_ptr<const Mipmaps> levels;
        bool upsideDown = false;
        GlTexture texture;
    };

    GLuint uploaded(const Texture& texture);
    GLuint samplerFor(const Sampling& sampling);

    std::vector<Upload> uploads_;
    std::array<std::array<GlSampler, 3>, 3> samplers_;  // By Filter, then by Wrap.
};

}  // namespace fragscope
