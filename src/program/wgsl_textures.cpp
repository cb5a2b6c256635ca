#include "program/wgsl_textures.h"

#include <array>

#include "program/wgsl_names.h"

namespace fragscope::wgsl {
namespace {

constexpr TextureType kTextureTypes[] = {
    {"sampler", 0, kPlainSampler},
    {"sampler_comparison", 0, kComparisonSampler},
    {"texture_1d", 1},
    {"texture_2d", 2},
    {"texture_2d_array", 2, kArrayTexture},
    {"texture_3d", 3},
    {"texture_cube", 3, kCubeTexture},
    {"texture_cube_array", 3, kCubeTexture | kArrayTexture},
    {"texture_depth_2d", 2, kDepthTexture},
    {"texture_depth_2d_array", 2, kDepthTexture | kArrayTexture},
    {"texture_depth_cube", 3, kDepthTexture | kCubeTexture},
    {"texture_depth_cube_array", 3, kDepthTexture | kCubeTexture | kArrayTexture},
    {"texture_depth_multisampled_2d", 2, kDepthTexture | kMultisampledTexture},
    {"texture_external", 2, kExternalTexture},
    {"texture_multisampled_2d", 2, kMultisampledTexture},
    {"texture_storage_1d", 1, kStorageTexture},
    {"texture_storage_2d", 2, kStorageTexture},
    {"texture_storage_2d_array", 2, kStorageTexture | kArrayTexture},
    {"texture_storage_3d", 3, kStorageTexture},
};

constexpr std::string_view kStorageFormats[] = {
    "rgba8unorm", "rgba8snorm",  "rgba8uint",    "rgba8sint",     "rgba16unorm", "rgba16snorm",
    "rgba16uint", "rgba16sint",  "rgba16float",  "rgba32uint",    "rgba32sint",  "rgba32float",
    "bgra8unorm", "rgb10a2uint", "rgb10a2unorm", "rg8unorm",      "rg8snorm",    "rg8uint",
    "rg8sint",    "rg16unorm",   "rg16snorm",    "rg16uint",      "rg16sint",    "rg16float",
    "rg32uint",   "rg32sint",    "rg32float",    "r8unorm",       "r8snorm",     "r8uint",
    "r8sint",     "r16unorm",    "r16snorm",     "r16uint",       "r16sint",     "r16float",
    "r32uint",    "r32sint",     "r32float",     "rg11b10ufloat",
};

}  // namespace

SamplerShape TextureType::shape() const {
    if (is(kArrayTexture)) return SamplerShape::Layered;
    if (is(kCubeTexture)) return SamplerShape::Cube;
    return coordinates == 3 ? SamplerShape::Volume : SamplerShape::Flat;
}

std::span<const TextureType> textureTypes() { return kTextureTypes; }

[[gnu::noinline]] const TextureType& textureTypeOf(SamplerKind kind) {
    return kTextureTypes[kind.wgslType - 1];
}

std::span<const std::string_view> storageFormats() { return kStorageFormats; }

int channelCountOf(SamplerKind kind) {
    const TextureType& type = textureTypeOf(kind);
    if (!type.is(kStorageTexture)) return type.is(kDepthTexture) ? 1 : 4;
    const std::string_view format = kStorageFormats[kind.wgslFormat];
    if (format == "rg11b10ufloat") return 3;
    return format.starts_with("rgb") || format[0] == 'b' ? 4 : format[1] == 'g' ? 2 : 1;
}

std::string nameOfHandle(SamplerKind kind) {
    const TextureType& type = textureTypeOf(kind);
    std::string name(type.name);
    if (type.is(kStorageTexture))
        return name + "<" + std::string(kStorageFormats[kind.wgslFormat]) + ", read>";
    return type.namesTexel() ? name + "<" + nameOf(Type::of(kind.texel)) + ">" : name;
}

}  // namespace fragscope::wgsl
