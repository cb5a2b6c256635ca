#pragma once

#include <string_view>
#include <vector>

#include "program/shader.h"

namespace fragscope {

/// Which of the fragment stage's values are colours, by their ids.
struct ColorGuess {
    std::vector<bool> sites;
    std::vector<bool> variables;
};

/// A vec3 or a vec4 is a colour if it is the output, has `@color`, is named like one, or is mixed
/// into one without ever being used as a position or a direction.
[[nodiscard]] ColorGuess guessColors(const Shader& shader, const Program& program);
[[nodiscard]] bool isNamedAsColor(std::string_view name, const Type& type);

}  // namespace fragscope
