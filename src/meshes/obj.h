#pragma once

#include "meshes/reading.h"

namespace fragscope {

/// All the file's objects and groups, as one mesh. Its `v` lines are its first vertices, in order.
[[nodiscard]] MeshRefusal readObj(std::string_view text, MeshReading& reading);

}  // namespace fragscope
