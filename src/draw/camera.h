#pragma once

#include <vector>

#include "draw/inputs.h"

namespace fragscope {
inline namespace deferred {

/// For a HostInput that `isOfCamera`: matrices by column. It follows the shader's `@orbit` uniform
/// and its model matrix, as they stand in `inputs`.
[[nodiscard]] std::vector<double> cameraNumbers(const Shader& shader, const Uniform& uniform,
                                                const Inputs& inputs);

}  // namespace deferred
}  // namespace fragscope
