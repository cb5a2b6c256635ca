#pragma once

#include <optional>
#include <string>

#include "api/message.h"
#include "draw/texture.h"

namespace fragscope {
struct Bundle;
}

namespace fragscope::api {

/// An image as scripts have it: RGBA with straight alpha, top row first.
struct Picture {
    int width = 0;
    int height = 0;
    Bytes rgba;
};

/// What came of an image file: its picture, or else why it has none, worded to follow its name.
struct ImageFile {
    std::optional<Picture> picture;
    std::optional<std::string> refusal;
};

[[nodiscard]] Picture pictureOf(Image image);
/// Replaces what a Bundle has under this name, and with neither a picture nor a refusal, drops it.
/// It fails, and changes nothing, unless the bytes fill a size that a texture may have.
[[nodiscard]] std::optional<Failure> storeImage(const std::string& name, ImageFile file,
                                                Bundle& bundle);

}  // namespace fragscope::api
