#pragma once

#include <memory>

#include "api/service.h"

namespace fragscope {

/// Each WebAssembly module is port.cpp and one file that defines this.
[[nodiscard]] std::unique_ptr<api::Service> makeService();

}  // namespace fragscope
