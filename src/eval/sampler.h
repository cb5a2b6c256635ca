#pragma once

// Texture reads, as OpenGL ES 3.0 defines them. A null texture is an unbound sampler.

#include <array>

#include "draw/texture.h"

namespace fragscope::eval {

using Texel = std::array<float, 4>;

[[nodiscard]] std::array<int, 2> levelSize(const Texture* texture, int level);
/// Zeros outside the image, as in WebGL.
[[nodiscard]] Texel fetchTexel(const Texture* texture, int x, int y, int level);
[[nodiscard]] Texel sampleTexture(const Texture* texture, float u, float v, float level,
                                  std::array<int, 2> offset);

}  // namespace fragscope::eval
