#pragma once

#include <string>

#include "program/shader.h"

namespace fragscope {

/// The code that carries values from the vertex stage to the fragment stage's inputs. They are
/// packed into vectors, so that the stages need share no struct and no name.
struct VaryingCode {
    std::string vertexDeclarations;
    std::string stores;  // For the end of the vertex stage.
    std::string fragmentDeclarations;
    std::string loads;  // For the start of the fragment stage, once it has `vec4 fs_coord`.
};

[[nodiscard]] VaryingCode printVaryings(const Shader& shader);

}  // namespace fragscope
