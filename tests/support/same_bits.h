#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace fragscope {

/// NaNs count as equal: WebAssembly does not fix their bits.
inline bool sameBits(float a, float b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) ||
           (std::isnan(a) && std::isnan(b));
}

}  // namespace fragscope
