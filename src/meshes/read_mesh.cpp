#include "meshes/read_mesh.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <glm/gtc/type_ptr.hpp>

#include "meshes/gltf.h"
#include "meshes/obj.h"

namespace fragscope {
namespace {

/// Calls `visit` with each vertex of each instance.
template <typename Visit>
void forEachPlace(const Mesh& mesh, Visit visit) {
    const Mesh::Attribute& positions = *mesh.find("position");
    const Mesh::Attribute* matrices = mesh.find(kInstanceMatrix);
    for (std::size_t instance = 0; instance < mesh.instanceCount; ++instance) {
        const glm::dmat4 matrix =
            matrices ? glm::make_mat4(&matrices->values[16 * instance]) : glm::mat4(1);
        for (std::uint32_t vertex = 0; vertex < mesh.vertexCount; ++vertex)
            visit(glm::dvec3(matrix * glm::dvec4(vectorAt(positions, vertex), 1)));
    }
}

/// A model that the starting camera could not show is made to fill the unit sphere.
void fitToView(MeshReading& reading) {
    constexpr double kFurthestReach = 2;
    constexpr double kLeastRadius = 0.15;
    /// So few were typed in by someone who knew where the camera is: a floor that runs under it.
    constexpr std::size_t kMostTypedPrimitives = 8;

    Mesh& mesh = reading.mesh;
    glm::dvec3 low(INFINITY);
    glm::dvec3 high(-INFINITY);
    double reach = 0;
    forEachPlace(mesh, [&](glm::dvec3 place) {
        low = glm::min(low, place);
        high = glm::max(high, place);
        reach = std::max(reach, glm::length(place));
    });
    const glm::dvec3 center = (low + high) / 2.0;
    double radius = 0;
    forEachPlace(mesh,
                 [&](glm::dvec3 place) { radius = std::max(radius, distance(place, center)); });

    const std::size_t primitives = mesh.indices.empty() ? mesh.vertexCount : mesh.primitiveCount();
    const bool isTyped =
        primitives * mesh.instanceCount <= kMostTypedPrimitives && reach <= kCameraFar;
    const bool isInView =
        reach <= kFurthestReach && radius >= kLeastRadius && glm::length(center) <= radius + 1;
    if (isTyped || isInView) return;
    mesh.fit = {{center.x, center.y, center.z}, radius > 1e-30 ? 1 / radius : 1};
    std::array<char, 16> scale{};
    std::snprintf(scale.data(), scale.size(), "%.3g", mesh.fit.scale);
    reading.remark("would not fit the view, so the model matrix centres it and scales it by " +
                   std::string(scale.data()));
}

MeshRefusal readEitherFormat(const std::string& name, std::string_view bytes,
                             const ReadCompanion& readCompanion, MeshReading& reading) {
    if (bytes.size() > kMaxMeshBytes)
        return "is too large: the limit is " + std::to_string(kMaxMeshBytes >> 20U) + " MiB";
    if (bytes.empty()) return "is empty";
    if (isUtf16(bytes)) return "is saved as UTF-16, and must be UTF-8";
    if (bytes.starts_with("version https://git-lfs"))
        return "is a Git LFS pointer, in place of the file itself";
    bytes = withoutByteOrderMark(bytes);
    if (MeshRefusal refusal = isNamed(name, ".obj")
                                  ? readObj(bytes, reading)
                                  : readGltf(name, bytes, readCompanion, reading)) {
        return refusal;
    }
    const Mesh& mesh = reading.mesh;
    const std::uint64_t instances = mesh.instanceCount;
    if (MeshRefusal refusal = refusalOfCounts(instances * mesh.vertexCount,
                                              instances * mesh.primitiveCount(), mesh.primitive)) {
        return refusal;
    }
    return refusalOfNumbers(mesh);
}

}  // namespace

MeshFile readMesh(const std::string& name, std::string_view bytes,
                  const ReadCompanion& readCompanion) {
    MeshReading reading;
    if (MeshRefusal refusal = readEitherFormat(name, bytes, readCompanion, reading))
        return {.refusal = std::move(*refusal), .companions = std::move(reading.companions)};
    fitToView(reading);
    return {.mesh = std::make_shared<Mesh>(std::move(reading.mesh)),
            .remarks = std::move(reading.remarks),
            .companions = std::move(reading.companions)};
}

}  // namespace fragscope
