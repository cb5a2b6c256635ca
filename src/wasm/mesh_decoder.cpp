// fragscope-mesh.wasm

#include "api/mesh_decoder.h"
#include "wasm/port.h"

namespace fragscope {

std::unique_ptr<api::Service> makeService() { return std::make_unique<api::MeshDecoder>(); }

}  // namespace fragscope
