#pragma once

// What stb leaves to its caller: the size before any memory is spent, the EXIF orientation, and
// whether the file is whole.

#include <string>
#include <string_view>

#include "formats/file_kind.h"

namespace fragscope {

struct ImageLayout {
    /// Why the file cannot be used, worded to follow its name: "is cut short".
    std::string refusal;
    /// As EXIF numbers them, from 1 for upright to 8.
    int orientation = 1;
    /// The file for stb to decode, without the parts that have no bearing on its texels.
    std::string essentials;
};

[[nodiscard]] ImageLayout readImageLayout(std::string_view file);

}  // namespace fragscope
