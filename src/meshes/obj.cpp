#include "meshes/obj.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <mapbox/earcut.hpp>
#include <sstream>

#include "meshes/obj_statements.h"

namespace fragscope {
namespace {

/// Of the squares of their numbers of corners, which is the time that it takes to cut them up.
constexpr std::uint64_t kMaxConcaveWork = std::uint64_t{1} << 24U;

MeshRefusal refusalOfCorner(const tinyobj::attrib_t& lists, tinyobj::index_t corner) {
    const auto past = [](int index, std::size_t count, const char* keyword) -> MeshRefusal {
        if (index < static_cast<int>(count)) return {};
        return damagedMesh("the index " + std::to_string(index + 1) + " is past its " +
                           std::to_string(count) + " `" + keyword + "` lines");
    };
    if (MeshRefusal refusal = past(corner.vertex_index, lists.vertices.size() / 3, "v"))
        return refusal;
    if (MeshRefusal refusal = past(corner.texcoord_index, lists.texcoords.size() / 2, "vt"))
        return refusal;
    return past(corner.normal_index, lists.normals.size() / 3, "vn");
}

/// Makes the mesh's attributes, and gives the vertex of each corner. A `v` line is one vertex for
/// each pair of a uv and a normal that it comes with.
std::vector<std::uint32_t> makeVertices(const tinyobj::attrib_t& lists,
                                        std::span<const tinyobj::index_t> corners,
                                        std::vector<std::uint32_t>& places, MeshReading& reading) {
    using Triple = std::array<int, 3>;
    constexpr Triple kUnused{-1, -1, -1};
    std::vector<Triple> triples(lists.vertices.size() / 3, kUnused);
    std::map<Triple, std::uint32_t> copies;
    std::vector<std::uint32_t> vertices;
    for (const tinyobj::index_t corner : corners) {
        const Triple triple{corner.vertex_index, corner.texcoord_index, corner.normal_index};
        std::uint32_t vertex = corner.vertex_index;
        if (triples[vertex] == kUnused) triples[vertex] = triple;
        if (triples[vertex] != triple) {
            vertex = copies.try_emplace(triple, triples.size()).first->second;
            if (vertex == triples.size()) triples.push_back(triple);
        }
        vertices.push_back(vertex);
        if (triples.size() > kMaxVertices) break;
    }
    Mesh& mesh = reading.mesh;
    mesh.vertexCount = static_cast<std::uint32_t>(triples.size());
    for (std::size_t i = 0; i < triples.size(); ++i) {
        // The normals of a cloud of points go with its vertices in order.
        const int own = static_cast<int>(i);
        const bool hasNormal = corners.empty() && lists.normals.size() == lists.vertices.size();
        if (triples[i] == kUnused) triples[i] = {own, -1, hasNormal ? own : -1};
        places.push_back(triples[i][0]);
    }

    const auto add = [&](const char* name, std::uint32_t size, const auto& list, int place) {
        const auto has = [&](const Triple& triple) { return triple[place] >= 0; };
        if (list.empty() || std::ranges::none_of(triples, has)) return;
        std::vector<float> values(triples.size() * size);
        for (std::size_t i = 0; i < triples.size(); ++i) {
            if (has(triples[i]))
                std::copy_n(&list[std::size_t{size} * triples[i][place]], size, &values[size * i]);
        }
        mesh.attributes.push_back({name, size, std::move(values)});
    };
    add("position", 3, lists.vertices, 0);
    add("normal", 3, lists.normals, 2);
    add("uv", 2, lists.texcoords, 1);
    add("color", 3, lists.colors, 0);
    const auto lacksUv = [](tinyobj::index_t corner) { return corner.texcoord_index < 0; };
    if (mesh.find("uv") && std::ranges::any_of(corners, lacksUv)) remarkOnPartial("uv", reading);
    return vertices;
}

/// A fan from the first corner, as three.js makes, unless that would reach outside the polygon.
/// Returns the work that it took.
std::uint64_t addPolygon(std::span<const std::uint32_t> polygon, std::uint64_t workLeft,
                         Mesh& mesh) {
    const Mesh::Attribute& positions = mesh.attributes[0];
    const auto at = [&](std::size_t i) {
        return vectorAt(positions, polygon[i]) - vectorAt(positions, polygon[0]);
    };
    glm::dvec3 normal(0);
    for (std::size_t i = 2; i < polygon.size(); ++i) normal += glm::cross(at(i - 1), at(i));
    bool isFan = true;
    for (std::size_t i = 2; i < polygon.size(); ++i)
        isFan = isFan && !(glm::dot(glm::cross(at(i - 1), at(i)), normal) < 0);
    if (isFan) {
        for (std::size_t i = 2; i < polygon.size(); ++i)
            mesh.indices.insert(mesh.indices.end(), {polygon[0], polygon[i - 1], polygon[i]});
        return 0;
    }
    const std::uint64_t work = std::uint64_t{polygon.size()} * polygon.size();
    if (work > workLeft) return work;
    const glm::dvec3 size = glm::abs(normal);
    const int along = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    std::vector<std::vector<std::array<double, 2>>> rings(1);
    for (std::size_t i = 0; i < polygon.size(); ++i)
        rings[0].push_back({at(i)[(along + 1) % 3], at(i)[(along + 2) % 3]});
    std::vector<std::uint32_t> ears = mapbox::earcut<std::uint32_t>(rings);
    for (std::size_t i = 0; i < ears.size(); i += 3) {
        // In the polygon's own order, a triangle faces the way that the polygon does.
        std::sort(&ears[i], &ears[i] + 3);
        for (std::size_t k = i; k < i + 3; ++k) mesh.indices.push_back(polygon[ears[k]]);
    }
    return work;
}

MeshRefusal addFaces(const tinyobj::mesh_t& faces, std::span<const std::uint32_t> vertices,
                     std::span<const std::uint32_t> places, MeshReading& reading) {
    Mesh& mesh = reading.mesh;
    std::vector<std::uint32_t> groups;
    std::uint64_t work = 0;
    for (std::size_t face = 0; face < faces.num_face_vertices.size(); ++face) {
        const std::size_t count = faces.num_face_vertices[face];
        work += addPolygon(vertices.first(count), kMaxConcaveWork - work, mesh);
        if (work > kMaxConcaveWork)
            return "has concave polygons with too many corners; export it as triangles";
        vertices = vertices.subspan(count);
        groups.resize(mesh.primitiveCount(), faces.smoothing_group_ids[face]);
    }
    addMissingNormals(mesh, {groups, places}, kMaxVertices - mesh.vertexCount, reading);
    return {};
}

void addPolylines(const tinyobj::lines_t& lines, std::span<const std::uint32_t> vertices,
                  Mesh& mesh) {
    for (const std::size_t count : lines.num_line_vertices) {
        for (std::size_t i = 1; i < count; ++i)
            mesh.indices.insert(mesh.indices.end(), {vertices[i - 1], vertices[i]});
        vertices = vertices.subspan(count);
    }
}

MeshRefusal parseObj(std::string_view text, tinyobj::attrib_t& lists, tinyobj::shape_t& shape,
                     MeshReading& reading) {
    std::string kept;
    if (MeshRefusal refusal = keepGeometry(text, kept, reading)) return refusal;
    std::istringstream stream(std::move(kept));
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string error;
    if (!tinyobj::LoadObj(&lists, &shapes, &materials, nullptr, &error, &stream, nullptr,
                          /*triangulate=*/false, /*default_vcols_fallback=*/false)) {
        // It has only this one error left to find, and its message has only this one number.
        std::erase_if(error, [](char c) { return c < '0' || c > '9'; });
        return "is damaged at line " + error + ": an index is 0, or counts back past the first";
    }
    if (!shapes.empty()) shape = std::move(shapes[0]);
    // Some exporters write all three indices, whether or not there are uvs and normals.
    for (auto* corners : {&shape.points.indices, &shape.lines.indices, &shape.mesh.indices}) {
        for (tinyobj::index_t& corner : *corners) {
            if (lists.texcoords.empty()) corner.texcoord_index = -1;
            if (lists.normals.empty()) corner.normal_index = -1;
        }
    }
    return {};
}

}  // namespace

MeshRefusal readObj(std::string_view text, MeshReading& reading) {
    tinyobj::attrib_t lists;
    tinyobj::shape_t shape;
    if (MeshRefusal refusal = parseObj(text, lists, shape, reading)) return refusal;
    const std::array<std::span<const tinyobj::index_t>, 3> kinds{
        shape.points.indices, shape.lines.indices, shape.mesh.indices};
    for (const auto& corners : kinds) {
        for (const tinyobj::index_t corner : corners) {
            if (MeshRefusal refusal = refusalOfCorner(lists, corner)) return refusal;
        }
    }
    choosePrimitive({!kinds[0].empty(), !kinds[1].empty(), !kinds[2].empty()}, reading);

    Mesh& mesh = reading.mesh;
    std::vector<std::uint32_t> places;
    std::vector<std::uint32_t> vertices =
        makeVertices(lists, kinds[static_cast<std::size_t>(mesh.primitive)], places, reading);
    if (MeshRefusal refusal = refusalOfCounts(mesh.vertexCount, 0, mesh.primitive)) return refusal;
    if (MeshRefusal refusal = refusalOfNumbers(mesh)) return refusal;
    if (!shape.mesh.indices.empty()) return addFaces(shape.mesh, vertices, places, reading);
    addPolylines(shape.lines, vertices, mesh);
    if (mesh.primitive == Primitive::Points) mesh.indices = std::move(vertices);
    return {};
}

}  // namespace fragscope
