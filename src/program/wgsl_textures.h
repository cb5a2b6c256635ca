#pragma once

// WGSL's textures, as a Program has them. Each is one of GLSL ES's samplers, of plain floats or
// integers: a 1D texture is an image's first row, a depth is its red channel, and an array of cubes
// has six layers for each.
//
// A call of a texture function has the texture and the coordinates as its first operands, and the
// others by the names that the specification gives them. Its sampler is no operand, but has picked
// the element of the texture: see `Program::samplers`.

#include <span>
#include <string>
#include <string_view>

#include "program/builtins.h"

namespace fragscope::wgsl {

enum TextureTrait : std::uint8_t {
    kDepthTexture = 1,
    kArrayTexture = 2,
    kCubeTexture = 4,
    kMultisampledTexture = 8,
    kStorageTexture = 16,
    kExternalTexture = 32,
    kPlainSampler = 64,
    kComparisonSampler = 128,
};

struct TextureType {
    std::string_view name;
    std::uint8_t coordinates = 0;
    std::uint8_t traits = 0;

    [[nodiscard]] bool is(unsigned anyOf) const { return (traits & anyOf) != 0; }
    [[nodiscard]] bool isSampler() const { return is(kPlainSampler | kComparisonSampler); }
    [[nodiscard]] bool hasLevels() const {
        return !is(kMultisampledTexture | kStorageTexture | kExternalTexture);
    }
    /// Whether its name is followed by that of a number, as in `texture_2d<f32>`.
    [[nodiscard]] bool namesTexel() const {
        return !isSampler() && !is(kDepthTexture | kStorageTexture | kExternalTexture);
    }
    /// How many sizes it has. Those of a cube are of one face.
    [[nodiscard]] int dimensions() const { return is(kCubeTexture) ? 2 : coordinates; }
    [[nodiscard]] SamplerShape shape() const;
};

/// With the two samplers, sorted by name. `SamplerKind::wgslType` counts them from 1.
[[nodiscard]] std::span<const TextureType> textureTypes();
[[nodiscard]] const TextureType& textureTypeOf(SamplerKind kind);
/// Those of storage textures. `SamplerKind::wgslFormat` counts them from 0.
[[nodiscard]] std::span<const std::string_view> storageFormats();
/// How many channels a texel has. The others read as in (0, 0, 0, 1).
[[nodiscard]] int channelCountOf(SamplerKind kind);
/// `texture_2d<f32>`, `sampler`.
[[nodiscard]] std::string nameOfHandle(SamplerKind kind);

/// WebGPU has no other count. An image gives all four the same colour.
inline constexpr int kSamplesPerTexel = 4;

/// A sampler's value is its place in `Program::samplers`. That of a `sampler_comparison` also says
/// for which references a depth counts as 1, and is an operand of its calls.
enum SamplerBit : std::int32_t {
    kSamplerPlace = 0xFF,
    kPassesLess = 0x100,
    kPassesEqual = 0x200,
    kPassesGreater = 0x400,
    kComparesNearest = 0x800,
};

/// The part of `builtinRows` that takes textures, sorted by name.
[[nodiscard]] std::span<const Builtin> textureRows();
/// The `writeEs300` of those rows.
[[nodiscard]] std::string writeTextureCall(const Expr& call, std::string& name);

}  // namespace fragscope::wgsl
