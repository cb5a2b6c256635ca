#include "api/mesh_decoder.h"

#include "api/decoded_mesh.h"
#include "meshes/read_mesh.h"

namespace fragscope::api {

/// The reply's `companions` tell which files to bring the next time.
struct DecodeMesh {
    std::string name;
    Bytes file;
    std::map<std::string, Bytes> companions;
};

namespace {

std::string_view textOfBytes(const Bytes& bytes) {
    return {reinterpret_cast<const char*>(bytes.data.data()), bytes.data.size()};
}

DecodedMesh decodeMeshFile(const MeshDecoder& /*decoder*/, const DecodeMesh& request) {
    const auto readCompanion = [&](const std::string& name) -> std::optional<std::string> {
        const auto found = request.companions.find(name);
        if (found == request.companions.end()) return std::nullopt;
        return std::string(textOfBytes(found->second));
    };
    return decodedMeshOf(readMesh(request.name, textOfBytes(request.file), readCompanion));
}

}  // namespace

Routes<MeshDecoder> MeshDecoder::routes() {
    static constexpr std::array kRoutes{route<decodeMeshFile>("decode")};
    return kRoutes;
}

void MeshDecoder::handle(const std::string& name, const Exchange& exchange) {
    dispatch(routes(), *this, name, exchange);
}

}  // namespace fragscope::api
