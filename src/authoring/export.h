#pragma once

// A shader as code that runs without Fragscope, with its comments and credits.

#include <string>
#include <vector>

#include "draw/inputs.h"

namespace fragscope {

struct Export {
    /// A uniform of the exported code.
    struct Binding {
        std::string name;
        const Uniform* uniform = nullptr;  // What it stands for.
    };

    std::string refusal;  // Why there is no code, if there is none.
    std::string vertex;
    std::string fragment;
    std::vector<Binding> bindings;
};

/// One Image tab. The uniforms keep the values that they have in `inputs`, the fragment stage
/// stands in for the vertex stage, and the colour lies over the background. Bindings are channels.
[[nodiscard]] Export exportForShadertoy(const Shader& shader, const Inputs& inputs);

/// Both stages in GLSL ES 3.00, less the `#version` line, which three.js writes. The vertex stage
/// draws a strip of four vertices, and has no attributes.
[[nodiscard]] Export exportForWebGl(const Shader& shader);

/// Puts a refusal in place of `code` unless `sources`, which hold it, compile.
void refuseUnlessSound(const Sources& sources, Export& code);

/// What an input holds where there is no vertex stage: `uv`, a vec4, cut to the input's size.
[[nodiscard]] std::string defaultInput(const Variable& input, const std::string& uv);

/// Whether `variable` is one of the author's that the vertex stage has to supply.
[[nodiscard]] inline bool isVarying(const Variable& variable) {
    return variable.storage == Storage::Input && variable.system == SystemValue::None;
}

}  // namespace fragscope
