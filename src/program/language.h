#pragma once

#include <cstdint>

namespace fragscope {

enum class Language : std::uint8_t { Glsl, Wgsl };

}  // namespace fragscope
