#pragma once

// Texture reads, as OpenGL ES 3.0 defines them. A null texture is an unbound sampler.

#include <array>

#include "draw/texture.h"
#include "eval/trace.h"

namespace fragscope::eval {

using Texel = std::array<float, 4>;

[[nodiscard]] std::array<int, 2> levelSize(const Texture* texture, int level);
/// Zeros outside the image, as in WebGL.
[[nodiscard]] Texel fetchTexel(const Texture* texture, int x, int y, int level);
[[nodiscard]] Texel sampleTexture(const Texture* texture, float u, float v, float level,
                                  std::array<int, 2> offset);

/// The texels that a read blends, as `Trace::Read` has them.
struct Footprint {
    float level = 0;
    std::uint32_t count = 0;
    std::array<WeightedTexel, 8> texels{};
};

[[nodiscard]] Footprint footprintOfFetch(const Texture* texture, int x, int y, int level);
[[nodiscard]] Footprint footprintOfSample(const Texture* texture, float u, float v, float level,
                                          std::array<int, 2> offset);

}  // namespace fragscope::eval
