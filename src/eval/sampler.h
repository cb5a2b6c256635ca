#pragma once

// Texture reads, as OpenGL ES 3.0 defines them. A null texture is an unbound sampler.

#include <array>
#include <vector>

#include "draw/texture.h"
#include "eval/trace.h"
#include "ops/kernels.h"
#include "program/scalar.h"

namespace fragscope::eval {

struct Lookup {
    /// From 0 to 1 across the image, then a volume's third coordinate or an array's layer. For a
    /// cube map, a direction.
    std::array<float, 3> at{};
    float level = 0;
    float reference = 0;  // What depths are compared with.
    std::array<int, 3> offset{};
    Gather gather = Gather::None;
};

/// The texels that a read blends, as `Trace::Read` has them.
struct Footprint {
    float level = 0;
    std::vector<WeightedTexel> texels{};
};

/// The width, the height and the depth.
[[nodiscard]] std::array<int, 3> levelSize(const Texture* texture, int level);

/// The levels that `KernelSet::sample` may read. None if it cannot read this texture.
[[nodiscard]] std::vector<ImageRead::Level> kernelLevelsOf(const Texture& texture);
[[nodiscard]] ImageRead imageReadOf(const Texture& texture,
                                    std::span<const ImageRead::Level> levels, const Lookup& lookup);

// Each of these also fills in `footprint`, unless that is null.

/// Zeros outside the image, as in WebGL.
[[nodiscard]] Texel fetchTexel(const Texture* texture, std::array<int, 3> at, int level,
                               Footprint* footprint);
[[nodiscard]] Texel sampleTexture(const Texture* texture, const Lookup& lookup,
                                  Footprint* footprint);

/// How u and v change with a step of one pixel to the right, and with one up.
using PlaceChanges = std::array<std::array<float, 2>, 2>;

/// The mean of several reads along the pixel's longer side, at the level that suits its shorter
/// one. No specification fixes how many, or where. The level in `lookup` is of the longer side.
[[nodiscard, gnu::abi_tag("deferred")]] Texel sampleAnisotropically(const Texture& texture,
                                                                    Lookup lookup,
                                                                    const PlaceChanges& changes,
                                                                    Footprint* footprint);

}  // namespace fragscope::eval
