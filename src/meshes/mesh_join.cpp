#include "meshes/mesh_join.h"

#include <algorithm>

namespace fragscope {
namespace {

constexpr std::size_t kMaxFileAttributes = 32;
constexpr std::uint64_t kMaxFileNumbers = std::uint64_t{32} * kMaxVertices;

/// Adds `count` vertices to `to`, with what `from` has of them. It may be null.
void appendValues(const Mesh::Attribute* from, std::size_t count, Mesh::Attribute& to) {
    const std::size_t given = from ? from->size : 0;
    const bool isColor = to.name == "color";
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        for (std::size_t i = 0; i < to.size; ++i) {
            const float absent = isColor || i == 3 ? 1 : 0;
            to.values.push_back(i < given ? from->values[vertex * given + i] : absent);
        }
    }
}

}  // namespace

void transformMesh(const glm::dmat4& matrix, Mesh& mesh) {
    if (matrix == glm::dmat4(1)) return;
    const glm::dmat3 linear(matrix);
    const bool mirrors = glm::determinant(linear) < 0;
    // These are the inverse's transpose but for a factor, and a flattening matrix has them too.
    const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                               glm::cross(linear[0], linear[1]));
    const auto unit = [](glm::dvec3 v) { return glm::length(v) > 0 ? glm::normalize(v) : v; };
    for (Mesh::Attribute& attribute : mesh.attributes) {
        const bool isPosition = attribute.name == "position";
        const bool isNormal = attribute.name == "normal";
        if (!isPosition && !isNormal && attribute.name != "tangent") continue;
        for (std::size_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
            const glm::dvec3 before = vectorAt(attribute, vertex);
            const glm::dvec3 after = isPosition ? glm::dvec3(matrix * glm::dvec4(before, 1))
                                     : isNormal ? unit(cofactors * (mirrors ? -before : before))
                                                : unit(linear * before);
            float* values = &attribute.values[vertex * attribute.size];
            for (int i = 0; i < 3; ++i) values[i] = static_cast<float>(after[i] + 0.0);
            if (mirrors && attribute.size == 4) values[3] = -values[3];
        }
    }
    if (!mirrors || mesh.primitive != Primitive::Triangles) return;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        std::swap(mesh.indices[i], mesh.indices[i + 1]);
}

MeshRefusal joinMesh(const Mesh& part, MeshReading& reading) {
    Mesh& mesh = reading.mesh;
    const std::uint64_t vertices = std::uint64_t{mesh.vertexCount} + part.vertexCount;
    if (MeshRefusal refusal = refusalOfCounts(vertices, 0, mesh.primitive)) return refusal;
    for (const Mesh::Attribute& attribute : part.attributes) {
        auto old = std::ranges::find(mesh.attributes, attribute.name, &Mesh::Attribute::name);
        if (old == mesh.attributes.end()) {
            if (mesh.vertexCount > 0) remarkOnPartial(attribute.name, reading);
            old = mesh.attributes.insert(old, {attribute.name, 0});
        }
        std::uint64_t size = std::max(old->size, attribute.size) - old->size;
        for (const Mesh::Attribute& each : mesh.attributes) size += each.size;
        if (MeshRefusal refusal = refusalOfAttributes(mesh.attributes.size(), size * vertices))
            return refusal;
        if (old->size >= attribute.size) continue;
        Mesh::Attribute wider{attribute.name, attribute.size};
        appendValues(&*old, mesh.vertexCount, wider);
        *old = std::move(wider);
    }
    for (Mesh::Attribute& attribute : mesh.attributes) {
        const Mesh::Attribute* added = part.find(attribute.name);
        if (!added) remarkOnPartial(attribute.name, reading);
        appendValues(added, part.vertexCount, attribute);
    }
    for (const std::uint32_t index : part.indices) mesh.indices.push_back(mesh.vertexCount + index);
    mesh.vertexCount += part.vertexCount;
    return {};
}

MeshRefusal refusalOfAttributes(std::size_t count, std::uint64_t numbers) {
    if (count <= kMaxFileAttributes && numbers <= kMaxFileNumbers) return {};
    return "is too large: the limit is " + std::to_string(kMaxFileAttributes) +
           " attributes, with " + std::to_string(kMaxFileNumbers) + " numbers in all";
}

}  // namespace fragscope
