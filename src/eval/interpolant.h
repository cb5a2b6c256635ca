#pragma once

#include <optional>

#include "draw/raster.h"
#include "ops/simd.h"

namespace fragscope::eval {

/// How one scalar of a fragment input varies over a shape: `base + numerator / denominator`.
/// It is computed from a pixel's own coordinates, so that it does not depend on the tile.
struct Interpolant {
    struct Plane {
        float perX = 0;
        float perY = 0;
        float atOrigin = 0;

        [[nodiscard]] Floats at(Floats x, Floats y) const { return x * perX + y * perY + atOrigin; }
    };

    Word base = 0;
    std::optional<Plane> numerator{};    // Without it the input is `base`, of any type.
    std::optional<Plane> denominator{};  // Without it the input is the numerator alone.

    /// For pixels counted from the shape's origin.
    [[nodiscard, gnu::always_inline]] Floats at(Floats x, Floats y) const {
        const Floats constant = asFloats(Ints(intOf(base)));
        if (!numerator) return constant;
        return denominator ? constant + numerator->at(x, y) / denominator->at(x, y)
                           : numerator->at(x, y);
    }
    [[nodiscard]] Word at(Pixel pixel, Pixel origin) const {
        const Floats x(static_cast<float>(pixel.x - origin.x));
        const Floats y(static_cast<float>(pixel.y - origin.y));
        return wordOf(asInts(at(x, y)).get(0));
    }
};

}  // namespace fragscope::eval
