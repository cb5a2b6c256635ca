#pragma once

#include "meshes/reading.h"

namespace fragscope {

/// Gives the statements that make geometry, each on its own line. tinyobjloader reads whatever it
/// cannot parse as zero, and loses lines and points at a change of group, so it is given only
/// these.
[[nodiscard]] MeshRefusal keepGeometry(std::string_view text, std::string& kept,
                                       MeshReading& reading);

}  // namespace fragscope
