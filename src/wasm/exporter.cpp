// fragscope-export.wasm

#include "api/exporter.h"
#include "wasm/port.h"

namespace fragscope {

std::unique_ptr<api::Service> makeService() { return std::make_unique<api::Exporter>(); }

}  // namespace fragscope
