#pragma once

// The one reader of image files. Pages and the site builder run it as fragscope-image.wasm.

#include <memory>
#include <string>
#include <string_view>

#include "draw/texture.h"

namespace fragscope {

struct DecodedImage {
    Image image;
    /// Why there is none, worded to follow the file's name: "is not a PNG or JPEG image".
    std::string refusal;
};

/// A PNG or a JPEG, turned as its EXIF orientation says. Texels are the numbers in the file: gamma
/// and colour profiles are ignored, and of 16 bits the high 8 are kept. It also reads
/// Shadertoy's volumes.
[[nodiscard]] DecodedImage decodeImage(std::string_view file);

struct LoadedImage {
    std::shared_ptr<const TextureImage> image;
    std::string failure;  // Why there is none.
    std::string refusal;  // The decoder's part of that, if the file could be read.
};

[[nodiscard]] LoadedImage loadImage(const std::string& path);
/// The same for a file that is already in memory.
[[nodiscard]] LoadedImage loadImage(const std::string& name, std::string_view file);
/// Returns the failure, if any.
[[nodiscard]] std::string savePng(const std::string& path, const Image& image);

}  // namespace fragscope
