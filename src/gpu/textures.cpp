#include "gpu/textures.h"

namespace fragscope {

void TextureCache::bind(GLuint unit, const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture.levels ? uploaded(texture) : 0);
    glBindSampler(unit, texture.levels ? samplerFor(texture.sampling) : 0);
}

GLuint TextureCache::uploaded(const Texture& texture) {
    const bool turned = texture.upsideDown();
    std::erase_if(uploads_, [](const Upload& upload) { return upload.levels.expired(); });
    for (const Upload& upload : uploads_) {
        if (upload.levels.lock() == texture.levels && upload.upsideDown == turned)
            return upload.texture.get();
    }
    uploads_.push_back({texture.levels, turned, GlTexture::create()});
    glBindTexture(GL_TEXTURE_2D, uploads_.back().texture.get());
    GLint level = 0;
    for (const Image& image : *texture.levels) {
        glTexImage2D(GL_TEXTURE_2D, level++, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, turned ? upsideDown(image).rgba.data() : image.rgba.data());
    }
    return uploads_.back().texture.get();
}

GLuint TextureCache::samplerFor(const Sampling& sampling) {
    constexpr std::array kMinFilters{GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    constexpr std::array kWraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const auto filter = static_cast<std::size_t>(sampling.filter);
    const auto wrap = static_cast<std::size_t>(sampling.wrap);
    GlSampler& sampler = samplers_[filter][wrap];
    if (sampler.get() == 0) {
        sampler = GlSampler::create();
        glSamplerParameteri(sampler.get(), GL_TEXTURE_MIN_FILTER, kMinFilters[filter]);
        glSamplerParameteri(sampler.get(), GL_TEXTURE_MAG_FILTER,
                            sampling.filter == Filter::Nearest ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(sampler.get(), GL_TEXTURE_WRAP_S, kWraps[wrap]);
        glSamplerParameteri(sampler.get(), GL_TEXTURE_WRAP_T, kWraps[wrap]);
    }
    return sampler.get();
}

}  // namespace fragscope
