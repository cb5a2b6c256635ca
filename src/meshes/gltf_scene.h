#pragma once

#include "meshes/gltf_file.h"

namespace fragscope {

/// One of a file's meshes, where a node puts it.
struct GltfPlacement {
    const cgltf_mesh* mesh = nullptr;
    glm::dmat4 worldFromNode{1};
    std::span<const cgltf_attribute> instancing{};  // Of EXT_mesh_gpu_instancing.

    [[nodiscard]] std::uint64_t instanceCount() const {
        return instancing.empty() ? 1 : instancing[0].data->count;
    }
};

/// Those of the file's own scene, or else of its first. A file with no scene gives all its nodes,
/// and one with no nodes all its meshes.
[[nodiscard]] MeshRefusal placeMeshes(const cgltf_data& data,
                                      std::vector<GltfPlacement>& placements, MeshReading& reading);

/// Where each instance is in the world. Their count must be within the limits.
[[nodiscard]] MeshRefusal readInstances(const GltfFile& file, const GltfPlacement& placement,
                                        std::vector<glm::dmat4>& matrices);

}  // namespace fragscope
