#pragma once

// The values that a script gives to the uniforms of a three.js material.

#include "hosts/script_literals.h"

namespace fragscope {
inline namespace deferred {

struct ThreeValue {
    std::vector<double> numbers;  // As GLSL has them: a matrix's by column, and a colour's linear.
    bool isColor = false;
};

/// Of `{ value: … }`, of `new Uniform(…)`, or of the bare value that drei takes. Nothing if the
/// script computes it, or if it is no list of numbers.
[[nodiscard]] std::optional<ThreeValue> valueOfUniform(ScriptLiterals& script,
                                                       ScriptTokens uniform);

}  // namespace deferred
}  // namespace fragscope
