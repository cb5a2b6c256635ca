// Built-ins that read textures.

#include "program/expansion.h"

namespace fragscope {
namespace {

Scalar levelSize(Scalar sampler, std::size_t axis, Scalar level) {
    const Ref size = sampler.builder->textureSize(static_cast<Axis>(axis), sampler.ref, level.ref);
    return {sampler.builder, size, Base::Int};
}

/// `place` has two or three coordinates, and `reference` is given for a shadow sampler.
void readImage(Expansion& e, const Scalars& place, Scalar level, const Scalar* reference) {
    Builder& builder = *level.builder;
    TextureRead read{place[0].base == Base::Int, e[0][0].ref, place[0].ref, place[1].ref,
                     level.ref};
    if (place.size() > 2) read.z = place[2].ref;
    if (reference) read.reference = reference->ref;
    // A fetch has added its offset already.
    const Scalars* offset = read.wholeTexels ? nullptr : e.named("offset");
    for (std::size_t axis = 0; axis < read.offset.size(); ++axis) {
        read.offset[axis] =
            offset && axis < offset->size() ? (*offset)[axis].ref : builder.constant(0);
    }
    const std::array<Ref, 4> channels = builder.texture(read);
    for (std::size_t at = 0; at < e.call.type.rows; ++at)
        e.result.push_back(Scalar{&builder, channels[at]}.to(e.call.type.base));
}

/// How far across its face a direction moves when it changes by `change`: the derivative of
/// (minor / major + 1) / 2, up to its sign.
Scalars changeOnFace(const Scalars& direction, const Scalars& change) {
    const Scalar x = absolute(direction[0]);
    const Scalar y = absolute(direction[1]);
    const Scalar onZ = absolute(direction[2]) >= maximum(x, y);
    const auto rotated = [&](const Scalars& v, std::size_t by) {
        return select(onZ, v[(2 + by) % 3], select(x > y, v[by], v[(1 + by) % 3]));
    };
    const Scalar major = rotated(direction, 0);
    const Scalar growth = rotated(change, 0) / major;
    Scalars across;
    for (std::size_t by = 1; by < 3; ++by)
        across.push_back(0.5 * (rotated(change, by) - rotated(direction, by) * growth) / major);
    return across;
}

/// The base-2 logarithm of how many texels a step of one pixel crosses.
Scalar levelOfDetail(Expansion& e, const Scalars& place) {
    if (const Scalars* level = e.named("level")) return (*level)[0];
    Builder& builder = *place[0].builder;
    const SamplerShape shape = e.typeOf(0).sampler.shape;
    const Scalar top = place[0].as(Base::Int).like(0);
    const auto texelsAlong = [&](Axis axis, const Scalars* given) {
        Scalars change;
        for (std::size_t at = 0; at < (shape == SamplerShape::Layered ? 2 : place.size()); ++at) {
            change.push_back(given
                                 ? (*given)[at]
                                 : Scalar{&builder, builder.levelDerivative(axis, place[at].ref)});
        }
        if (shape == SamplerShape::Cube) change = changeOnFace(place, change);
        for (std::size_t at = 0; at < change.size(); ++at)
            change[at] = change[at] * levelSize(e[0][0], at, top).to(Base::Float);
        return lengthOf(change);
    };
    Scalar texels =
        maximum(texelsAlong(Axis::X, e.named("dPdx")), texelsAlong(Axis::Y, e.named("dPdy")));
    if (!e.named("dPdx")) texels.ref = builder.texelsCrossed(texels.ref);
    const Scalar level = apply(Op::Log2, texels);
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
    readImage(e, place, levelOfDetail(e, place), kind.shadow ? &reference : nullptr);
}

void expandTexelFetch(Expansion& e) {
    const Scalars* offset = e.named("offset");
    const Scalar level = e[2][0];
    Scalars place = e[1];
    Scalars outside;
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
        Scalar& at = place[axis];
        if (offset && axis < offset->size()) at = at + (*offset)[axis];
        outside.push_back((at < 0) | (at >= levelSize(e[0][0], axis, level)));
    }
    hazardIf(anyOf(outside), HazardKind::IndexRange);
    readImage(e, place, level, nullptr);
}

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
