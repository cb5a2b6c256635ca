#include "draw/mesh_store.h"

#include <algorithm>
#include <numeric>

#include "draw/builtin_meshes.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// Each edge once, however many triangles share it.
std::vector<std::uint32_t> edgesOf(const std::vector<std::uint32_t>& triangles) {
    std::vector<std::uint64_t> edges;
    edges.reserve(triangles.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const auto [low, high] = std::minmax(triangles[i], triangles[i % 3 == 2 ? i - 2 : i + 1]);
        if (low != high) edges.push_back(std::uint64_t{low} << 32U | high);
    }
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    std::vector<std::uint32_t> indices;
    for (const std::uint64_t edge : edges) {
        indices.push_back(static_cast<std::uint32_t>(edge >> 32U));
        indices.push_back(static_cast<std::uint32_t>(edge));
    }
    return indices;
}

/// Points and lines are joined into something larger as GL would: in order, and without those
/// that are left over.
Mesh rejoin(Mesh mesh, Primitive primitive) {
    if (primitive == Primitive::Points || mesh.indices.empty()) {
        mesh.indices.resize(mesh.vertexCount);
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    } else if (mesh.primitive == Primitive::Triangles) {
        mesh.indices = edgesOf(mesh.indices);
    }
    mesh.primitive = primitive;
    mesh.indices.resize(std::size_t{mesh.primitiveCount()} * cornersOf(primitive));
    return mesh;
}

void turnTexCoords(Mesh& mesh) {
    for (Mesh::Attribute& attribute : mesh.attributes) {
        if (attribute.name != "uv" || attribute.size != 2) continue;
        for (std::size_t v = 1; v < attribute.values.size(); v += 2)
            attribute.values[v] = 1 - attribute.values[v];
    }
}

/// Each triangle still faces the same way.
void putFirstVerticesLast(Mesh& mesh, bool isStrip) {
    const std::size_t corners = cornersOf(mesh.primitive);
    for (std::size_t at = 0; at + corners <= mesh.indices.size(); at += corners) {
        const std::span<std::uint32_t> own = std::span(mesh.indices).subspan(at, corners);
        // In a strip, a triangle's first vertex is its earliest, wherever the winding puts it.
        const auto first = isStrip ? std::ranges::min_element(own) : own.begin();
        std::ranges::rotate(own, first + 1);
    }
}

std::shared_ptr<const Mesh> rejoinOnce(const std::shared_ptr<const Mesh>& source,
                                       const DrawCall& call, std::vector<RejoinedMesh>& made) {
    const Primitive own = source ? source->primitive : Primitive::Triangles;
    const Primitive primitive = call.primitive.value_or(own);
    if (source && primitive == own && !call.turnsTexCoords && !call.firstIsFlat) return source;
    for (const RejoinedMesh& each : made) {
        if (each.source == source && each.mesh->primitive == primitive &&
            each.isTurned == call.turnsTexCoords && each.firstIsFlat == call.firstIsFlat &&
            (source || each.mesh->vertexCount == call.bareVertices)) {
            return each.mesh;
        }
    }
    std::erase_if(made, [](const RejoinedMesh& each) { return each.mesh.use_count() == 1; });
    Mesh mesh = source ? *source : Mesh{.vertexCount = call.bareVertices};
    if (!source || primitive != own) mesh = rejoin(std::move(mesh), primitive);
    if (call.turnsTexCoords) turnTexCoords(mesh);
    if (call.firstIsFlat) putFirstVerticesLast(mesh, source == quadMesh());
    made.push_back(
        {source, std::make_shared<Mesh>(std::move(mesh)), call.turnsTexCoords, call.firstIsFlat});
    return made.back().mesh;
}

