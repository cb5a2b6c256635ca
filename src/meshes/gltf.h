#pragma once

#include "meshes/read_mesh.h"
#include "meshes/reading.h"

namespace fragscope {

/// The file's scene as one mesh, with its nodes' transforms applied. Attributes have the names that
/// three.js gives them.
[[nodiscard]] MeshRefusal readGltf(const std::string& name, std::string_view bytes,
                                   const ReadCompanion& readCompanion, MeshReading& reading);

}  // namespace fragscope
