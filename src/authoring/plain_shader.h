#pragma once

// A shader whose own text WebGL2 would not read as Fragscope does, written again from its Programs.

#include <map>
#include <memory>
#include <string>

#include "draw/inputs.h"

namespace fragscope {

struct PlainShader {
    std::string refusal{};  // Why there is no shader, if there is none.
    /// In GLSL ES 3.00. It draws what the original does, and its uniforms are fed as those are,
    /// from the same places in `Inputs::uniforms`.
    std::shared_ptr<const Shader> shader{};
    /// For each of its `uniforms` and `stageInputs`.
    std::map<const Uniform*, const Uniform*> originals{};
};

/// Whether its host or its dialect adds to the text, or an input is the same everywhere.
[[nodiscard]] bool needsPlainCopy(const Shader& shader, const Inputs& inputs);
/// Of `inputs` it reads only which are set, and the names of the mesh's attributes.
[[nodiscard]] PlainShader plainCopyOf(const Shader& shader, const Inputs& inputs);

}  // namespace fragscope
