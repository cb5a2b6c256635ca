#pragma once

#include <vector>

#include "glsl/pragmas.h"
#include "glsl/preprocessor.h"

namespace fragscope {

/// Whether preprocessed code has a `mainImage` and no `main`.
[[nodiscard]] bool isShadertoyCode(std::span<const Token> tokens, Preprocessor& preprocessor);

/// Puts Shadertoy's uniforms before `tokens`, and after them a `main` that calls `mainImage`.
void wrapShadertoyCode(std::vector<Token>& tokens, const Pragmas& pragmas,
                       Preprocessor& preprocessor, FileSet& files);

}  // namespace fragscope
