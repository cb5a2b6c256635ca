#pragma once

#include <array>
#include <utility>

namespace fragscope {

/// The frame of each shader that is compared.
struct Moment {
    static constexpr std::array kDate{2020, 4, 17, 40'000};  // Of frame 0.

    std::pair<int, int> size{64, 36};
    int frame = 102;
};

}  // namespace fragscope
