// fragscope-image.wasm

#include "api/image_decoder.h"
#include "wasm/port.h"

namespace fragscope {

std::unique_ptr<api::Service> makeService() { return std::make_unique<api::ImageDecoder>(); }

}  // namespace fragscope