std::optional<Diagnostic> faultOfSize(const DrawCall& call, const Mesh& mesh) {
    const std::string primitives(nameOfMany(mesh.primitive));
    if (mesh.primitiveCount() == 0 && mesh.vertexCount >= cornersOf(mesh.primitive)) {
        return Diagnostic{Severity::Error, call.meshSpan,
                          "the mesh `" + printable(call.mesh) +
                              "` has no faces; `#pragma fragscope draw points` draws its vertices"};
    }
    if (mesh.primitiveCount() == 0) {
        return Diagnostic{Severity::Error, call.meshSpan,
                          "the mesh has too few vertices to make " + primitives};
    }
    const std::uint64_t instances = instancesOf(call, mesh);
    const bool ofVertices = instances * mesh.vertexCount > kMaxVertices;
    if (!ofVertices && instances * mesh.primitiveCount() <= kMaxPrimitives) return {};
    const std::uint32_t each = ofVertices ? mesh.vertexCount : mesh.primitiveCount();
    std::string message = "this draw has " + std::to_string(instances * each) + " " +
                          (ofVertices ? "vertices" : primitives);
    if (instances > 1)
        message += " (" + std::to_string(instances) + " instances of " + std::to_string(each) + ")";
    message += ", past the limit of " + std::to_string(ofVertices ? kMaxVertices : kMaxPrimitives);
    return Diagnostic{Severity::Error, call.instances > 1U ? call.instancesSpan : call.meshSpan,
                      message};
}

struct MeshOrFault {
    std::shared_ptr<const Mesh> mesh;
    std::optional<Diagnostic> fault;
};

MeshOrFault findMesh(const DrawCall& call, const MeshFiles* files,
                     std::vector<RejoinedMesh>& made) {
    MeshFile file{builtinMesh(call.mesh), "is missing"};
    if (call.namesFile() && files && files->contains(call.mesh)) file = files->at(call.mesh);
    if (file.capture) return {};
    if (call.namesFile() && !file.mesh) {
        if (!isMeshName(call.mesh))
            file.refusal = "is neither built in nor a .obj, .gltf or .glb file";
        return {nullptr, Diagnostic{Severity::Error, call.meshSpan,
                                    (call.isCaptured() ? "the capture `" : "the mesh `") +
                                        printable(call.mesh) + "` " + file.refusal}};
    }
    const std::shared_ptr<const Mesh> mesh = rejoinOnce(file.mesh, call, made);
    return {mesh, faultOfSize(call, *mesh)};
}

[[gnu::noinline]] std::shared_ptr<const Mesh> meshOrNothing(const DrawCall& call,
                                                            const MeshFiles* files,
                                                            std::vector<RejoinedMesh>& made) {
    static const std::shared_ptr<const Mesh> kNothing = std::make_shared<Mesh>();
    const MeshOrFault found = findMesh(call, files, made);
    return found.fault || !found.mesh ? kNothing : found.mesh;
}

[[gnu::noinline]] std::optional<Diagnostic> faultOfDraw(const DrawCall& call,
                                                        const MeshFiles* files,
                                                        std::vector<RejoinedMesh>& made) {
    return findMesh(call, files, made).fault;
}

[[gnu::noinline]] std::vector<Diagnostic> findingsOnDraw(const DrawCall& call,
                                                         const MeshFiles* files,
                                                         std::vector<RejoinedMesh>& made) {
    if (std::optional<Diagnostic> fault = faultOfDraw(call, files, made)) return {*fault};
    if (!call.namesFile()) return {};
    std::string note;
    for (const std::string& remark : files->at(call.mesh).remarks)
        note += (note.empty() ? "the mesh `" + printable(call.mesh) + "` " : "; it ") + remark;
    if (note.empty()) return {};
    return {Diagnostic{Severity::Note, call.meshSpan, note}};
}

}  // namespace
}  // namespace deferred

std::shared_ptr<const Mesh> MeshStore::meshFor(const DrawCall& call) const {
    return call.isOneQuad() ? quadMesh() : meshOrNothing(call, files_.get(), rejoined_);
}

const Capture* MeshStore::captureFor(const DrawCall& call) const {
    return files_ && files_->contains(call.mesh) ? files_->at(call.mesh).capture.get() : nullptr;
}

std::optional<Diagnostic> MeshStore::faultOf(const DrawCall& call) const {
    return call.isOneQuad() ? std::nullopt : faultOfDraw(call, files_.get(), rejoined_);
}

std::vector<Diagnostic> MeshStore::findingsOn(const DrawCall& call) const {
    if (call.isOneQuad()) return {};
    return findingsOnDraw(call, files_.get(), rejoined_);
}

}  // namespace fragscope
