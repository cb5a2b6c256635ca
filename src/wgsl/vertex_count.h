#pragma once

#include "front/source_set.h"
#include "program/program.h"

namespace fragscope::wgsl {

/// So many vertices are drawn as a strip of two triangles, and any other number as a list.
inline constexpr std::uint32_t kStripVertices = 4;

/// How many vertices a stage that has no attributes was written for, going by what it does with
/// `vertex_index`. The call that draws it is not in the text.
[[nodiscard]] std::uint32_t usualVertexCount(const Program& vertex, const SourceSet& files);

}  // namespace fragscope::wgsl
