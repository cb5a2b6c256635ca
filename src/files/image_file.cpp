#include "files/image_file.h"

#include <algorithm>

#include "files/disk.h"
#include "glsl/limits.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_WRITE_NO_STDIO
#include <stb_image.h>
#include <stb_image_write.h>

namespace fragscope {
namespace {

constexpr std::size_t kMaxImageFileBytes = std::size_t{1} << 29U;
constexpr int kChannels = 4;

}  // namespace

LoadedImage loadImage(const std::string& path) {
    const FileContents file = readFile(path, kMaxImageFileBytes);
    if (!file.failure.empty()) return {nullptr, file.failure};
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.bytes.data());
    const auto size = static_cast<int>(file.bytes.size());

    Image image;
    int channels = 0;
    stbi_info_from_memory(bytes, size, &image.width, &image.height, &channels);
    if (std::max(image.width, image.height) > kMaxFrameSide) {
        return {nullptr, "`" + path + "` is too large: the limit is " +
                             std::to_string(kMaxFrameSide) + " pixels on a side"};
    }
    stbi_set_flip_vertically_on_load_thread(1);
    stbi_uc* pixels =
        stbi_load_from_memory(bytes, size, &image.width, &image.height, &channels, kChannels);
    if (!pixels) return {nullptr, "`" + path + "` is not a PNG or JPEG image, or is damaged"};
    image.rgba.assign(pixels, pixels + std::ptrdiff_t{image.width} * image.height * kChannels);
    stbi_image_free(pixels);
    return {makeMipmaps(std::move(image)), {}};
}

std::string savePng(const std::string& path, const Image& image) {
    // A PNG starts with its top row.
    const int rowBytes = image.width * kChannels;
    const std::uint8_t* top = image.rgba.data() + std::ptrdiff_t{image.height - 1} * rowBytes;
    int size = 0;
    unsigned char* png =
        stbi_write_png_to_mem(top, -rowBytes, image.width, image.height, kChannels, &size);
    if (!png) return "there is too little memory to encode `" + path + "`";
    std::string failure =
        writeFile(path, std::as_bytes(std::span(png, static_cast<std::size_t>(size))));
    STBIW_FREE(png);
    return failure;
}

}  // namespace fragscope
