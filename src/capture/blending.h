#pragma once

// How a fragment's colour is mixed with what its target holds: section 4.1.7 of OpenGL ES 3.0.

#include <array>
#include <string>
#include <string_view>

#include "draw/texture.h"

namespace fragscope {
inline namespace deferred {

/// It holds WebGL's names for each choice.
struct Blending {
    std::array<std::string, 2> equations;  // For the colour, and for alpha.
    std::array<std::string, 4> factors;    // The fragment's and the target's, for each in turn.
    Texel color{};

    /// Whether WebGL 2 has all of those without an extension. If not, the rest mean nothing.
    [[nodiscard]] bool isKnown() const;
    [[nodiscard]] Texel mix(const Texel& fragment, const Texel& target) const;
    /// As a page would ask for it: "SRC_ALPHA, ONE_MINUS_SRC_ALPHA".
    [[nodiscard]] std::string text() const;
};

}  // namespace deferred
}  // namespace fragscope
