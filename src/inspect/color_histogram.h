#pragma once

// How a picture's values are spread, for choosing the range of its colours.

#include <string>
#include <vector>

#include "inspect/color_map.h"

namespace fragscope {

struct Histogram {
    static constexpr int kBins = 64;

    /// What the bins cover: the usual values, the range that would be fitted, and the map's own.
    ValueRange span;
    std::string low;  // With a "≤" if the first bin holds lower values too.
    std::string high;
    ValueRange range;  // The map's.
    double step = 0;   // A round number, to whose multiples a dragged end should keep.
    /// For each component that is drawn, each bin's height from 0 to 1. It is the square root of
    /// the bin's share of the fullest, or a flat background would leave nothing else to see.
    std::vector<std::vector<float>> heights;
};

/// The Raster may be a sample of the one whose `spread` is given.
[[nodiscard]] Histogram histogramOf(const ColorMap& map, const Raster& raster,
                                    const Spread& spread);

}  // namespace fragscope
