#include "inspect/color_map.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "inspect/color_rule.h"
#include "inspect/format.h"

namespace fragscope {
namespace {

static_assert(color_rule::kMapColor == static_cast<int>(MapKind::Color) &&
              color_rule::kMapSigned == static_cast<int>(MapKind::Signed) &&
              color_rule::kMapGrey == static_cast<int>(MapKind::Grey) &&
              color_rule::kMapChannels == static_cast<int>(MapKind::Channels) &&
              color_rule::kMapInteger == static_cast<int>(MapKind::Integer) &&
              color_rule::kMapBoolean == static_cast<int>(MapKind::Boolean) &&
              color_rule::kMapSlope == static_cast<int>(MapKind::Slope));

constexpr std::size_t kMostRangeSamples = 1 << 15;
constexpr double kOutlierShare = 0.02;
constexpr int kRampLength = 64;

/// 1, 2 or 5 times a power of ten, giving ten to twenty-five contours over the range.
float contourStep(ValueRange range) {
    const double tenth = (static_cast<double>(range.high) - range.low) / 10;
    if (!(tenth > 1e-30)) return 0;
    const double power = powerOfTenUpTo(tenth);
    return static_cast<float>(power * (tenth >= 5 * power ? 5 : tenth >= 2 * power ? 2 : 1));
}

ValueRange rangeWithoutOutliers(std::vector<float> numbers, float least, float most) {
    if (numbers.empty()) return {least, most};
    const auto skipped =
        static_cast<std::ptrdiff_t>(kOutlierShare * static_cast<double>(numbers.size()));
    std::ranges::nth_element(numbers, numbers.begin() + skipped);
    const float low = numbers[skipped];
    std::ranges::nth_element(numbers, numbers.end() - 1 - skipped);
    const float high = *(numbers.end() - 1 - skipped);
    // A small shape on a flat ground is the subject, not an outlier.
    if (low == high) return {least, most};
    // Nor is an extreme that lies close to the rest.
    const float margin = (high - low) / 2;
    return {least >= low - margin ? least : low, most <= high + margin ? most : high};
}

/// With zero in the middle, a component's sign decides whether it is lighter than mid grey.
ValueRange centeredOnZero(ValueRange range) {
    const float reach = std::max(-range.low, range.high);
    // A unit vector's largest component is at least 0.57, and may be rounded past 1.
    return reach > 0.5F && reach < 1.0001F ? ValueRange{-1, 1} : ValueRange{-reach, reach};
}

/// From 0 to 1, with NaN as 0.
float saturated(float share) { return share > 0 ? std::min(share, 1.0F) : 0; }

std::uint8_t byteOf(float share) {
    return static_cast<std::uint8_t>(std::lrint(saturated(share) * 255));
}

class MapPainter {
public:
    explicit MapPainter(const ColorMap& map) {
        const std::array<float, 8> u = map.uniforms();
        style_ = {u[0], u[1], u[2], u[3]};
        scale_ = {u[4], u[5], u[6], u[7]};
    }

