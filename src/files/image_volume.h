#pragma once

#include <string_view>

#include "files/image_file.h"

namespace fragscope {

/// One of Shadertoy's `.bin` volumes, as a column of its slices with the first at the top.
[[nodiscard]] DecodedImage decodeVolume(std::string_view file);

}  // namespace fragscope
