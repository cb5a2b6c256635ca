#pragma once

// Where an `in` variable of either stage gets its value. The CPU and the GPU both ask here.

#include <span>

#include "draw/inputs.h"

namespace fragscope {

struct InputSource {
    /// The value that it was set to, which is the same everywhere. It wins unless it is empty.
    std::span<const Word> value{};
    /// For the vertex stage. What a shorter one lacks comes from (0, 0, 0, 1).
    const Mesh::Attribute* attribute = nullptr;
    const Variable* output = nullptr;  // For the fragment stage: the vertex stage's.

    /// Nothing feeds it. A vertex's then reads (0, 0, 0, 1), and a fragment's (u, v, 0, 1).
    [[nodiscard]] bool standsIn() const { return value.empty() && !attribute && !output; }
};

/// `input` is an Input of either stage, and no SystemValue. The result points into the arguments.
[[nodiscard]] InputSource sourceOf(const Shader& shader, const Inputs& inputs,
                                   const Variable& input);
/// For any variable.
[[nodiscard]] bool standsIn(const Shader& shader, const Inputs& inputs, const Variable& variable);

}  // namespace fragscope