    Legend::Rgb operator()(const std::array<float, 4>& value, bool reached = true,
                           glm::vec2 change = {}, glm::vec2 pixel = {}) const {
        const glm::vec3 color = color_rule::mapColor({value[0], value[1], value[2], value[3]},
                                                     reached, change, pixel, style_, scale_);
        return {byteOf(color.x), byteOf(color.y), byteOf(color.z)};
    }

private:
    glm::vec4 style_{};
    glm::vec4 scale_{};
};

/// From the pixel at `from` to the one `stride` further on.
float changeAcross(const Raster& raster, std::size_t from, std::size_t stride) {
    const bool both = (raster.flags[from] & raster.flags[from + stride] & kReached) != 0;
    return both ? raster.values[from + stride][0] - raster.values[from][0] : 0;
}

void addComponentKeys(const ColorMap& map, Legend& legend) {
    for (int i = 0; i < std::min(map.components, 3); ++i) {
        Legend::Rgb color{};
        color.at(i) = 255;
        legend.keys.push_back({color, map.names.at(i)});
    }
}

void addRemark(const std::string& remark, Legend& legend) {
    legend.note += (legend.note.empty() ? "" : "; ") + remark;
}

/// The ends of a range that leaves values out must not be taken for the least and the most.
void markTrimmedEnds(ValueRange range, const Spread& spread, Legend& legend) {
    const std::string least = formatBrief(spread.least);
    const std::string most = formatBrief(spread.most);
    const bool below = spread.least < range.low && least != formatBrief(range.low);
    const bool above = spread.most > range.high && most != formatBrief(range.high);
    if (below) legend.low.insert(0, "≤ ");
    if (above) legend.high.insert(0, "≥ ");
    if (below || above) addRemark("trimmed: values run from " + least + " to " + most, legend);
}

void addRamp(ColorMap map, Legend& legend) {
    // One ramp serves all the channels.
    if (map.kind == MapKind::Color || map.kind == MapKind::Channels) map.kind = MapKind::Grey;
    const MapPainter painter(map);
    const auto [low, high] = map.range;
    for (int i = 0; i < kRampLength; ++i) {
        legend.ramp.push_back(
            painter({std::lerp(low, high, static_cast<float>(i) / (kRampLength - 1))}));
    }
    legend.low = formatBrief(low);
    legend.high = formatBrief(high);
}

}  // namespace

std::array<float, 8> ColorMap::uniforms() const {
    return {static_cast<float>(kind),
            static_cast<float>(components),
            pixelRatio,
            0,
            range.low,
            range.high,
            contourStep(range),
            0};
}

ColorMap colorMapFor(const Type& type, bool isColor, bool plain) {
    const int count = static_cast<int>(std::clamp(type.scalarCount(), 1U, 4U));
    if (isColor) return {MapKind::Color, count};
    if (type.base == Base::Bool) return {MapKind::Boolean, std::min(count, 3)};
    if (count > 1) return {MapKind::Channels, count};
    if (plain) return {MapKind::Grey};
    return {type.baseAt(0) == Base::Float ? MapKind::Signed : MapKind::Integer};
}

ColorMap colorMapFor(const Outline& outline, SiteId site, bool plain,
                     std::optional<std::uint32_t> scalar) {
    const ValuePart part = outline.partOf(site, scalar);
    ColorMap map = colorMapFor(part.type, part.isColor, plain);
    for (std::uint32_t i = 0; i < std::min(part.type.scalarCount(), 3U); ++i) {
        map.names.at(i) = nameOfScalar(part.type, i);
    }
    if (map.kind == MapKind::Color && outline.ignoresAlpha()) map.components = 3;
    return map;
}

std::vector<float> sampleNumbers(const Raster& raster, int first, int count) {
    std::vector<float> numbers;
    // An odd stride does not keep to the same columns of the usual even widths.
    const std::size_t stride = raster.values.size() / kMostRangeSamples | 1U;
    for (std::size_t i = 0; i < raster.values.size(); i += stride) {
        if ((raster.flags[i] & kReached) == 0) continue;
        for (const float number : std::span(raster.values[i]).subspan(first, count)) {
            if (std::isfinite(number)) numbers.push_back(number);
        }
    }
    return numbers;
}

ValueRange usualRange(int components, const Raster& raster, const Spread& spread) {
    if (spread.least > spread.most) return {};
    return rangeWithoutOutliers(sampleNumbers(raster, 0, std::min(components, 3)), spread.least,
                                spread.most);
}

ValueRange fitRange(const ColorMap& map, const Raster& raster, const Spread& spread) {
    if (map.kind == MapKind::Color || map.kind == MapKind::Boolean) return {};
    if (map.kind == MapKind::Slope) return {0, 2};
    const float least = spread.least;
    const float most = spread.most;
    if (least > most) return {};
    if (map.kind == MapKind::Integer && most - least < color_rule::kMostCategories)
        return {least, most};
    const ValueRange usual = usualRange(map.components, raster, spread);
    return map.kind == MapKind::Channels && least < 0 ? centeredOnZero(usual) : usual;
}

std::string_view colorMapGlsl() { return color_rule::kGlsl; }

Image paint(const ColorMap& map, const Raster& raster) {
    const MapPainter painter(map);
    const Rect rect = raster.rect;
    const auto width = static_cast<std::size_t>(rect.width);
    Image image{rect.width, rect.height, std::vector<std::uint8_t>(raster.values.size() * 4, 255)};
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        for (int x = rect.x; x < rect.x + rect.width; ++x) {
            glm::vec2 change{};
            if ((x & ~1) >= rect.x && (x | 1) < rect.x + rect.width) {
                change.x = changeAcross(raster, raster.indexOf({x & ~1, y}), 1);
            }
            if ((y & ~1) >= rect.y && (y | 1) < rect.y + rect.height) {
                change.y = changeAcross(raster, raster.indexOf({x, y & ~1}), width);
            }
            const std::size_t index = raster.indexOf({x, y});
            const Legend::Rgb color =
                painter(raster.values[index], (raster.flags[index] & kReached) != 0, change,
                        glm::vec2(x, y) + 0.5F);
            std::ranges::copy(color, &image.rgba[index * 4]);
            if ((raster.flags[index] & kExhausted) == 0) continue;
            std::ranges::transform(kExhaustedStripes[(x + y) / 4 % 2], &image.rgba[index * 4],
                                   byteOf);
        }
    }
    return image;
}

