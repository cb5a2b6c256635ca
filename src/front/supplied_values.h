#pragma once

// What a HostSupply gives to uniforms. Each function needs `files.supply`.

#include "front/pragmas.h"
#include "hosts/supply.h"

namespace fragscope {
inline namespace deferred {

/// What the variable's comment and its `uniform` pragma say, or else what the host does.
[[nodiscard]] Annotation suppliedAnnotation(const Variable& variable, const Pragmas& pragmas,
                                            SourceSet& files);
/// Of each `uniform` pragma that names nothing in the linked shader.
void warnOfIdlePragmas(const Shader& shader, const Pragmas& pragmas, SourceSet& files);

/// Completes a sampler's annotation, once the text has had its say.
void addSuppliedImage(const Variable& sampler, const HostSupply& supply, Annotation& annotation);

}  // namespace deferred
}  // namespace fragscope
