#include "api/picture.h"

#include <algorithm>
#include <utility>

#include "figure/compilation.h"
#include "program/limits.h"

namespace fragscope::api {
namespace {

constexpr int kBytesPerTexel = 4;

/// In place, since the largest image takes 256 MB.
void reverseRows(std::vector<std::uint8_t>& rgba, std::ptrdiff_t width) {
    const std::ptrdiff_t row = kBytesPerTexel * width;
    for (auto top = rgba.begin(), bottom = rgba.end(); bottom - top > row; top += row) {
        bottom -= row;
        std::swap_ranges(top, top + row, bottom);
    }
}

std::optional<std::string> faultOf(const Picture& picture) {
    const auto& [width, height, rgba] = picture;
    const std::string size = std::to_string(width) + " by " + std::to_string(height);
    if (std::min(width, height) < 1 || std::max(width, height) > kMaxFrameSide) {
        return "cannot be " + size;
    }
    if (std::ssize(rgba.data) == kBytesPerTexel * width * height) return std::nullopt;
    return "is " + size + ", and so cannot have " + std::to_string(rgba.data.size()) + " bytes";
}

}  // namespace

Picture pictureOf(Image image) {
    reverseRows(image.rgba, image.width);
    return {image.width, image.height, {std::move(image.rgba)}};
}

std::optional<Failure> storeImage(const std::string& name, ImageFile file, Bundle& bundle) {
    if (file.picture) {
        if (const auto fault = faultOf(*file.picture)) {
            return Failure{FailureKind::Malformed, "the image `" + name + "` " + *fault};
        }
    }
    bundle.images.erase(name);
    bundle.refusedImages.erase(name);
    if (file.picture) {
        auto& [width, height, rgba] = *file.picture;
        reverseRows(rgba.data, width);
        bundle.images[name] = makeMipmaps({width, height, std::move(rgba.data)});
    } else if (file.refusal) {
        bundle.refusedImages[name] = std::move(*file.refusal);
    }
    return std::nullopt;
}

}  // namespace fragscope::api
