#pragma once

#include "api/service.h"

namespace fragscope::api {

/// Writes a shader as code for another host. It is a module of its own: few readers export, and
/// every reader would have to download it with the figure.
class Exporter final : public Service {
public:
    [[nodiscard]] static Routes<Exporter> routes();

private:
    void handle(const std::string& name, const Exchange& exchange) override;
};

}  // namespace fragscope::api
