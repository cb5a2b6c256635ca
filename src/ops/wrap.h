#pragma once

#include <cstdint>

namespace fragscope {

/// What lies beyond an image's edge.
enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

/// A read is brought this near to the image, so that its texels can be counted in an `int`.
inline constexpr float kFarthestTexel = 0x1p30F;

/// The texel that is read for `index`, along an axis that has `size`.
[[gnu::always_inline]] inline int wrapped(int index, int size, Wrap wrap) {
    if (index >= 0 && index < size) return index;
    if (wrap == Wrap::Clamp) return index < 0 ? 0 : size - 1;
    const int period = wrap == Wrap::Mirror ? 2 * size : size;
    const int phase = index % period + (index % period < 0 ? period : 0);
    return phase < size ? phase : period - 1 - phase;
}

}  // namespace fragscope
