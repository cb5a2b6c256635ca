#pragma once

// What comments say of a uniform: to Fragscope in annotations, and to a person in the note of
// bindings.

#include <string>

#include "draw/inputs.h"
#include "translate/names.h"

namespace fragscope::wgsl {

struct SamplerImage {
    std::string name;
    Sampling sampling;
};

/// Each after a space. The default is the variable's value in `inputs`.
[[nodiscard]] std::string annotationsOf(const Shader& shader, const Variable& variable,
                                        const Inputs& inputs, ModuleNames& names);
/// Likewise, of a texture.
[[nodiscard]] std::string annotationOf(const SamplerImage& image);

/// What a program should put in it: "the time in seconds".
[[nodiscard]] std::string meaningOf(const Shader& shader, const Variable& variable,
                                    const Inputs& inputs);
[[nodiscard]] std::string meaningOf(const SamplerImage& image);
[[nodiscard]] std::string meaningOf(const Sampling& sampling);

}  // namespace fragscope::wgsl
