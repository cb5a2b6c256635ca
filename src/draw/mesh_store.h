#pragma once

// The one place that turns what a shader's text asks to draw into a Mesh.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "draw/mesh.h"
#include "program/diagnostic.h"

namespace fragscope {

inline namespace deferred {
class Capture;  // capture/capture.h
}  // namespace deferred

struct MeshFile {
    std::shared_ptr<const Mesh> mesh{};
    /// Why there is none, worded to follow the file's name: "is cut short".
    std::string refusal{};
    /// Where the mesh is not just what the file has, in the same manner: "lacks normals, so…".
    std::vector<std::string> remarks{};
    std::vector<std::string> companions{};     // The files that it names, found or not.
    std::shared_ptr<const Capture> capture{};  // In place of `mesh`: each of its draws has its own.
};

/// By their names in `DrawCall::mesh`.
using MeshFiles = std::map<std::string, MeshFile>;

/// A mesh whose vertices were joined anew, or bare vertices if there is no `source`.
struct RejoinedMesh {
    std::shared_ptr<const Mesh> source;
    std::shared_ptr<const Mesh> mesh;
    bool isTurned = false;  // See `DrawCall::turnsTexCoords`.
    bool firstIsFlat = false;
};

/// A draw always gets the same object, so that Inputs made twice compare equal and the GPU keeps
/// its copy. Any draw but `isOneQuad` calls deferred code.
class MeshStore {
public:
    /// Null is as good as none.
    void setFiles(std::shared_ptr<const MeshFiles> files) { files_ = std::move(files); }

    /// For `Inputs::mesh`. It has no vertices if there is a fault.
    [[nodiscard]] std::shared_ptr<const Mesh> meshFor(const DrawCall& call) const;
    /// Null unless that is what it draws.
    [[nodiscard, gnu::abi_tag("deferred")]] const Capture* captureFor(const DrawCall& call) const;
    /// Why that draws nothing, as an error at the pragma that is the cause.
    [[nodiscard]] std::optional<Diagnostic> faultOf(const DrawCall& call) const;
    /// That fault, or else its file's remarks as a note.
    [[nodiscard]] std::vector<Diagnostic> findingsOn(const DrawCall& call) const;

private:
    std::shared_ptr<const MeshFiles> files_;
    mutable std::vector<RejoinedMesh> rejoined_;
};

}  // namespace fragscope
