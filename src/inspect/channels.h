#pragma once

#include <cstdint>

namespace fragscope {

/// Some of a colour's four numbers, with a bit for each. Red's is the lowest.
using Channels = std::uint8_t;
inline constexpr Channels kAllChannels = 0b1111;

/// One of a fragment stage's outputs, by its location. The colour is 0.
using OutputIndex = std::int8_t;
inline constexpr OutputIndex kDepthOutput = -1;

[[nodiscard]] constexpr bool hasChannel(Channels channels, std::uint32_t channel) {
    return (channels >> channel & 1U) != 0;
}

}  // namespace fragscope
