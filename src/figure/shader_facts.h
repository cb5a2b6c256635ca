#pragma once

// What a shader's uniforms let a reader do. A null shader has none of it.

#include <glm/vec3.hpp>

#include "draw/inputs.h"

namespace fragscope {

/// The `@orbit` uniform, or else the `@view`; null if there is neither.
[[nodiscard]] const Uniform* cameraOf(const Shader* shader);
/// The `@view`'s centre and zoom, or those of a view that has not moved.
[[nodiscard]] glm::dvec3 viewOf(const Shader* shader, const Inputs& inputs);
/// Of a `vec3`.
[[nodiscard]] glm::dvec3 vectorOf(const Uniform& uniform, const Inputs& inputs);

[[nodiscard]] bool usesInput(const Shader* shader, HostInput input);
/// Whether running the clock can change the picture.
[[nodiscard]] bool movesWithTime(const Shader* shader, const Inputs& inputs);

}  // namespace fragscope
