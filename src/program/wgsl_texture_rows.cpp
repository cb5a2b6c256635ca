// WGSL's functions of textures: how the CPU computes them, and their help.

#include "program/texture_reads.h"
#include "program/wgsl_textures.h"

namespace fragscope::wgsl {
namespace {

const TextureType& typeReadBy(const Expansion& e) { return textureTypeOf(e.typeOf(0).sampler); }

Scalar wholeZero(Expansion& e) { return e[0][0].as(Base::Int).like(0); }

Scalar firstLevelSize(Expansion& e, std::size_t axis) {
    return levelSize(e[0][0], axis, wholeZero(e));
}

/// One square serves as all the faces of one cube.
Scalar layerCount(Expansion& e) {
    const Scalar layers = firstLevelSize(e, 2);
    return typeReadBy(e).is(kCubeTexture) ? maximum(layers / 6, 1) : layers;
}

/// The two coordinates on the face that a direction points at, and the number of that face.
Scalars pointOnFace(const Scalars& direction) {
    const auto& [x, y, z] = std::array{direction[0], direction[1], direction[2]};
    const Scalar onZ = absolute(z) >= maximum(absolute(x), absolute(y));
    const Scalar onX = absolute(x) > absolute(y);
    const auto byAxis = [&](Scalar ifX, Scalar ifY, Scalar ifZ) {
        return select(onZ, ifZ, select(onX, ifX, ifY));
    };
    const Scalar major = byAxis(x, y, z);
    const Scalar sign = select(major < 0, x.like(-1), 1);
    const Scalar scale = 0.5 / absolute(major);
    return {byAxis(-z * sign, x, x * sign) * scale + 0.5, byAxis(-y, z * sign, -y) * scale + 0.5,
            byAxis(x.like(0), x.like(2), x.like(4)) + (major < 0).to(Base::Float)};
}

/// The coordinates as the texture's sampler in GLSL ES takes them.
Scalars sampledPlace(Expansion& e) {
    const TextureType& type = typeReadBy(e);
    Scalars place = e[1];
    if (type.coordinates == 1) place.push_back(0.5 / firstLevelSize(e, 1).to(Base::Float));
    if (!type.is(kArrayTexture)) return place;
    const Scalar index = (*e.named("array_index"))[0].to(Base::Float);
    if (!type.is(kCubeTexture)) return {place[0], place[1], index};
    place = pointOnFace(place);
    place[2] = place[2] + 6 * clampBetween(index, 0, (layerCount(e) - 1).to(Base::Float));
    return place;
}

Scalar sampledLevel(Expansion& e) {
    const TextureType& type = typeReadBy(e);
    if (type.coordinates == 1) return e[1][0].like(0);
    if (const Scalars* level = e.named("level")) return (*level)[0].to(Base::Float);
    const Scalar level =
        levelOfDetail(e[0][0], type.is(kCubeTexture) ? SamplerShape::Cube : type.shape(), e[1],
                      {e.named("ddx"), e.named("ddy")});
    const Scalars* bias = e.named("bias");
    return bias ? level + clampBetween((*bias)[0], -16, 15.99) : level;
}

void expandTextureSample(Expansion& e) {
    const Scalars place = sampledPlace(e);
    readImage(e, place, sampledLevel(e));
}

void expandClampedSample(Expansion& e) {
    Scalars place;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Scalar halfTexel = 0.5 / firstLevelSize(e, axis).to(Base::Float);
        place.push_back(clampBetween(e[1][axis], halfTexel, 1 - halfTexel));
    }
    readImage(e, place, e[1][0].like(0));
}

/// With a reference, each texel is 1 if it passes the comparison, and else 0.
void gatherImage(Expansion& e, const Scalars& place, Gather gather) {
    readImage(e, place, e[1][0].like(0), nullptr, gather);
    const Scalars* given = e.named("depth_ref");
    if (!given) return;
    const Scalar reference = (*given)[0];
    const auto allows = [&](SamplerBit bit) { return ((*e.named("s"))[0] & 1.0 * int{bit}) > 0; };
    for (Scalar& depth : e.result) {
        const Scalar passes = ((reference < depth) & allows(kPassesLess)) |
                              (equal(reference, depth) & allows(kPassesEqual)) |
                              ((reference > depth) & allows(kPassesGreater));
        depth = passes.to(Base::Float);
    }
}

void expandTextureGather(Expansion& e) {
    const Word channel = e.named("component") ? constantOf(*e.call.operands.back())[0] : 0;
    gatherImage(e, sampledPlace(e), static_cast<Gather>(channel + 1));
}

void expandComparedSample(Expansion& e) {
    const Scalars place = sampledPlace(e);
    gatherImage(e, place, Gather::Red);
    const Scalars flat = typeReadBy(e).shape() == SamplerShape::Cube ? pointOnFace(place) : place;
    const Scalar isNearest = ((*e.named("s"))[0] & 1.0 * int{kComparesNearest}) > 0;
    const auto blend = [&](Scalar from, Scalar to, std::size_t axis) {
        const Scalar at = flat[axis] * firstLevelSize(e, axis).to(Base::Float) - 0.5;
        const Scalar share = at - apply(Op::Floor, at);
        return from + (to - from) * select(isNearest, (share >= 0.5).to(Base::Float), share);
    };
    const Scalars passes = e.result;
    const Scalar lower = blend(passes[3], passes[2], 0);
    e.result = {blend(lower, blend(passes[0], passes[1], 0), 1)};
}

Scalar wholeLevel(Expansion& e) {
    const Scalars* level = e.named("level");
    return level ? (*level)[0].as(Base::Int) : wholeZero(e);
}

void expandTextureLoad(Expansion& e) {
    Scalars place;
    for (const Scalar coordinate : e[1]) place.push_back(coordinate.as(Base::Int));
    if (place.size() == 1) place.push_back(wholeZero(e));
    if (const Scalars* layer = e.named("array_index")) place.push_back((*layer)[0].as(Base::Int));
    if (const Scalars* sample = e.named("sample_index"))
        hazardIf((*sample)[0].as(Base::Uint) >= kSamplesPerTexel, HazardKind::IndexRange);
    fetchImage(e, place, wholeLevel(e));
    for (std::size_t at = channelCountOf(e.typeOf(0).sampler); at < e.result.size(); ++at)
        e.result[at] = e.result[at].like(at == 3 ? 1 : 0);
}

void expandDimensions(Expansion& e) {
    for (std::size_t axis = 0; axis < e.call.type.rows; ++axis)
        e.result.push_back(levelSize(e[0][0], axis, wholeLevel(e)));
}

/// GLSL ES cannot ask, so it goes by the size: one more than the exponent of the longest side.
void expandLevelCount(Expansion& e) {
    const TextureType& type = typeReadBy(e);
    Scalar side = wholeZero(e).like(1);
    if (type.coordinates > 1 && e.typeOf(0).sampler.texel == Base::Float) {
        for (int axis = 0; axis < type.dimensions(); ++axis)
            side = maximum(side, firstLevelSize(e, axis));
    }
    e.result = {(side.to(Base::Float).as(Base::Uint) >> 23) - 126};
}

constexpr Builtin textureRow(std::string_view name, std::string_view signatures,
                             std::string_view help, void (*expand)(Expansion&),
                             std::uint16_t traits = 0) {
    return {.name = name,
            .signatures = signatures,
            .help = help,
            .expand = expand,
            .traits = static_cast<std::uint16_t>(kEs300 | kReadsTexture | traits),
            .writeEs300 = writeTextureCall};
}

constexpr std::uint16_t kPicksLevel = kReadsQuad | kFragmentOnly;

// These signatures are the usual ones, for help. wgsl/textures.cpp has the rule for all of them.
constexpr Builtin kTextureRows[] = {
    textureRow("textureDimensions",
               "(t: texture_2d<T>) -> vec2u; (t: texture_2d<T>, level: i32) -> vec2u; "
               "(t: texture_3d<T>) -> vec3u",
               "The size of a texture, or of one of its mipmap levels, in texels.",
               expandDimensions),
    textureRow("textureGather",
               "(component: i32, t: texture_2d<T>, s: sampler, coords: vec2f) -> vec4<T>; "
               "(t: texture_depth_2d, s: sampler, coords: vec2f) -> vec4f",
               "One channel of the four texels around coords: lower left and right, then upper "
               "right and left.",
               expandTextureGather),
    textureRow("textureGatherCompare",
               "(t: texture_depth_2d, s: sampler_comparison, coords: vec2f, depth_ref: f32) -> "
               "vec4f",
               "For each of the four depths around coords, 1 if depth_ref passes the sampler's "
               "test, and else 0.",
               expandTextureGather),
    textureRow("textureLoad",
               "(t: texture_2d<T>, coords: vec2i, level: i32) -> vec4<T>; "
               "(t: texture_2d_array<T>, coords: vec2i, array_index: i32, level: i32) -> vec4<T>; "
               "(t: texture_3d<T>, coords: vec3i, level: i32) -> vec4<T>",
               "One texel, unfiltered, counting from the top left. Outside the texture, GPUs "
               "differ.",
               expandTextureLoad),
    textureRow("textureNumLayers", "(t: texture_2d_array<T>) -> u32",
               "How many layers, or cubes, an array texture has.",
               [](Expansion& e) { e.result = {layerCount(e)}; }),
    textureRow("textureNumLevels", "(t: texture_2d<T>) -> u32",
               "How many mipmap levels a texture has.", expandLevelCount),
    textureRow("textureNumSamples", "(t: texture_multisampled_2d<T>) -> u32",
               "How many samples each texel has.",
               [](Expansion& e) { e.result = {wholeZero(e).like(kSamplesPerTexel)}; }),
    textureRow("textureSample",
               "(t: texture_2d<f32>, s: sampler, coords: vec2f) -> vec4f; "
               "(t: texture_2d<f32>, s: sampler, coords: vec2f, offset: vec2i) -> vec4f; "
               "(t: texture_2d_array<f32>, s: sampler, coords: vec2f, array_index: i32) -> vec4f; "
               "(t: texture_cube<f32>, s: sampler, coords: vec3f) -> vec4f",
               "A texture's filtered colour at coords, which run from (0, 0) at its top left to "
               "(1, 1).",
               expandTextureSample, kPicksLevel),
    textureRow("textureSampleBaseClampToEdge",
               "(t: texture_external, s: sampler, coords: vec2f) -> vec4f; "
               "(t: texture_2d<f32>, s: sampler, coords: vec2f) -> vec4f",
               "textureSample of the first level, kept half a texel inside its edges.",
               expandClampedSample),
    textureRow(
        "textureSampleBias", "(t: texture_2d<f32>, s: sampler, coords: vec2f, bias: f32) -> vec4f",
        "textureSample, with bias added to its mipmap level.", expandTextureSample, kPicksLevel),
    textureRow("textureSampleCompare",
               "(t: texture_depth_2d, s: sampler_comparison, coords: vec2f, depth_ref: f32) -> f32",
               "The share of the depths around coords for which depth_ref passes the sampler's "
               "test.",
               expandComparedSample, kPicksLevel),
    textureRow("textureSampleCompareLevel",
               "(t: texture_depth_2d, s: sampler_comparison, coords: vec2f, depth_ref: f32) -> f32",
               "textureSampleCompare of the first level, which any stage and branch may call.",
               expandComparedSample),
    textureRow("textureSampleGrad",
               "(t: texture_2d<f32>, s: sampler, coords: vec2f, ddx: vec2f, ddy: vec2f) -> vec4f",
               "textureSample, with the mipmap level chosen from your own derivatives.",
               expandTextureSample),
    textureRow("textureSampleLevel",
               "(t: texture_2d<f32>, s: sampler, coords: vec2f, level: f32) -> vec4f",
               "textureSample, at a mipmap level of your choice.", expandTextureSample),
};

}  // namespace

std::span<const Builtin> textureRows() { return kTextureRows; }

}  // namespace fragscope::wgsl
