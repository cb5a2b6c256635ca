#include "draw/raster.h"

#include <algorithm>
#include <cmath>

namespace fragscope {

void Spread::add(const Spread& other) {
    least = std::min(least, other.least);
    most = std::max(most, other.most);
    hasNan |= other.hasNan;
    hasInfinity |= other.hasInfinity;
    hasUnreached |= other.hasUnreached;
    hasExhausted |= other.hasExhausted;
}

Spread spreadOf(const Raster& raster, int components) {
    Spread spread;
    for (std::size_t i = 0; i < raster.values.size(); ++i) {
        const std::uint8_t flags = raster.flags[i] & (kReached | kExhausted);
        spread.hasExhausted |= (flags & kExhausted) != 0;
        spread.hasUnreached |= flags == 0;
        for (int component = 0; flags == kReached && component < components; ++component) {
            const float number = raster.values[i][component];
            spread.hasNan |= std::isnan(number);
            spread.hasInfinity |= std::isinf(number);
            if (!std::isfinite(number) || component == 3) continue;
            spread.least = std::min(spread.least, number);
            spread.most = std::max(spread.most, number);
        }
    }
    return spread;
}

float gapOnScreen(const std::array<float, 4>& a, const std::array<float, 4>& b, bool ignoresAlpha) {
    const auto shown = [](float channel) { return channel > 0 ? std::min(channel, 1.0F) : 0; };
    float gap = 0;
    for (std::size_t i = 0; i < (ignoresAlpha ? 3 : 4); ++i)
        gap = std::max(gap, std::abs(shown(a[i]) - shown(b[i])));
    return gap;
}

Raster channelOf(Raster raster, int channel, bool ofColor) {
    for (std::size_t i = 0; i < raster.values.size(); ++i) {
        raster.values[i] = {raster.values[i][channel]};
        if (ofColor && raster.flags[i] == kCovered) raster.flags[i] |= kReached;
    }
    return raster;
}

Raster Raster::rowsIn(Rect rows) const {
    Raster part(rows);
    const auto start = static_cast<std::ptrdiff_t>(indexOf({rect.x, rows.y}));
    std::copy_n(values.begin() + start, part.values.size(), part.values.begin());
    std::copy_n(flags.begin() + start, part.flags.size(), part.flags.begin());
    return part;
}

void Raster::putRows(const Raster& rows) {
    const auto start = static_cast<std::ptrdiff_t>(indexOf({rect.x, rows.rect.y}));
    std::ranges::copy(rows.values, values.begin() + start);
    std::ranges::copy(rows.flags, flags.begin() + start);
}

}  // namespace fragscope
