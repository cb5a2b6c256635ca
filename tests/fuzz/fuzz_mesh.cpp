// Any bytes at all, as an OBJ file and as a glTF file, must give a refusal or a whole mesh.

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "meshes/read_mesh.h"

namespace fragscope {
namespace {

bool isWholeMesh(const Mesh& mesh) {
    const auto isVertex = [&](std::uint32_t index) { return index < mesh.vertexCount; };
    const auto isFull = [&](const Mesh::Attribute& attribute) {
        const std::size_t count = attribute.perInstance ? mesh.instanceCount : mesh.vertexCount;
        return attribute.values.size() == count * attribute.size &&
               std::ranges::all_of(attribute.values,
                                   [](float each) { return std::isfinite(each); });
    };
    return mesh.find("position") && mesh.indices.size() % cornersOf(mesh.primitive) == 0 &&
           std::ranges::all_of(mesh.indices, isVertex) &&
           std::ranges::all_of(mesh.attributes, isFull) && std::isfinite(mesh.fit.scale);
}

}  // namespace
}  // namespace fragscope

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    for (const char* name : {"a.obj", "a.gltf"}) {
        const fragscope::MeshFile file = fragscope::readMesh(
            name, bytes, [&](const std::string& /*name*/) { return std::string(bytes); });
        if (file.mesh ? !fragscope::isWholeMesh(*file.mesh) : file.refusal.empty()) std::abort();
    }
    return 0;
}
