#pragma once

#include "api/service.h"

namespace fragscope::api {

/// Reads image files. It is a module of its own: most shaders have no image file, and every reader
/// would have to download it with the figure.
class ImageDecoder final : public Service {
public:
    [[nodiscard]] static Routes<ImageDecoder> routes();

private:
    void handle(const std::string& name, const Exchange& exchange) override;
};

}  // namespace fragscope::api
