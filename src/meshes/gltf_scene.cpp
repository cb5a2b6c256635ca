#include "meshes/gltf_scene.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <set>

namespace fragscope {
namespace {

glm::dmat4 parentFromNode(const cgltf_node& node) {
    glm::mat4 matrix;
    cgltf_node_transform_local(&node, glm::value_ptr(matrix));
    return matrix;
}

/// Parents come before their children. cgltf has seen to it that no node has two parents.
std::vector<const cgltf_node*> nodesUnder(std::vector<const cgltf_node*> roots) {
    std::vector<const cgltf_node*> nodes;
    std::ranges::reverse(roots);
    while (!roots.empty()) {
        const cgltf_node* node = nodes.emplace_back(roots.back());
        roots.pop_back();
        for (std::size_t i = node->children_count; i-- > 0;) roots.push_back(node->children[i]);
    }
    return nodes;
}

}  // namespace

MeshRefusal placeMeshes(const cgltf_data& data, std::vector<GltfPlacement>& placements,
                        MeshReading& reading) {
    if (data.nodes_count == 0) {
        for (const cgltf_mesh& mesh : std::span(data.meshes, data.meshes_count))
            placements.push_back({&mesh});
        return {};
    }
    std::vector<const cgltf_node*> roots;
    for (const cgltf_node& node : std::span(data.nodes, data.nodes_count)) {
        if (!node.parent) roots.push_back(&node);
    }
    if (nodesUnder(roots).size() < data.nodes_count) return damagedMesh("its nodes form a cycle");
    if (data.scenes_count > 0) {
        const cgltf_scene& scene = data.scene ? *data.scene : data.scenes[0];
        const std::set<const cgltf_node*> listed(scene.nodes, scene.nodes + scene.nodes_count);
        std::erase_if(roots, [&](const cgltf_node* root) { return !listed.contains(root); });
    }
    std::vector<glm::dmat4> worldFromNodes(data.nodes_count);
    for (const cgltf_node* node : nodesUnder(roots)) {
        glm::dmat4& matrix = worldFromNodes[node - data.nodes];
        matrix = parentFromNode(*node);
        if (node->parent) matrix = worldFromNodes[node->parent - data.nodes] * matrix;
        if (!node->mesh) continue;
        if (node->skin) reading.remark("has a skin, and is drawn in the pose that it was bound in");
        const cgltf_mesh_gpu_instancing& instancing = node->mesh_gpu_instancing;
        placements.push_back(
            {node->mesh, matrix, {instancing.attributes, instancing.attributes_count}});
    }
    return {};
}

MeshRefusal readInstances(const GltfFile& file, const GltfPlacement& placement,
                          std::vector<glm::dmat4>& matrices) {
    std::vector<float> translations;
    std::vector<float> rotations;
    std::vector<float> scales;
    for (const cgltf_attribute& attribute : placement.instancing) {
        const std::string_view name = attribute.name;
        const cgltf_accessor& accessor = *attribute.data;
        std::vector<float>* values = name == "TRANSLATION" ? &translations
                                     : name == "ROTATION"  ? &rotations
                                     : name == "SCALE"     ? &scales
                                                           : nullptr;
        const cgltf_type type = values == &rotations ? cgltf_type_vec4 : cgltf_type_vec3;
        if (accessor.count != placement.instanceCount() || (values && accessor.type != type))
            return damagedMesh("its instances' " + quotedPart(name) +
                               " has the wrong count or type");
        if (!values) continue;
        if (MeshRefusal refusal = file.read(accessor, *values)) return refusal;
    }
    matrices.clear();
    for (std::size_t i = 0; i < placement.instanceCount(); ++i) {
        cgltf_node node{.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
        if (!translations.empty()) std::copy_n(&translations[3 * i], 3, node.translation);
        if (!rotations.empty()) std::copy_n(&rotations[4 * i], 4, node.rotation);
        if (!scales.empty()) std::copy_n(&scales[3 * i], 3, node.scale);
        matrices.push_back(placement.worldFromNode * parentFromNode(node));
    }
    return {};
}

}  // namespace fragscope
