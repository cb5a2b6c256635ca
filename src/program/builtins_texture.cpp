// Built-ins that read textures.

#include "program/texture_reads.h"

namespace fragscope {
namespace {

Scalar levelAskedFor(Expansion& e, const Scalars& place) {
    if (const Scalars* level = e.named("level")) return (*level)[0];
    const Scalar level = levelOfDetail(e[0][0], e.typeOf(0).sampler.shape, place,
                                       {e.named("dPdx"), e.named("dPdy")});
    const Scalars* bias = e.named("bias");
    return bias ? level + (*bias)[0] : level;
}

/// `p` holds the coordinates, then a shadow sampler's reference, and last any divisor.
void expandTexture(Expansion& e) {
    const SamplerKind kind = e.typeOf(0).sampler;
    const Scalars& p = e[1];
    const std::size_t count = (kind.shape == SamplerShape::Flat ? 2 : 3) + (kind.shadow ? 1 : 0);
    Scalars place;
    for (std::size_t at = 0; at < count; ++at)
        place.push_back(p.size() > count ? p[at] / p.back() : p[at]);
    const Scalar reference = place.back();
    if (kind.shadow) place.pop_back();
    readImage(e, place, levelAskedFor(e, place), kind.shadow ? &reference : nullptr);
}

void expandTexelFetch(Expansion& e) { fetchImage(e, e[1], e[2][0]); }

void expandTextureSize(Expansion& e) {
    for (std::size_t axis = 0; axis < e.call.type.rows; ++axis)
        e.result.push_back(levelSize(e[0][0], axis, e[1][0]));
}

constexpr std::uint16_t kExplicit = kEs300 | kReadsTexture;
constexpr std::uint16_t kImplicit = kExplicit | kReadsQuad;
constexpr std::uint16_t kOld = kEs100 | kReadsTexture;
constexpr std::uint16_t kOldExtension = kOld | kFragmentOnly | kTextureLodExtension;

constexpr Builtin kTextureBuiltins[] = {
    {"textureSize",
     "ivec2(gsampler2D sampler, int level); "
     "ivec3(gsampler3D sampler, int level); "
     "ivec2(gsamplerCube sampler, int level); "
     "ivec3(gsampler2DArray sampler, int level); "
     "ivec2(sampler2DShadow sampler, int level); "
     "ivec2(samplerCubeShadow sampler, int level); "
     "ivec3(sampler2DArrayShadow sampler, int level)",
     "The size of a mipmap level, in texels.", expandTextureSize, kExplicit},
    {"texture",
     "gvec4(gsampler2D sampler, vec2 p, float bias); "
     "gvec4(gsampler3D sampler, vec3 p, float bias); "
     "gvec4(gsamplerCube sampler, vec3 p, float bias); "
     "gvec4(gsampler2DArray sampler, vec3 p, float bias); "
     "float(sampler2DShadow sampler, vec3 p, float bias); "
     "float(samplerCubeShadow sampler, vec4 p, float bias); "
     "float(sampler2DArrayShadow sampler, vec4 p)",
     "An image's filtered colour at p, which runs from 0 to 1 across it.", expandTexture,
     kImplicit},
    {"textureProj",
     "gvec4(gsampler2D sampler, vec3 p, float bias); "
     "gvec4(gsampler2D sampler, vec4 p, float bias); "
     "gvec4(gsampler3D sampler, vec4 p, float bias); "
     "float(sampler2DShadow sampler, vec4 p, float bias)",
     "texture, with p divided by its last component.", expandTexture, kImplicit},
    {"textureLod",
     "gvec4(gsampler2D sampler, vec2 p, float level); "
     "gvec4(gsampler3D sampler, vec3 p, float level); "
     "gvec4(gsamplerCube sampler, vec3 p, float level); "
     "gvec4(gsampler2DArray sampler, vec3 p, float level); "
     "float(sampler2DShadow sampler, vec3 p, float level)",
     "texture, at a mipmap level of your choice.", expandTexture, kExplicit},
    {"textureOffset",
     "gvec4(gsampler2D sampler, vec2 p, ivec2 offset, float bias); "
     "gvec4(gsampler3D sampler, vec3 p, ivec3 offset, float bias); "
     "gvec4(gsampler2DArray sampler, vec3 p, ivec2 offset, float bias); "
     "float(sampler2DShadow sampler, vec3 p, ivec2 offset, float bias)",
     "texture, moved by whole texels.", expandTexture, kImplicit},
    {"texelFetch",
     "gvec4(gsampler2D sampler, ivec2 p, int level); "
     "gvec4(gsampler3D sampler, ivec3 p, int level); "
     "gvec4(gsampler2DArray sampler, ivec3 p, int level)",
     "One texel, unfiltered. Undefined outside the image.", expandTexelFetch, kExplicit},
    {"texelFetchOffset",
     "gvec4(gsampler2D sampler, ivec2 p, int level, ivec2 offset); "
     "gvec4(gsampler3D sampler, ivec3 p, int level, ivec3 offset); "
     "gvec4(gsampler2DArray sampler, ivec3 p, int level, ivec2 offset)",
     "texelFetch, moved by whole texels.", expandTexelFetch, kExplicit},
    {"textureProjOffset",
     "gvec4(gsampler2D sampler, vec3 p, ivec2 offset, float bias); "
     "gvec4(gsampler2D sampler, vec4 p, ivec2 offset, float bias); "
     "gvec4(gsampler3D sampler, vec4 p, ivec3 offset, float bias); "
     "float(sampler2DShadow sampler, vec4 p, ivec2 offset, float bias)",
     "textureProj, moved by whole texels.", expandTexture, kImplicit},
    {"textureLodOffset",
     "gvec4(gsampler2D sampler, vec2 p, float level, ivec2 offset); "
     "gvec4(gsampler3D sampler, vec3 p, float level, ivec3 offset); "
     "gvec4(gsampler2DArray sampler, vec3 p, float level, ivec2 offset); "
     "float(sampler2DShadow sampler, vec3 p, float level, ivec2 offset)",
     "textureLod, moved by whole texels.", expandTexture, kExplicit},
    {"textureProjLod",
     "gvec4(gsampler2D sampler, vec3 p, float level); "
     "gvec4(gsampler2D sampler, vec4 p, float level); "
     "gvec4(gsampler3D sampler, vec4 p, float level); "
     "float(sampler2DShadow sampler, vec4 p, float level)",
     "textureProj, at a mipmap level of your choice.", expandTexture, kExplicit},
    {"textureProjLodOffset",
     "gvec4(gsampler2D sampler, vec3 p, float level, ivec2 offset); "
     "gvec4(gsampler2D sampler, vec4 p, float level, ivec2 offset); "
     "gvec4(gsampler3D sampler, vec4 p, float level, ivec3 offset); "
     "float(sampler2DShadow sampler, vec4 p, float level, ivec2 offset)",
     "textureProjLod, moved by whole texels.", expandTexture, kExplicit},
    {"textureGrad",
     "gvec4(gsampler2D sampler, vec2 p, vec2 dPdx, vec2 dPdy); "
     "gvec4(gsampler3D sampler, vec3 p, vec3 dPdx, vec3 dPdy); "
     "gvec4(gsamplerCube sampler, vec3 p, vec3 dPdx, vec3 dPdy); "
     "gvec4(gsampler2DArray sampler, vec3 p, vec2 dPdx, vec2 dPdy); "
     "float(sampler2DShadow sampler, vec3 p, vec2 dPdx, vec2 dPdy); "
     "float(samplerCubeShadow sampler, vec4 p, vec3 dPdx, vec3 dPdy); "
     "float(sampler2DArrayShadow sampler, vec4 p, vec2 dPdx, vec2 dPdy)",
     "texture, with the mipmap level chosen from your own derivatives.", expandTexture, kExplicit},
    {"textureGradOffset",
     "gvec4(gsampler2D sampler, vec2 p, vec2 dPdx, vec2 dPdy, ivec2 offset); "
     "gvec4(gsampler3D sampler, vec3 p, vec3 dPdx, vec3 dPdy, ivec3 offset); "
     "gvec4(gsampler2DArray sampler, vec3 p, vec2 dPdx, vec2 dPdy, ivec2 offset); "
     "float(sampler2DShadow sampler, vec3 p, vec2 dPdx, vec2 dPdy, ivec2 offset); "
     "float(sampler2DArrayShadow sampler, vec4 p, vec2 dPdx, vec2 dPdy, ivec2 offset)",
     "textureGrad, moved by whole texels.", expandTexture, kExplicit},
    {"textureProjGrad",
     "gvec4(gsampler2D sampler, vec3 p, vec2 dPdx, vec2 dPdy); "
     "gvec4(gsampler2D sampler, vec4 p, vec2 dPdx, vec2 dPdy); "
     "gvec4(gsampler3D sampler, vec4 p, vec3 dPdx, vec3 dPdy); "
     "float(sampler2DShadow sampler, vec4 p, vec2 dPdx, vec2 dPdy)",
     "textureGrad, with p divided by its last component.", expandTexture, kExplicit},
    {"textureProjGradOffset",
     "gvec4(gsampler2D sampler, vec3 p, vec2 dPdx, vec2 dPdy, ivec2 offset); "
     "gvec4(gsampler2D sampler, vec4 p, vec2 dPdx, vec2 dPdy, ivec2 offset); "
     "gvec4(gsampler3D sampler, vec4 p, vec3 dPdx, vec3 dPdy, ivec3 offset); "
     "float(sampler2DShadow sampler, vec4 p, vec2 dPdx, vec2 dPdy, ivec2 offset)",
     "textureProjGrad, moved by whole texels.", expandTexture, kExplicit},
    {"texture2D", "vec4(sampler2D sampler, vec2 p, float bias)", "An old name for texture.",
     expandTexture, kOld | kReadsQuad, Behavior{}, "texture"},
    {"texture2DLod", "vec4(sampler2D sampler, vec2 p, float level)", "An old name for textureLod.",
     expandTexture, kOld | kVertexOnly, Behavior{}, "textureLod"},
    {"texture2DLodEXT", "vec4(sampler2D sampler, vec2 p, float level)",
     "An old name for textureLod.", expandTexture, kOldExtension, Behavior{}, "textureLod"},
    {"texture2DGradEXT", "vec4(sampler2D sampler, vec2 p, vec2 dPdx, vec2 dPdy)",
     "An old name for textureGrad.", expandTexture, kOldExtension, Behavior{}, "textureGrad"},
    {"texture2DProj",
     "vec4(sampler2D sampler, vec3 p, float bias); "
     "vec4(sampler2D sampler, vec4 p, float bias)",
     "An old name for textureProj.", expandTexture, kOld | kReadsQuad, Behavior{}, "textureProj"},
    {"texture2DProjLod",
     "vec4(sampler2D sampler, vec3 p, float level); "
     "vec4(sampler2D sampler, vec4 p, float level)",
     "An old name for textureProjLod.", expandTexture, kOld | kVertexOnly, Behavior{},
     "textureProjLod"},
    {"texture2DProjLodEXT",
     "vec4(sampler2D sampler, vec3 p, float level); "
     "vec4(sampler2D sampler, vec4 p, float level)",
     "An old name for textureProjLod.", expandTexture, kOldExtension, Behavior{}, "textureProjLod"},
    {"texture2DProjGradEXT",
     "vec4(sampler2D sampler, vec3 p, vec2 dPdx, vec2 dPdy); "
     "vec4(sampler2D sampler, vec4 p, vec2 dPdx, vec2 dPdy)",
     "An old name for textureProjGrad.", expandTexture, kOldExtension, Behavior{},
     "textureProjGrad"},
    {"textureCube", "vec4(samplerCube sampler, vec3 p, float bias)", "An old name for texture.",
     expandTexture, kOld | kReadsQuad, Behavior{}, "texture"},
    {"textureCubeLod", "vec4(samplerCube sampler, vec3 p, float level)",
     "An old name for textureLod.", expandTexture, kOld | kVertexOnly, Behavior{}, "textureLod"},
    {"textureCubeLodEXT", "vec4(samplerCube sampler, vec3 p, float level)",
     "An old name for textureLod.", expandTexture, kOldExtension, Behavior{}, "textureLod"},
    {"textureCubeGradEXT", "vec4(samplerCube sampler, vec3 p, vec3 dPdx, vec3 dPdy)",
     "An old name for textureGrad.", expandTexture, kOldExtension, Behavior{}, "textureGrad"},
};

}  // namespace

std::span<const Builtin> textureBuiltins() { return kTextureBuiltins; }

}  // namespace fragscope
