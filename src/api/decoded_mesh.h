#pragma once

// A mesh on its way from the decoder's module, through a script, to a figure's.

#include <optional>
#include <string>
#include <vector>

#include "api/message.h"
#include "draw/mesh_store.h"

namespace fragscope {
struct Bundle;
}

namespace fragscope::api {

struct VertexValues {
    std::string name;
    std::uint32_t size = 1;
    Bytes floats;
    bool perInstance = false;
};

/// As a Mesh.
struct MeshGeometry {
    Primitive primitive = Primitive::Triangles;
    std::uint32_t vertexCount = 0;
    std::uint32_t instanceCount = 1;
    std::vector<VertexValues> attributes;
    Bytes indices;
    Mesh::Fit fit;
};

/// As a MeshFile.
struct DecodedMesh {
    std::optional<MeshGeometry> geometry;
    std::string refusal;
    std::vector<std::string> remarks;
    std::vector<std::string> companions;
    std::optional<Bytes>
        capture{};  // In place of all that: the file as it is, for the figure to read.
};

[[nodiscard]] DecodedMesh decodedMeshOf(MeshFile file);
/// Replaces what a Bundle has under this name, and with none, drops it. It fails, and changes
/// nothing, unless the geometry keeps the promises of a Mesh.
[[nodiscard]] std::optional<Failure> storeMesh(const std::string& name,
                                               const std::optional<DecodedMesh>& decoded,
                                               Bundle& bundle);

}  // namespace fragscope::api
