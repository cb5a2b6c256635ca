#pragma once

#include "front/pragmas.h"
#include "front/source_set.h"
#include "program/shader.h"

namespace fragscope {

/// Checks that the stages of `shader` fit together, and lays out the uniforms that they share.
void linkStages(Shader& shader, const Pragmas& pragmas, SourceSet& files);

}  // namespace fragscope
