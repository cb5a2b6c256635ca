// Requests that give a figure its mesh files, and that let an editor choose what is drawn.

#include "api/decoded_mesh.h"
#include "api/open_figure.h"
#include "authoring/mesh_pragma.h"

namespace fragscope::api {

/// It takes effect at the next `load`.
struct SetMesh {
    std::string name;
    std::optional<DecodedMesh> file;
};

struct NameMesh {
    std::string name;
};

struct MeshChoice {
    std::string mesh;  // Or the number of bare vertices.
};

namespace {

Result<Done> setMesh(OpenFigure& open, const SetMesh& request) {
    if (auto failure = storeMesh(request.name, request.file, open.next)) return *failure;
    return Done();
}

/// Of the pass on show. None if no mesh would make a difference to it.
std::optional<MeshChoice> giveMeshChoice(const OpenFigure& open) {
    const std::shared_ptr<const Shader> shader = open.figure.shader();
    if (!shader || !takesMesh(*shader) || open.figure.captured()) return std::nullopt;
    const DrawCall& draw = shader->draw;
    return MeshChoice{draw.mesh.empty() ? std::to_string(draw.bareVertices) : draw.mesh};
}

Result<EditedFile> giveTextWithMesh(const OpenFigure& open, const NameMesh& request) {
    const Shader* shader = open.figure.checked().shader.get();
    if (!shader) return noShader();
    return withMeshPragma(*shader, request.name);
}

constexpr std::array kMeshRoutes{
    deferredRoute<setMesh>("setMesh"),
    deferredRoute<giveMeshChoice>("meshChoice"),
    deferredRoute<giveTextWithMesh>("textWithMesh"),
};

}  // namespace

Routes<OpenFigure> meshRoutes() { return kMeshRoutes; }

}  // namespace fragscope::api