Image composite(const Raster& raster, const std::array<float, 3>& background, bool opaque) {
    const Rect rect = raster.rect;
    Image image{rect.width, rect.height, std::vector<std::uint8_t>(raster.values.size() * 4, 255)};
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        for (int x = rect.x; x < rect.x + rect.width; ++x) {
            const std::size_t index = raster.indexOf({x, y});
            const std::array<float, 4>& color = raster.values[index];
            for (std::size_t channel = 0; channel < 3; ++channel) {
                image.rgba[index * 4 + channel] =
                    byteOf((raster.flags[index] & kExhausted) != 0
                               ? kExhaustedStripes[(x + y) / 4 % 2][channel]
                               : glm::mix(background[channel], saturated(color[channel]),
                                          opaque ? 1 : saturated(color[3])));
            }
        }
    }
    return image;
}

Legend legendOf(const ColorMap& map, const Spread& spread, std::string note) {
    const MapPainter painter(map);
    const auto [low, high] = map.range;
    Legend legend{.note = std::move(note), .hatched = spread.hasUnreached};
    if (map.kind == MapKind::Boolean && map.components == 1) {
        legend.keys = {{painter({1}), "true"}, {painter({0}), "false"}};
    } else if (map.kind == MapKind::Boolean) {
        addComponentKeys(map, legend);
        addRemark("lit where true", legend);
    } else if (map.kind == MapKind::Integer && high - low < color_rule::kMostCategories) {
        for (int i = 0; i <= static_cast<int>(std::floor(high) - std::ceil(low)); ++i) {
            const float number = std::ceil(low) + static_cast<float>(i);
            legend.keys.push_back({painter({number}), formatBrief(number)});
        }
    } else {
        addRamp(map, legend);
    }
    if (map.kind == MapKind::Channels) {
        addComponentKeys(map, legend);
        if (low < 0 && low == -high) addRemark("0 is half lit", legend);
    }
    if (map.kind == MapKind::Signed && contourStep(map.range) > 0) {
        addRemark("contours every " + formatBrief(contourStep(map.range)), legend);
    }
    markTrimmedEnds(map.range, spread, legend);
    if (spread.hasNan) legend.keys.push_back({painter({NAN}), "NaN"});
    if (spread.hasInfinity) legend.keys.push_back({painter({INFINITY}), "infinite"});
    return legend;
}

}  // namespace fragscope
