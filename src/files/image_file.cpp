#include "files/image_file.h"

#include <cstring>

#include "files/disk.h"
#include "files/image_layout.h"
#include "files/image_volume.h"
#include "files/stb.h"
#include "program/source.h"

namespace fragscope {
namespace {

/// More than the largest image takes with 16 bits a channel and no compression.
constexpr std::size_t kMaxImageFileBytes = std::size_t{520} << 20U;
constexpr std::size_t kTexelBytes = 4;

Image upright(const StoredPixels& stored, int orientation) {
    const bool rowsAreColumns = orientation >= 5;
    const int turn = (orientation - 1) % 4;
    const bool startsAtRight = turn == 1 || turn == 2;
    const bool startsAtBottom = turn >= 2;

    Image image{stored.width, stored.height};
    if (rowsAreColumns) std::swap(image.width, image.height);
    image.rgba.resize(kTexelBytes * image.width * image.height);
    std::uint8_t* out = image.rgba.data();
    for (int y = 0; y < image.height; ++y) {
        const std::size_t v = startsAtBottom ? y : image.height - 1 - y;
        for (int x = 0; x < image.width; ++x, out += kTexelBytes) {
            const std::size_t u = startsAtRight ? image.width - 1 - x : x;
            const std::size_t texel = rowsAreColumns ? u * stored.width + v : v * stored.width + u;
            std::memcpy(out, stored.rgba.get() + texel * kTexelBytes, kTexelBytes);
        }
    }
    return image;
}

}  // namespace

DecodedImage decodeImage(std::string_view file) {
    if (imageFormatOf(file) == ImageFormat::Volume) return decodeVolume(file);
    ImageLayout layout = readImageLayout(file);
    if (!layout.refusal.empty()) return {.refusal = std::move(layout.refusal)};
    const StoredPixels stored = decodePixels(layout.essentials);
    if (stored.rgba) return {upright(stored, layout.orientation)};
    return {.refusal = "is damaged or cut short (" + stored.failure + ")"};
}

LoadedImage loadImage(const std::string& path) {
    const FileContents file = readFile(path, kMaxImageFileBytes);
    if (!file.failure.empty()) return {nullptr, file.failure};
    return loadImage(path, file.bytes);
}

LoadedImage loadImage(const std::string& name, std::string_view file) {
    DecodedImage decoded = decodeImage(file);
    if (decoded.refusal.empty()) return {makeMipmaps(std::move(decoded.image))};
    return {nullptr, "`" + printable(name) + "` " + decoded.refusal, decoded.refusal};
}

std::string savePng(const std::string& path, const Image& image) {
    const std::string png = encodePng(image);
    return writeFile(path, std::as_bytes(std::span(png)));
}

}  // namespace fragscope
