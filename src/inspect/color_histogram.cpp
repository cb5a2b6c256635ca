#include "inspect/color_histogram.h"

#include <algorithm>
#include <cmath>

#include "inspect/format.h"

namespace fragscope {
namespace {

ValueRange histogramSpan(const ColorMap& map, const Raster& raster, const Spread& spread) {
    ValueRange span = map.range;
    for (const ValueRange other :
         {usualRange(map.components, raster, spread), fitRange(map, raster, spread)}) {
        span = {std::min(span.low, other.low), std::max(span.high, other.high)};
    }
    if (span.low < span.high) return span;
    // A constant is shown against zero.
    return span.low == 0 ? ValueRange()
                         : ValueRange{std::min(span.low, 0.0F), std::max(span.low, 0.0F)};
}

}  // namespace

Histogram histogramOf(const ColorMap& map, const Raster& raster, const Spread& spread) {
    const ValueRange span = histogramSpan(map, raster, spread);
    const double width = static_cast<double>(span.high) - span.low;
    Histogram histogram{.span = span,
                        .low = (spread.least < span.low ? "≤ " : "") + formatBrief(span.low),
                        .high = (spread.most > span.high ? "≥ " : "") + formatBrief(span.high),
                        .range = map.range,
                        .step = powerOfTenUpTo(width / 100)};
    float fullest = 1;
    for (int component = 0; component < std::min(map.components, 3); ++component) {
        std::vector<float>& bins = histogram.heights.emplace_back(Histogram::kBins);
        for (const double number : sampleNumbers(raster, component, 1)) {
            const double bin = (number - span.low) / width * Histogram::kBins;
            float& count = bins[static_cast<int>(std::clamp(bin, 0.0, Histogram::kBins - 1.0))];
            fullest = std::max(fullest, ++count);
        }
    }
    for (std::vector<float>& bins : histogram.heights) {
        for (float& bin : bins) bin = std::sqrt(bin / fullest);
    }
    return histogram;
}

}  // namespace fragscope
