#include "api/decoded_mesh.h"

#include <algorithm>

#include "figure/compilation.h"
#include "files/capture_file.h"

namespace fragscope::api {
namespace {

template <typename Number>
Bytes bytesOfNumbers(const std::vector<Number>& numbers) {
    const auto* start = reinterpret_cast<const std::uint8_t*>(numbers.data());
    return {{start, start + numbers.size() * sizeof(Number)}};
}

template <typename Number>
std::vector<Number> numbersOfBytes(const Bytes& bytes) {
    std::vector<Number> numbers(bytes.data.size() / sizeof(Number));
    std::copy_n(bytes.data.data(), numbers.size() * sizeof(Number),
                reinterpret_cast<std::uint8_t*>(numbers.data()));
    return numbers;
}

/// Null unless it is whole.
std::shared_ptr<const Mesh> meshOfGeometry(const MeshGeometry& geometry) {
    const auto mesh = std::make_shared<Mesh>(Mesh{geometry.primitive,
                                                  geometry.vertexCount,
                                                  geometry.instanceCount,
                                                  {},
                                                  numbersOfBytes<std::uint32_t>(geometry.indices),
                                                  geometry.fit});
    const auto isVertex = [&](std::uint32_t index) { return index < mesh->vertexCount; };
    if (mesh->vertexCount > kMaxVertices || mesh->instanceCount == 0 ||
        mesh->indices.size() % cornersOf(mesh->primitive) != 0 ||
        !std::ranges::all_of(mesh->indices, isVertex)) {
        return nullptr;
    }
    for (const auto& [name, size, floats, perInstance] : geometry.attributes) {
        const std::uint64_t count = perInstance ? mesh->instanceCount : mesh->vertexCount;
        mesh->attributes.push_back({name, size, numbersOfBytes<float>(floats), perInstance});
        if (size < 1 || size > 16 || mesh->attributes.back().values.size() != count * size)
            return nullptr;
    }
    return mesh;
}

}  // namespace

DecodedMesh decodedMeshOf(MeshFile file) {
    DecodedMesh decoded{
        {}, std::move(file.refusal), std::move(file.remarks), std::move(file.companions)};
    if (!file.mesh) return decoded;
    const Mesh& mesh = *file.mesh;
    MeshGeometry geometry{
        mesh.primitive, mesh.vertexCount, mesh.instanceCount, {}, bytesOfNumbers(mesh.indices),
        mesh.fit};
    for (const auto& [name, size, values, perInstance] : mesh.attributes)
        geometry.attributes.push_back({name, size, bytesOfNumbers(values), perInstance});
    decoded.geometry = std::move(geometry);
    return decoded;
}

std::optional<Failure> storeMesh(const std::string& name, const std::optional<DecodedMesh>& decoded,
                                 Bundle& bundle) {
    const auto files = std::make_shared<MeshFiles>(bundle.meshes ? *bundle.meshes : MeshFiles());
    files->erase(name);
    if (decoded && decoded->capture) {
        const std::vector<std::uint8_t>& bytes = decoded->capture->data;
        (*files)[name] =
            readCaptureFile({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    } else if (decoded) {
        MeshFile& file =
            (*files)[name] = {nullptr, decoded->refusal, decoded->remarks, decoded->companions};
        if (decoded->geometry) file.mesh = meshOfGeometry(*decoded->geometry);
        if (decoded->geometry && !file.mesh)
            return Failure{FailureKind::Malformed,
                           "the counts of the mesh `" + name + "` disagree"};
    }
    bundle.meshes = files;
    return std::nullopt;
}

}  // namespace fragscope::api
