#pragma once

// The one reader of mesh files. Pages and the site builder run it as fragscope-mesh.wasm.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "draw/mesh_store.h"

namespace fragscope {

/// The bytes of a file that a glTF file names, or none if it is missing. The name is in the manner
/// of `Sources`, and is never outside the glTF file's folder.
using ReadCompanion = std::function<std::optional<std::string>(const std::string& name)>;

/// An OBJ file or a glTF 2.0 file, by the ending of its name. It takes any bytes at all.
[[nodiscard]] MeshFile readMesh(const std::string& name, std::string_view bytes,
                                const ReadCompanion& readCompanion);

}  // namespace fragscope
