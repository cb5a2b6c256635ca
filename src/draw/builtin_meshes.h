#pragma once

// The meshes that have a name and no file.

#include "draw/mesh.h"

namespace fragscope {
inline namespace deferred {

/// Null unless `name` is one of kBuiltinMeshes. It is always the same object. All but the quad
/// have `position`, `normal`, `uv`, a white `color`, and a `tangent` that runs along u.
[[nodiscard]] std::shared_ptr<const Mesh> builtinMesh(std::string_view name);

}  // namespace deferred
}  // namespace fragscope
