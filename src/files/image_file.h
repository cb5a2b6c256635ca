#pragma once

#include <memory>
#include <string>

#include "draw/texture.h"

namespace fragscope {

struct LoadedImage {
    std::shared_ptr<const Mipmaps> levels;
    std::string failure;  // Why there are none.
};

/// A PNG or a JPEG.
[[nodiscard]] LoadedImage loadImage(const std::string& path);
/// Returns the failure, if any.
[[nodiscard]] std::string savePng(const std::string& path, const Image& image);

}  // namespace fragscope
