// The image decoder, as a WebAssembly module of its own: most shaders have no image file, and every
// reader would have to download it with the figure. web/element/image_decoder.ts is the other side.

#include <emscripten.h>

#include "files/image_file.h"
#include "files/image_layout.h"

namespace fragscope {

/// An instance serves one file, and is then dropped.
struct Decoding {
    std::string file;
    DecodedImage decoded;
};

extern "C" {

EMSCRIPTEN_KEEPALIVE Decoding* startDecoding(std::size_t length) {
    return new Decoding{std::string(length, '\0')};
}

/// Where to write the file.
EMSCRIPTEN_KEEPALIVE char* fileOf(Decoding* job) { return job->file.data(); }

EMSCRIPTEN_KEEPALIVE bool knowsFormat(const Decoding* job) {
    return imageFormatOf(job->file) != ImageFormat::Other;
}

/// Returns the refusal, which is empty if there are texels.
EMSCRIPTEN_KEEPALIVE const char* decode(Decoding* job) {
    job->decoded = decodeImage(job->file);
    return job->decoded.refusal.c_str();
}

EMSCRIPTEN_KEEPALIVE int widthOf(const Decoding* job) { return job->decoded.image.width; }
EMSCRIPTEN_KEEPALIVE int heightOf(const Decoding* job) { return job->decoded.image.height; }
EMSCRIPTEN_KEEPALIVE const std::uint8_t* texelsOf(const Decoding* job) {
    return job->decoded.image.rgba.data();
}

}  // extern "C"

}  // namespace fragscope
