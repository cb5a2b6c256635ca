#include "gpu/textures.h"

#include <array>

#include "gpu/context.h"

namespace fragscope {
namespace {

GLenum glTargetOf(SamplerShape shape) {
    constexpr std::array<GLenum, 4> kTargets{GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP,
                                             GL_TEXTURE_2D_ARRAY};
    return kTargets[static_cast<std::size_t>(shape)];
}

struct GlTexelFormat {
    GLint stored;
    GLenum channels;
    GLenum type;
};

/// In the order of TexelFormat.
constexpr std::array<GlTexelFormat, 9> kGlTexelFormats{{
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_RGBA16F, GL_RGBA, GL_FLOAT},
    {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
    {GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE},
    {GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE},
    {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT},
    {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
}};

void uploadLevel(const TextureImage& image, GLint number, const std::uint8_t* bytes) {
    const auto [stored, channels, type] = kGlTexelFormats[static_cast<std::size_t>(image.format)];
    const TextureLevel& level = image.levels[number];
    const GLenum target = glTargetOf(image.shape);
    if (image.shape == SamplerShape::Volume || image.shape == SamplerShape::Layered) {
        return glTexImage3D(target, number, stored, level.width, level.height, level.depth, 0,
                            channels, type, bytes);
    }
    const GLenum first = target == GL_TEXTURE_2D ? target : GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    for (int face = 0; face < level.depth; ++face) {
        glTexImage2D(first + face, number, stored, level.width, level.height, 0, channels, type,
                     bytes + level.bytes.size() / level.depth * face);
    }
}

}  // namespace

void TextureCache::bind(GLuint unit, SamplerShape shape, const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    GLuint name = 0;
    GLuint sampler = 0;
    if (const TextureImage* image = texture.image.get()) {
        name = image->drawn ? image->drawn->glName(texture.upsideDown()) : uploaded(texture);
        sampler = samplerFor(settingsFor(texture));
    }
    glBindTexture(glTargetOf(shape), name);
    glBindSampler(unit, sampler);
}

GLuint TextureCache::uploaded(const Texture& texture) {
    const bool turned = texture.upsideDown();
    std::erase_if(uploads_, [](const Upload& upload) { return upload.image.expired(); });
    for (const Upload& upload : uploads_) {
        if (upload.image.lock() == texture.image && upload.upsideDown == turned)
            return upload.texture.get();
    }
    uploads_.push_back({texture.image, turned, GlTexture::create()});
    glBindTexture(glTargetOf(texture.image->shape), uploads_.back().texture.get());
    GLint number = 0;
    for (const TextureLevel& level : texture.image->levels) {
        uploadLevel(*texture.image, number++,
                    turned ? upsideDown(level).data() : level.bytes.data());
    }
    glTexParameteri(glTargetOf(texture.image->shape), GL_TEXTURE_MAX_LEVEL, number - 1);
    return uploads_.back().texture.get();
}

TextureCache::SamplerSettings TextureCache::settingsFor(const Texture& texture) {
    // OpenGL numbers each filter that blends just after the one that does not.
    constexpr std::array kWraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const auto wrap = [&](std::size_t axis) {
        return kWraps[static_cast<std::size_t>(texture.sampling.wrap[axis])];
    };
    const FineSampling& fine = texture.sampling.fine;
    const GLint shrunk = !texture.readsMipmaps() ? GL_NEAREST
                         : fine.picksLevel       ? GL_NEAREST_MIPMAP_NEAREST
                                                 : GL_NEAREST_MIPMAP_LINEAR;
    const bool compares = texture.image->format == TexelFormat::Depth;
    return {shrunk + (texture.blends() ? 1 : 0),
            GL_NEAREST + (texture.blends(true) ? 1 : 0),
            wrap(0),
            wrap(1),
            wrap(2),
            compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE,
            GL_NEVER + fine.comparison,
            fine.anisotropy};
}

GLuint TextureCache::samplerFor(const SamplerSettings& settings) {
    for (const MadeSampler& made : samplers_) {
        if (made.settings == settings) return made.sampler.get();
    }
    samplers_.push_back({settings, GlSampler::create()});
    const GLuint sampler = samplers_.back().sampler.get();
    constexpr GLenum kMaxAnisotropy = 0x84FE;
    constexpr std::array<GLenum, 7> kNames{
        GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER,   GL_TEXTURE_WRAP_S,      GL_TEXTURE_WRAP_T,
        GL_TEXTURE_WRAP_R,     GL_TEXTURE_COMPARE_MODE, GL_TEXTURE_COMPARE_FUNC};
    for (std::size_t i = 0; i < kNames.size(); ++i)
        glSamplerParameteri(sampler, kNames[i], settings[i]);
    if (settings.back() > 1 && enableExtension("EXT_texture_filter_anisotropic"))
        glSamplerParameteri(sampler, kMaxAnisotropy, settings.back());
    return sampler;
}

}  // namespace fragscope
