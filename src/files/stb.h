#pragma once

// All that is used of stb's image reader and writer.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "draw/texture.h"

namespace fragscope {

struct StoredPixels {
    struct Free {
        void operator()(std::uint8_t* rgba) const;
    };

    int width = 0;
    int height = 0;
    /// Straight alpha, in the order of the file. Null after a failure.
    std::unique_ptr<std::uint8_t, Free> rgba;
    std::string failure;  // In stb's words: "bad huffman code".
};

[[nodiscard]] StoredPixels decodePixels(std::string_view pngOrJpeg);
/// Of a stream in zlib's format. Returns whether it has just the length of `inflated`.
[[nodiscard]] bool inflateInto(std::string_view stream, std::string& inflated);
[[nodiscard]] std::string encodePng(const Image& image);

}  // namespace fragscope
