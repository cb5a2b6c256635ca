// Built-ins that read textures. Only a sampler2D can hold an image; the rest read as unbound.

#include "program/expansion.h"

namespace fragscope {
namespace {

bool canHoldImage(const Expansion& e) { return e.typeOf(0).sampler == SamplerKind{}; }

void readUnbound(Expansion& e) {
    const Scalar kind = e[0][0].as(e.call.type.base);
    for (int at = 0; at < e.call.type.rows; ++at) e.result.push_back(kind.like(at == 3 ? 1 : 0));
}

Scalar levelSize(Scalar sampler, Axis axis, Scalar level) {
    return {sampler.builder, sampler.builder->textureSize(axis, sampler.ref, level.ref), Base::Int};
}

void readImage(Expansion& e, Scalar x, Scalar y, Scalar level, const Scalars* offset) {
    Builder& builder = *x.builder;
    TextureRead read{x.base == Base::Int, e[0][0].ref, x.ref, y.ref, level.ref};
    read.offsetX = offset ? (*offset)[0].ref : builder.constant(0);
    read.offsetY = offset ? (*offset)[1].ref : builder.constant(0);
    for (const Ref channel : builder.texture(read)) e.result.push_back({&builder, channel});
}

/// The base-2 logarithm of how many texels a step of one pixel crosses.
Scalar levelOfDetail(Expansion& e, Scalar u, Scalar v) {
    if (const Scalars* level = e.named("level")) return (*level)[0];
    const Scalar top = u.as(Base::Int).like(0);
    const Scalar width = levelSize(e[0][0], Axis::X, top).to(Base::Float);
    const Scalar height = levelSize(e[0][0], Axis::Y, top).to(Base::Float);
    const auto texelsAlong = [&](Axis axis, const Scalars* given) {
        const Scalar du =
            given ? (*given)[0] : Scalar{u.builder, u.builder->levelDerivative(axis, u.ref)};
        const Scalar dv =
            given ? (*given)[1] : Scalar{u.builder, u.builder->levelDerivative(axis, v.ref)};
        return lengthOf({du * width, dv * height});
    };
    Scalar texels =
        maximum(texelsAlong(Axis::X, e.named("dPdx")), texelsAlong(Axis::Y, e.named("dPdy")));
    if (!e.named("dPdx")) texels.ref = u.builder->texelsCrossed(texels.ref);
    const Scalar level = apply(Op::Log2, texels);
    const Scalars* bias = e.named("bias");
    return bias ? level + (*bias)[0] : level;
}

void expandTexture(Expansion& e) {
    if (!canHoldImage(e)) return readUnbound(e);
    const Scalars& p = e[1];
    const bool projects = p.size() > 2;
    const Scalar u = projects ? p[0] / p.back() : p[0];
    const Scalar v = projects ? p[1] / p.back() : p[1];
    readImage(e, u, v, levelOfDetail(e, u, v), e.named("offset"));
}

void expandTexelFetch(Expansion& e) {
    if (!canHoldImage(e)) return readUnbound(e);
    const Scalars* offset = e.named("offset");
    const Scalar x = offset ? e[1][0] + (*offset)[0] : e[1][0];
    const Scalar y = offset ? e[1][1] + (*offset)[1] : e[1][1];
    const Scalar level = e[2][0];
    const auto outside = [&](Scalar at, Axis axis) {
        return (at < 0) | (at >= levelSize(e[0][0], axis, level));
    };
    hazardIf(outside(x, Axis::X) | outside(y, Axis::Y), HazardKind::IndexRange);
    readImage(e, x, y, level, nullptr);
}

void expandTextureSize(Expansion& e) {
    const Scalar level = e[1][0];
    if (!canHoldImage(e)) return e.result.assign(e.call.type.rows, level.like(1));
    e.result = {levelSize(e[0][0], Axis::X, level), levelSize(e[0][0], Axis::Y, level)};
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
    {"texture2D", "vec4(sampler2D sampler, vec2 p, float bias)", "ES 1.00's name for texture.",
     expandTexture, kOld | kReadsQuad, Behavior{}, "texture"},
    {"texture2DLod", "vec4(sampler2D sampler, vec2 p, float level)",
     "ES 1.00's name for textureLod.", expandTexture, kOld | kVertexOnly, Behavior{}, "textureLod"},
    {"texture2DLodEXT", "vec4(sampler2D sampler, vec2 p, float level)",
     "ES 1.00's name for textureLod.", expandTexture, kOldExtension, Behavior{}, "textureLod"},
    {"texture2DGradEXT", "vec4(sampler2D sampler, vec2 p, vec2 dPdx, vec2 dPdy)",
     "ES 1.00's name for textureGrad.", expandTexture, kOldExtension, Behavior{}, "textureGrad"},
    {"texture2DProj",
     "vec4(sampler2D sampler, vec3 p, float bias); "
     "vec4(sampler2D sampler, vec4 p, float bias)",
     "ES 1.00's name for textureProj.", expandTexture, kOld | kReadsQuad, Behavior{},
     "textureProj"},
    {"texture2DProjLod",
     "vec4(sampler2D sampler, vec3 p, float level); "
     "vec4(sampler2D sampler, vec4 p, float level)",
     "ES 1.00's name for textureProjLod.", expandTexture, kOld | kVertexOnly, Behavior{},
     "textureProjLod"},
    {"texture2DProjLodEXT",
     "vec4(sampler2D sampler, vec3 p, float level); "
     "vec4(sampler2D sampler, vec4 p, float level)",
     "ES 1.00's name for textureProjLod.", expandTexture, kOldExtension, Behavior{},
     "textureProjLod"},
    {"texture2DProjGradEXT",
     "vec4(sampler2D sampler, vec3 p, vec2 dPdx, vec2 dPdy); "
     "vec4(sampler2D sampler, vec4 p, vec2 dPdx, vec2 dPdy)",
     "ES 1.00's name for textureProjGrad.", expandTexture, kOldExtension, Behavior{},
     "textureProjGrad"},
    {"textureCube", "vec4(samplerCube sampler, vec3 p, float bias)", "ES 1.00's name for texture.",
     expandTexture, kOld | kReadsQuad, Behavior{}, "texture"},
    {"textureCubeLod", "vec4(samplerCube sampler, vec3 p, float level)",
     "ES 1.00's name for textureLod.", expandTexture, kOld | kVertexOnly, Behavior{}, "textureLod"},
    {"textureCubeLodEXT", "vec4(samplerCube sampler, vec3 p, float level)",
     "ES 1.00's name for textureLod.", expandTexture, kOldExtension, Behavior{}, "textureLod"},
    {"textureCubeGradEXT", "vec4(samplerCube sampler, vec3 p, vec3 dPdx, vec3 dPdy)",
     "ES 1.00's name for textureGrad.", expandTexture, kOldExtension, Behavior{}, "textureGrad"},
};

}  // namespace

std::span<const Builtin> textureBuiltins() { return kTextureBuiltins; }

}  // namespace fragscope
