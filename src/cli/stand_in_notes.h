#pragma once

#include <vector>

#include "draw/mesh_store.h"
#include "figure/state.h"

namespace fragscope {

/// A note for each input of either stage that is used, that nothing feeds, and that is not set.
[[nodiscard]] std::vector<Diagnostic> standInNotes(const Shader& shader, const FigureState& state,
                                                   const MeshStore& meshes);

}  // namespace fragscope
