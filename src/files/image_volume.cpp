#include "files/image_volume.h"

#include <algorithm>

#include "program/limits.h"

namespace fragscope {

// The header is a signature, the width, the height and the depth, in four little-endian bytes each;
// a byte for the number of channels and one for their layout; and two for their type.
DecodedImage decodeVolume(std::string_view file) {
    constexpr std::size_t kHeaderBytes = 20;
    if (file.size() < kHeaderBytes) return {.refusal = "is cut short"};
    const auto field = [&](std::size_t start, std::size_t length) {
        std::uint64_t number = 0;
        while (length-- > 0)
            number = number << 8U | static_cast<std::uint8_t>(file[start + length]);
        return number;
    };
    const std::uint64_t side = field(4, 4);
    const std::uint64_t depth = field(12, 4);
    const std::uint64_t channels = field(16, 1);
    if (field(8, 4) != side || side * depth == 0 || channels < 1 || channels > 4 ||
        field(17, 3) != 0)
        return {.refusal = "is a volume, but not one of square slices with 1 to 4 bytes a texel"};
    if (side * depth > kMaxFrameSide) {
        return {.refusal = "is too large: the limit on a volume's width times its depth is " +
                           std::to_string(kMaxFrameSide)};
    }
    if (file.size() < kHeaderBytes + side * side * depth * channels)
        return {.refusal = "is cut short"};

    Image image = blankImage(static_cast<int>(side), static_cast<int>(side * depth));
    const char* from = file.data() + kHeaderBytes;
    for (std::uint64_t slice = depth; slice-- > 0;) {
        for (std::uint64_t texel = 0; texel < side * side; ++texel, from += channels) {
            std::uint8_t* to = &image.rgba[4 * (slice * side * side + texel)];
            to[3] = 255;
            std::copy_n(from, channels, to);
        }
    }
    return {std::move(image)};
}

}  // namespace fragscope
