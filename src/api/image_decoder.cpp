#include "api/image_decoder.h"

#include <utility>

#include "api/picture.h"
#include "files/image_file.h"
#include "formats/file_kind.h"

namespace fragscope::api {

struct DecodeImage {
    Bytes file;
};

namespace {

/// None if the file is in a format that only a browser reads.
std::optional<ImageFile> decodeFile(const ImageDecoder& /*decoder*/, const DecodeImage& request) {
    const std::vector<std::uint8_t>& bytes = request.file.data;
    const std::string_view file(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (imageFormatOf(file) == ImageFormat::Other) return std::nullopt;
    DecodedImage decoded = decodeImage(file);
    if (!decoded.refusal.empty()) return ImageFile{.refusal = std::move(decoded.refusal)};
    return ImageFile{.picture = pictureOf(std::move(decoded.image))};
}

}  // namespace

Routes<ImageDecoder> ImageDecoder::routes() {
    static constexpr std::array kRoutes{route<decodeFile>("decode")};
    return kRoutes;
}

void ImageDecoder::handle(const std::string& name, const Exchange& exchange) {
    dispatch(routes(), *this, name, exchange);
}

}  // namespace fragscope::api
