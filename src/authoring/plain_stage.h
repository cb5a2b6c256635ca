#pragma once

#include <string>

#include "authoring/line_comments.h"
#include "authoring/plain_names.h"
#include "draw/inputs.h"

namespace fragscope {

/// One stage's Program as GLSL ES 3.00, with no `#version`: all that its host supplied and its
/// dialect implied is written out, and macros and unused code are gone. An input that is set, and
/// an attribute that the mesh lacks, is a global with that value.
[[nodiscard]] std::string printPlainStage(const Shader& shader, const Program& program,
                                          const Inputs& inputs, PlainNames& names,
                                          LineComments& comments);

}  // namespace fragscope
