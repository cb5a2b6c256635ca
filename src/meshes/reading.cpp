#include "meshes/reading.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace fragscope {
namespace {

/// Its length is twice the area, which is the triangle's weight in a smooth normal.
glm::dvec3 areaNormalOf(const Mesh& mesh, const Mesh::Attribute& positions, std::size_t triangle) {
    const auto corner = [&](std::size_t i) {
        return vectorAt(positions, mesh.indices[3 * triangle + i]);
    };
    return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
}

/// One for each index of the mesh.
std::vector<glm::vec3> cornerNormalsOf(const Mesh& mesh, const Smoothing& smoothing,
                                       bool allSmooth) {
    const Mesh::Attribute& positions = *mesh.find("position");
    const auto groupOf = [&](std::size_t corner) {
        return smoothing.groups.empty() ? 0 : smoothing.groups[corner / 3];
    };
    const auto isSmooth = [&](std::size_t corner) { return allSmooth || groupOf(corner) != 0; };
    const auto keyOf = [&](std::size_t corner) {
        const std::uint32_t vertex = mesh.indices[corner];
        return std::uint64_t{groupOf(corner)} << 32U |
               (smoothing.places.empty() ? vertex : smoothing.places[vertex]);
    };
    std::unordered_map<std::uint64_t, glm::dvec3> sums;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        if (isSmooth(corner))
            sums.try_emplace(keyOf(corner), 0).first->second +=
                areaNormalOf(mesh, positions, corner / 3);
    }
    std::vector<glm::vec3> normals(mesh.indices.size(), glm::vec3(0));
    for (std::size_t corner = 0; corner < normals.size(); ++corner) {
        const glm::dvec3 sum =
            isSmooth(corner) ? sums[keyOf(corner)] : areaNormalOf(mesh, positions, corner / 3);
        // Adding zero turns -0 into 0.
        if (const double length = glm::length(sum); length > 0)
            normals[corner] = sum / length + 0.0;
    }
    return normals;
}

}  // namespace

void MeshReading::remark(const std::string& text) {
    if (std::ranges::count(remarks, text) == 0) remarks.push_back(text);
}

std::string quotedPart(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    return "`" + printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "…`" : "`");
}

MeshRefusal refusalOfCounts(std::uint64_t vertices, std::uint64_t primitives, Primitive primitive) {
    const auto past = [](std::uint32_t limit, std::string_view things) {
        return "is too large: the limit is " + std::to_string(limit) + " " + std::string(things);
    };
    if (vertices > kMaxVertices) return past(kMaxVertices, "vertices");
    if (primitives > kMaxPrimitives) return past(kMaxPrimitives, nameOfMany(primitive));
    return {};
}

MeshRefusal refusalOfNumbers(const Mesh& mesh) {
    for (const Mesh::Attribute& attribute : mesh.attributes) {
        const auto bad =
            std::ranges::find_if(attribute.values, [](float each) { return !std::isfinite(each); });
        if (bad == attribute.values.end()) continue;
        return damagedMesh("the " + quotedPart(attribute.name) + " of " +
                           (attribute.perInstance ? "instance " : "vertex ") +
                           std::to_string((bad - attribute.values.begin()) / attribute.size) +
                           (std::isnan(*bad) ? " is NaN" : " is infinite"));
    }
    return {};
}

void remarkOnPartial(const std::string& attribute, MeshReading& reading) {
    reading.remark("has " + quotedPart(attribute) + " in only some parts, and the others get " +
                   (attribute == "color" ? "white" : "zeros"));
}

void choosePrimitive(std::array<bool, 3> present, MeshReading& reading) {
    bool chosen = false;
    for (const Primitive kind : {Primitive::Triangles, Primitive::Lines, Primitive::Points}) {
        if (!present[static_cast<std::size_t>(kind)]) continue;
        if (chosen) {
            reading.remark("has " + std::string(nameOfMany(kind)) +
                           " too, which are left out: a draw is of one kind");
        } else {
            reading.mesh.primitive = kind;
        }
        chosen = true;
    }
}

std::uint32_t copyVertex(std::uint32_t vertex, Mesh& mesh) {
    for (Mesh::Attribute& attribute : mesh.attributes) {
        for (std::size_t i = 0; i < attribute.size; ++i) {
            const float value = attribute.values[std::size_t{vertex} * attribute.size + i];
            attribute.values.push_back(value);
        }
    }
    return mesh.vertexCount++;
}

void addMissingNormals(Mesh& mesh, const Smoothing& smoothing, std::uint64_t room,
                       MeshReading& reading) {
    if (!mesh.find("normal"))
        mesh.attributes.push_back(
            {"normal", 3, std::vector<float>(std::size_t{3} * mesh.vertexCount)});
    Mesh::Attribute& normals =
        *std::ranges::find(mesh.attributes, "normal", &Mesh::Attribute::name);
    std::vector<bool> lacks(mesh.vertexCount);
    for (std::size_t i = 0; i < lacks.size(); ++i) lacks[i] = vectorAt(normals, i) == glm::dvec3(0);
    const std::uint64_t lacking =
        std::ranges::count_if(mesh.indices, [&](std::uint32_t vertex) { return lacks[vertex]; });
    if (lacking == 0) return;
    const bool allSmooth = lacking > room;
    reading.remark(std::string(lacking < mesh.indices.size() ? "lacks some" : "lacks") +
                   " normals, so " + (allSmooth ? "smooth ones" : "they") +
                   " are computed from its faces");

    const std::vector<glm::vec3> wanted = cornerNormalsOf(mesh, smoothing, allSmooth);
    // A vertex keeps its number for its first triangle. The triangles of one face come together,
    // so its latest copy is the only other that is worth trying.
    constexpr std::uint32_t kUnused = UINT32_MAX;
    std::vector<std::uint32_t> latest(mesh.vertexCount, kUnused);
    for (std::size_t corner = 0; corner < wanted.size(); ++corner) {
        const std::uint32_t vertex = mesh.indices[corner];
        const auto suits = [&](std::uint32_t each) {
            return glm::vec3(vectorAt(normals, each)) == wanted[corner];
        };
        if (!lacks[vertex] || suits(vertex)) continue;
        std::uint32_t& copy = latest[vertex];
        if (copy == kUnused || !suits(copy)) {
            copy = copy == kUnused ? vertex : copyVertex(vertex, mesh);
            std::copy_n(&wanted[corner][0], 3, &normals.values[std::size_t{3} * copy]);
        }
        mesh.indices[corner] = copy;
    }
}

}  // namespace fragscope
