#pragma once

#include <array>

#include "ops/quad.h"

namespace fragscope::eval {

/// The opposite of `trueLanes`: a quad of booleans, from the low four bits.
inline Floats quadMask(std::uint32_t bits) {
    alignas(16) static constexpr auto kMasks = [] {
        std::array<Word, 64> masks{};
        for (std::uint32_t at = 0; at < masks.size(); ++at)
            masks[at] = wordOf((at / 4 >> at % 4 & 1U) != 0);
        return masks;
    }();
    return loadQuad(&kMasks[(bits & 15U) * 4]);
}

/// One bit for each lane of a block that holds a true boolean.
inline std::uint32_t trueLanesOfBlock(const Word* block) {
    return trueLanes(loadQuad(block)) | trueLanes(loadQuad(block + 4)) << 4U |
           trueLanes(loadQuad(block + 8)) << 8U | trueLanes(loadQuad(block + 12)) << 12U;
}

}  // namespace fragscope::eval
