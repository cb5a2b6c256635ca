#pragma once

#include "api/service.h"

namespace fragscope::api {

/// Reads mesh files. Like the ImageDecoder, it is a module that few pages have to download.
class MeshDecoder final : public Service {
public:
    [[nodiscard]] static Routes<MeshDecoder> routes();

private:
    void handle(const std::string& name, const Exchange& exchange) override;
};

}  // namespace fragscope::api
