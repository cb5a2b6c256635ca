#pragma once

#include "front/pragmas.h"
#include "front/source_set.h"
#include "program/shader.h"

namespace fragscope {

/// Each stage has its own StructTypes, so they are compared by what they hold.
[[nodiscard]] bool sameAcrossStages(const Type& a, const Type& b);

/// Checks that the stages of `shader` fit together, and lays out the uniforms that they share.
void linkStages(Shader& shader, const Pragmas& pragmas, SourceSet& files);

}  // namespace fragscope
