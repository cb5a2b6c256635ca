#pragma once

// What a shader draws, where its pragmas leave that open.

#include <string>

#include "front/pragmas.h"
#include "hosts/fitted_vertex.h"

namespace fragscope {

/// Both stages must be checked. A vertex stage that reads attributes gets a mesh that has some.
[[nodiscard]] DrawCall drawCallOf(const Shader& shader, const Pragmas& pragmas, SourceSet& files);
/// The name of the mesh's attribute that feeds this input of a vertex stage.
[[nodiscard, gnu::abi_tag("deferred")]] std::string attributeFor(const Program& vertex,
                                                                 const Variable& input);
/// Refuses more varyings than can be kept for every vertex, and warns of outputs that are never
/// set.
void checkVaryings(const Shader& shader, Reporter& reporter);
/// Adds an `@orbit` uniform if the shader is fed the camera's matrices and has none.
[[gnu::abi_tag("deferred")]] void addCamera(Shader& shader);

inline namespace deferred {

/// For a fragment stage that comes alone. Drops the pragmas that only ask for the quad.
[[nodiscard]] bool mayFitVertexStage(Pragmas& pragmas);
/// Gives it a mesh, and tells the reader what was guessed.
void announceFitted(const FittedVertex& fitted, const Shader& shader, Pragmas& pragmas,
                    SourceSet& files);

}  // namespace deferred
}  // namespace fragscope
