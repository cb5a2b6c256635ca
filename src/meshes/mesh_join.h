#pragma once

// Several meshes as one.

#include "meshes/reading.h"

namespace fragscope {

/// Moves its positions, normals and tangents. In a mirror, its front faces stay its front faces.
void transformMesh(const glm::dmat4& matrix, Mesh& mesh);

/// Adds `part` to the mesh that is being read. Where only one of them has an attribute, the other
/// gets white for `color`, and otherwise (0, 0, 0, 1).
[[nodiscard]] MeshRefusal joinMesh(const Mesh& part, MeshReading& reading);

/// For all of a mesh's attributes together.
[[nodiscard]] MeshRefusal refusalOfAttributes(std::size_t count, std::uint64_t numbers);

}  // namespace fragscope
