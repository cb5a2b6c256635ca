#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace fragscope {

/// Counted from the bottom left, from 0.
struct Pixel {
    int x = 0;
    int y = 0;

    bool operator==(const Pixel&) const = default;
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Rect&) const = default;
    [[nodiscard]] bool holds(Pixel pixel) const {
        return pixel.x >= x && pixel.y >= y && pixel.x < x + width && pixel.y < y + height;
    }
};

enum PixelFlag : std::uint8_t {
    kCovered = 1,  // By something that the vertex stage draws.
    kDiscarded = 2,
    kExhausted = 4,  // It ran out of its operation or loop budget.
    kReached = 8,    // The Selector's occurrence ran.
};

/// Exhausted pixels are painted in diagonal stripes of these two colours, four pixels wide.
inline constexpr std::array<std::array<float, 3>, 2> kExhaustedStripes{
    {{0.8F, 0.1F, 0.1F}, {0.2F, 0.0F, 0.0F}}};

/// Raw values for a rectangle of a frame, bottom row first. Of a colour: zeros where uncovered,
/// discarded or exhausted. Of a Selector: the numbers padded with zeros, and all zeros where
/// kReached is not set.
struct Raster {
    Rect rect;
    std::vector<std::array<float, 4>> values;
    std::vector<std::uint8_t> flags;

    Raster() = default;
    explicit Raster(Rect area)
        : rect(area),
          values(static_cast<std::size_t>(area.width) * static_cast<std::size_t>(area.height)),
          flags(values.size()) {}

    [[nodiscard]] std::size_t indexOf(Pixel pixel) const {
        return static_cast<std::size_t>(pixel.y - rect.y) * static_cast<std::size_t>(rect.width) +
               static_cast<std::size_t>(pixel.x - rect.x);
    }
    /// These two are for whole rows of it.
    [[nodiscard]] Raster rowsIn(Rect rows) const;
    void putRows(const Raster& rows);
};

/// What holds of every pixel of a Raster, which no sample of it could tell.
struct Spread {
    /// Of the finite numbers in the first three components. With none, `least` is above `most`.
    float least = INFINITY;
    float most = -INFINITY;
    bool hasNan = false;
    bool hasInfinity = false;
    bool hasUnreached = false;
    bool hasExhausted = false;

    bool operator==(const Spread&) const = default;
    void add(const Spread& other);
};

/// `components` is how many of a pixel's four numbers count.
[[nodiscard]] Spread spreadOf(const Raster& raster, int components);
/// A larger `gapOnScreen` is one that a reader can see.
inline constexpr float kVisibleGap = 4.0F / 255;
/// The most that a channel differs by as a screen shows it, from 0 to 1.
[[nodiscard]] float gapOnScreen(const std::array<float, 4>& a, const std::array<float, 4>& b,
                                bool ignoresAlpha = false);

/// The Raster that a Selector of one of its four numbers alone would give. In one `ofColor`, the
/// pixels that got a colour count as reached.
[[nodiscard, gnu::abi_tag("deferred")]] Raster channelOf(Raster raster, int channel, bool ofColor);

}  // namespace fragscope
