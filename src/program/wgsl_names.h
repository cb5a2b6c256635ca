#pragma once

#include <string>

#include "program/type.h"

namespace fragscope::wgsl {

/// `vec3f`, `vec2<bool>`, `array<Light, 4>`, `texture_2d<f32>`.
[[nodiscard]] std::string nameOf(const Type& type);

}  // namespace fragscope::wgsl
