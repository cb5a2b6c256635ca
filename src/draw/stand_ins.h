#pragma once

// Images that stand in for Shadertoy's media, which are not ours to ship. Each has the size, the
// channels and the rough character of one of those, and nothing else of it. Each function makes
// the image of that name in draw/builtin_images.cpp.

#include <string_view>

#include "draw/texture.h"

namespace fragscope {
inline namespace deferred {

/// Noise of each kind, Bayer's matrix and the sound: numbers, and not pictures.
[[nodiscard]] Image numbersStandIn(std::string_view name);
/// They tile.
[[nodiscard]] Image surfaceStandIn(std::string_view name);
/// The font, the street, the sprites and the videos.
[[nodiscard]] Image pictureStandIn(std::string_view name);
/// Six faces in a row.
[[nodiscard]] Image skyStandIn(std::string_view name);

}  // namespace deferred
}  // namespace fragscope
