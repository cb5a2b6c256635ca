#include "files/stb.h"

#include <algorithm>
#include <cstring>

namespace fragscope {
namespace {

// stb takes its memory from `new`, so that running out is handled as it is everywhere else. The
// memory starts as zeros, so that a faulty file reads the same on every machine.
void* stbAllocate(std::size_t size) { return new std::uint8_t[size](); }

void stbFree(void* block) { delete[] static_cast<std::uint8_t*>(block); }

void* stbResize(void* block, std::size_t size, std::size_t newSize) {
    void* resized = stbAllocate(newSize);
    if (block) std::memcpy(resized, block, std::min(size, newSize));
    stbFree(block);
    return resized;
}

}  // namespace
}  // namespace fragscope

#define STBI_MALLOC fragscope::stbAllocate
#define STBI_REALLOC_SIZED fragscope::stbResize
#define STBI_FREE fragscope::stbFree
#define STBIW_MALLOC fragscope::stbAllocate
#define STBIW_REALLOC_SIZED fragscope::stbResize
#define STBIW_FREE fragscope::stbFree
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_WRITE_NO_STDIO
#include <stb_image.h>
#include <stb_image_write.h>

namespace fragscope {

void StoredPixels::Free::operator()(std::uint8_t* rgba) const { stbFree(rgba); }

StoredPixels decodePixels(std::string_view pngOrJpeg) {
    StoredPixels pixels;
    int channels = 0;
    // stb never clears its reason for a failure, so a harmless one displaces the last file's.
    const stbi_uc nothing = 0;
    stbi_info_from_memory(&nothing, 1, nullptr, nullptr, nullptr);
    const char* const harmless = stbi_failure_reason();
    pixels.rgba.reset(stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(pngOrJpeg.data()),
                                            static_cast<int>(pngOrJpeg.size()), &pixels.width,
                                            &pixels.height, &channels, STBI_rgb_alpha));
    // At some faults in a JPEG, stb notes the reason and returns what it has so far. The only
    // reason that a sound JPEG leaves is from stb's having tried it as a PNG first.
    const std::string_view reason = stbi_failure_reason() == harmless ? "" : stbi_failure_reason();
    if (pixels.rgba && (reason.empty() || reason == "bad png sig")) return pixels;
    return {.failure = std::string(reason)};
}

bool inflateInto(std::string_view stream, std::string& inflated) {
    const auto length = static_cast<int>(inflated.size());
    return stbi_zlib_decode_buffer(inflated.data(), length, stream.data(),
                                   static_cast<int>(stream.size())) == length;
}

std::string encodePng(const Image& image) {
    // A PNG starts with its top row.
    const int rowBytes = image.width * STBI_rgb_alpha;
    const std::uint8_t* top = image.rgba.data() + std::ptrdiff_t{image.height - 1} * rowBytes;
    std::string file;
    const auto append = [](void* context, void* bytes, int size) {
        static_cast<std::string*>(context)->append(static_cast<const char*>(bytes), size);
    };
    stbi_write_png_to_func(append, &file, image.width, image.height, STBI_rgb_alpha, top,
                           -rowBytes);
    return file;
}

}  // namespace fragscope
