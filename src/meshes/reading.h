#pragma once

// What the readers of both formats share.

#include <glm/glm.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/mesh.h"

namespace fragscope {

/// Why a file cannot be used, worded to follow its name.
using MeshRefusal = std::optional<std::string>;

inline constexpr std::string_view kInstanceMatrix = "instanceMatrix";

/// A mesh while it is being read.
struct MeshReading {
    Mesh mesh;
    std::vector<std::string> remarks;  // These two are as in MeshFile.
    std::vector<std::string> companions;

    /// Each is made once.
    void remark(const std::string& text);
};

[[nodiscard]] inline std::string damagedMesh(const std::string& cause) {
    return "is damaged: " + cause;
}
/// Text from the file, made safe and short enough for a message.
[[nodiscard]] std::string quotedPart(std::string_view text);
[[nodiscard]] MeshRefusal refusalOfCounts(std::uint64_t vertices, std::uint64_t primitives,
                                          Primitive primitive);
/// For a NaN or an infinity.
[[nodiscard]] MeshRefusal refusalOfNumbers(const Mesh& mesh);
void remarkOnPartial(const std::string& attribute, MeshReading& reading);
/// A draw is of one kind of primitive. This takes the largest that the file has, and remarks on
/// any other. `present` is in the order of Primitive.
void choosePrimitive(std::array<bool, 3> present, MeshReading& reading);

/// The first three numbers of one vertex.
[[nodiscard]] inline glm::dvec3 vectorAt(const Mesh::Attribute& attribute, std::size_t vertex) {
    const float* values = &attribute.values[vertex * attribute.size];
    return {values[0], values[1], values[2]};
}
/// Adds a vertex that is like `vertex`, and returns its number.
std::uint32_t copyVertex(std::uint32_t vertex, Mesh& mesh);

/// Which triangles share their normals.
struct Smoothing {
    /// By triangle. Those of group 0 are flat, as all are if this is empty.
    std::span<const std::uint32_t> groups{};
    /// By vertex: the first vertex that is at the same place. If this is empty, that is itself.
    std::span<const std::uint32_t> places{};
};

/// Gives a normal to each corner of a triangle whose `normal` is zero or absent. A vertex is copied
/// where its triangles differ. If the copies could be more than `room`, none is left flat.
void addMissingNormals(Mesh& mesh, const Smoothing& smoothing, std::uint64_t room,
                       MeshReading& reading);

}  // namespace fragscope
