#pragma once

// How each format keeps its texels, and the halvings of images that are not ordinary.

#include "draw/texture.h"

namespace fragscope {
inline namespace deferred {

[[nodiscard]] std::size_t bytesPerTexel(TexelFormat format);

/// Of any image, drawn or not. The place must be inside it. Depth reads as (depth, 0, 0, 1).
[[nodiscard]] Texel texelOf(const TextureImage& image, int level, int x, int y, int layer);

[[nodiscard]] Texel texelFromBytes(TexelFormat format, const std::uint8_t* bytes);

/// Gives the image a next level of this size, full of zeros.
TextureLevel& addLevel(TextureImage& image, int width, int height, int depth);
/// Stores the nearest value that the format has.
void storeTexel(TexelFormat format, const Texel& texel, std::size_t index, TextureLevel& level);

/// The same texels as a drawn image has, in its levels' own bytes.
[[nodiscard]] TextureImage storedCopyOf(const TextureImage& drawn);

/// Adds the levels below the first. Each texel is a linear read of the level above at its centre,
/// as in `glGenerateMipmap`. Only a volume's depth is halved.
void addHalvings(TextureImage& image);

}  // namespace deferred
}  // namespace fragscope
