#pragma once

// What the program around a WGSL shader would most likely draw, and feed to it.

#include <optional>
#include <string>

#include "front/pragmas.h"
#include "wgsl/wgsl_files.h"

namespace fragscope::wgsl {

/// Adds a vertex stage for a fragment stage that has none, if it needs a mesh or asks for one.
[[nodiscard]] std::optional<std::uint32_t> fitVertexFile(const Shader& shader, Pragmas& pragmas,
                                                         WgslFiles& files);

/// Fills in the names that are fed, and what the pragmas leave open. Both stages are checked.
void supplyUsualDraw(const Shader& shader, Pragmas& pragmas, WgslFiles& files);

}  // namespace fragscope::wgsl
