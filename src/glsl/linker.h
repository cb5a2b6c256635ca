#pragma once

#include "glsl/file_set.h"
#include "glsl/pragmas.h"
#include "program/shader.h"

namespace fragscope {

/// Checks that the stages of `shader` fit together, and lays out the uniforms that they share.
void linkStages(Shader& shader, const Pragmas& pragmas, FileSet& files);

}  // namespace fragscope
