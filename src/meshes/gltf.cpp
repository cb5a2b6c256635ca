#include "meshes/gltf.h"

#include <algorithm>
#include <cctype>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>

#include "meshes/gltf_scene.h"
#include "meshes/mesh_join.h"

namespace fragscope {
namespace {

constexpr auto kGltfAttributeNames = std::to_array<std::array<std::string_view, 2>>({
    {"TEXCOORD_0", "uv"},
    {"TEXCOORD_1", "uv1"},
    {"TEXCOORD_2", "uv2"},
    {"TEXCOORD_3", "uv3"},
    {"COLOR_0", "color"},
    {"JOINTS_0", "skinIndex"},
    {"WEIGHTS_0", "skinWeight"},
});

std::string attributeNameOf(std::string name) {
    for (const auto& [theirs, ours] : kGltfAttributeNames) {
        if (name == theirs) return std::string(ours);
    }
    for (char& letter : name)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return printable(name);
}

Primitive kindOf(const cgltf_primitive& primitive) {
    if (primitive.type == cgltf_primitive_type_points) return Primitive::Points;
    return primitive.type < cgltf_primitive_type_triangles ? Primitive::Lines
                                                           : Primitive::Triangles;
}

/// Null if it has none, and so draws nothing.
const cgltf_accessor* positionsOf(const cgltf_primitive& primitive) {
    for (const cgltf_attribute& attribute :
         std::span(primitive.attributes, primitive.attributes_count)) {
        if (std::string_view(attribute.name) == "POSITION") return attribute.data;
    }
    return nullptr;
}

/// How many points, lines or triangles a list of so many vertices makes.
std::uint64_t primitivesAmong(std::uint64_t listed, const cgltf_primitive& primitive) {
    const std::uint32_t corners = cornersOf(kindOf(primitive));
    if (listed < corners) return 0;
    switch (primitive.type) {
        case cgltf_primitive_type_lines:
        case cgltf_primitive_type_triangles: return listed / corners;
        case cgltf_primitive_type_line_loop: return listed;
        default: return listed + 1 - corners;
    }
}

/// Strips, fans and loops come apart with the last corners that GL gives them.
std::vector<std::uint32_t> takeApart(const std::vector<std::uint32_t>& list,
                                     const cgltf_primitive& primitive) {
    const std::size_t count = primitivesAmong(list.size(), primitive);
    const std::size_t corners = cornersOf(kindOf(primitive));
    std::vector<std::uint32_t> indices;
    for (std::size_t i = 0; i < count; ++i) {
        switch (primitive.type) {
            case cgltf_primitive_type_line_loop:
            case cgltf_primitive_type_line_strip:
                indices.insert(indices.end(), {list[i], list[(i + 1) % list.size()]});
                break;
            case cgltf_primitive_type_triangle_strip:
                indices.insert(indices.end(), {list[i + i % 2], list[i + 1 - i % 2], list[i + 2]});
                break;
            case cgltf_primitive_type_triangle_fan:
                indices.insert(indices.end(), {list[0], list[i + 1], list[i + 2]});
                break;
            default:
                indices.insert(indices.end(), &list[i * corners], &list[i * corners] + corners);
        }
    }
    return indices;
}

/// Chooses the kind of primitive, and refuses a scene that is too large before any of it is read.
/// `spareVertices` is the room that each primitive has for flat normals: all or none.
MeshRefusal surveyScene(std::span<const GltfPlacement> placements, MeshReading& reading,
                        std::uint64_t& spareVertices) {
    // Counts are cut off just past the limits, so that no product overflows.
    const auto capped = [](std::uint64_t count) {
        return std::min<std::uint64_t>(count, 4ULL * kMaxPrimitives);
    };
    std::uint64_t vertices = 0;
    std::array<std::uint64_t, 3> counts{};
    for (const GltfPlacement& placement : placements) {
        if (MeshRefusal refusal = refusalOfAttributes(placement.instancing.size(), 0))
            return refusal;
        const std::uint64_t instances = capped(placement.instanceCount());
        if (instances == 0) return damagedMesh("a node has no instances");
        const cgltf_mesh& mesh = *placement.mesh;
        if (mesh.primitives_count == 0) return damagedMesh("a mesh has no primitives");
        for (const cgltf_primitive& primitive : std::span(mesh.primitives, mesh.primitives_count)) {
            if (primitive.type == cgltf_primitive_type_invalid)
                return damagedMesh("a primitive has no mode that glTF knows");
            if (MeshRefusal refusal = refusalOfAttributes(primitive.attributes_count, 0))
                return refusal;
            const cgltf_accessor* positions = positionsOf(primitive);
            const std::uint64_t own = positions ? capped(positions->count) : 0;
            const std::uint64_t listed = primitive.indices ? capped(primitive.indices->count) : own;
            std::uint64_t& count = counts[static_cast<std::size_t>(kindOf(primitive))];
            if (own > 0) count += instances * primitivesAmong(listed, primitive);
            vertices += instances * std::max<std::uint64_t>(own, 1);
            if (MeshRefusal refusal = refusalOfCounts(vertices, count, kindOf(primitive)))
                return refusal;
        }
    }
    if (counts == decltype(counts){}) return "has nothing to draw in its scene";
    choosePrimitive({counts[0] > 0, counts[1] > 0, counts[2] > 0}, reading);
    spareVertices = vertices + 3 * counts[2] <= kMaxVertices ? kMaxVertices : 0;
    return {};
}

MeshRefusal readAttributes(const GltfFile& file, const cgltf_primitive& primitive, Mesh& part) {
    std::uint64_t numbers = 0;
    for (const cgltf_attribute& attribute :
         std::span(primitive.attributes, primitive.attributes_count)) {
        const cgltf_accessor& accessor = *attribute.data;
        const std::string name = attributeNameOf(attribute.name);
        const auto size = static_cast<std::uint32_t>(cgltf_num_components(accessor.type));
        const bool isDirection = name == "position" || name == "normal";
        if (accessor.count != part.vertexCount || (isDirection && size != 3) ||
            (name == "tangent" && size != 3 && size != 4) || part.find(name)) {
            return damagedMesh("the attribute " + quotedPart(attribute.name) +
                               " has the wrong count or type, or comes twice");
        }
        numbers += std::uint64_t{size} * part.vertexCount;
        if (MeshRefusal refusal = refusalOfAttributes(0, numbers)) return refusal;
        part.attributes.push_back({name, size});
        if (MeshRefusal refusal = file.read(accessor, part.attributes.back().values))
            return refusal;
    }
    return {};
}

MeshRefusal readIndices(const GltfFile& file, const cgltf_primitive& primitive, Mesh& part) {
    std::vector<std::uint32_t> list;
    if (const cgltf_accessor* accessor = primitive.indices) {
        if (accessor->type != cgltf_type_scalar || accessor->normalized ||
            accessor->component_type == cgltf_component_type_r_32f) {
            return damagedMesh("its indices are not whole numbers");
        }
        // A float holds every index within the limit exactly.
        std::vector<float> indices;
        if (MeshRefusal refusal = file.read(*accessor, indices)) return refusal;
        for (const float index : indices) {
            if (index < 0 || index >= static_cast<float>(part.vertexCount)) {
                return damagedMesh("the index " + std::to_string(static_cast<std::int64_t>(index)) +
                                   " is outside the " + std::to_string(part.vertexCount) +
                                   " vertices of its primitive");
            }
            list.push_back(static_cast<std::uint32_t>(index));
        }
    } else {
        list.resize(part.vertexCount);
        std::iota(list.begin(), list.end(), 0U);
    }
    part.indices = takeApart(list, primitive);
    return {};
}

/// Adds the placement's primitives once for each matrix.
MeshRefusal addPrimitives(const GltfFile& file, const cgltf_mesh& mesh,
                          std::span<const glm::dmat4> matrices, std::uint64_t spareVertices,
                          MeshReading& reading) {
    for (const cgltf_primitive& primitive : std::span(mesh.primitives, mesh.primitives_count)) {
        const cgltf_accessor* positions = positionsOf(primitive);
        if (!positions || positions->count == 0 || kindOf(primitive) != reading.mesh.primitive)
            continue;
        Mesh part{kindOf(primitive), static_cast<std::uint32_t>(positions->count)};
        if (MeshRefusal refusal = readAttributes(file, primitive, part)) return refusal;
        if (MeshRefusal refusal = readIndices(file, primitive, part)) return refusal;
        if (primitive.targets_count > 0) reading.remark("has morph targets, which are not applied");
        if (part.primitive == Primitive::Triangles && !part.find("normal"))
            addMissingNormals(part, {}, spareVertices, reading);
        for (const glm::dmat4& matrix : matrices) {
            Mesh placed = part;
            transformMesh(matrix, placed);
            if (MeshRefusal refusal = joinMesh(placed, reading)) return refusal;
        }
    }
    return {};
}

void addInstanceMatrices(std::span<const glm::dmat4> matrices, Mesh& mesh) {
    mesh.instanceCount = static_cast<std::uint32_t>(matrices.size());
    std::vector<float> values;
    for (const glm::mat4 matrix : matrices)
        values.insert(values.end(), glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
    mesh.attributes.push_back({std::string(kInstanceMatrix), 16, std::move(values), true});
}

/// Those whose names begin with `_`, which are the file's own.
MeshRefusal addInstanceAttributes(const GltfFile& file, const GltfPlacement& placement,
                                  Mesh& mesh) {
    std::uint64_t numbers = 0;
    for (const cgltf_attribute& attribute : placement.instancing) {
        const std::string_view name = attribute.name;
        if (!name.starts_with('_')) continue;
        const auto size = static_cast<std::uint32_t>(cgltf_num_components(attribute.data->type));
        numbers += std::uint64_t{size} * mesh.instanceCount;
        if (MeshRefusal refusal = refusalOfAttributes(0, numbers)) return refusal;
        mesh.attributes.push_back(
            {name == "_COLOR_0" ? "instanceColor" : attributeNameOf(attribute.name),
             size,
             {},
             true});
        if (MeshRefusal refusal = file.read(*attribute.data, mesh.attributes.back().values))
            return refusal;
    }
    return {};
}

}  // namespace

MeshRefusal readGltf(const std::string& name, std::string_view bytes,
                     const ReadCompanion& readCompanion, MeshReading& reading) {
    GltfFile file;
    std::vector<GltfPlacement> placements;
    std::uint64_t spareVertices = 0;
    if (MeshRefusal refusal = file.open(name, bytes, readCompanion, reading)) return refusal;
    if (MeshRefusal refusal = placeMeshes(file.data(), placements, reading)) return refusal;
    if (MeshRefusal refusal = surveyScene(placements, reading, spareVertices)) return refusal;

    const auto isInstanced = [](const GltfPlacement& each) { return !each.instancing.empty(); };
    // One draw has one set of instances. Beside other nodes, they can only be copied into place.
    const bool keepsInstances = placements.size() == 1 && isInstanced(placements[0]);
    const std::array unmoved{glm::dmat4(1)};
    std::vector<glm::dmat4> matrices;
    for (const GltfPlacement& placement : placements) {
        if (MeshRefusal refusal = readInstances(file, placement, matrices)) return refusal;
        const auto copies = keepsInstances ? std::span<const glm::dmat4>(unmoved) : matrices;
        if (MeshRefusal refusal =
                addPrimitives(file, *placement.mesh, copies, spareVertices, reading))
            return refusal;
    }
    if (keepsInstances) {
        reading.remark("has instances, which a vertex stage places with `instanceMatrix`");
        addInstanceMatrices(matrices, reading.mesh);
        return addInstanceAttributes(file, placements[0], reading.mesh);
    }
    if (std::ranges::any_of(placements, isInstanced)) {
        reading.remark("has instances among other nodes, so each is a copy in a single instance");
        addInstanceMatrices(unmoved, reading.mesh);
    }
    return {};
}

}  // namespace fragscope
