#pragma once

// How a site's raw values become a picture. The rule is written once, in color_rule.h, in what
// GLSL and C++ have in common: the GPU's second pass and `paint` run the same text.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "draw/raster.h"
#include "draw/texture.h"
#include "inspect/outline.h"
#include "program/type.h"

namespace fragscope {

enum class MapKind : std::uint8_t {
    Color,     // As itself, over a dark chequer where a fourth component lets that through.
               // One of its channels alone is grey.
    Signed,    // Orange above zero, blue below, contours, and a white line at zero.
    Grey,      // Black at `low`, white at `high`.
    Channels,  // x, y and z as red, green and blue, each from `low` to `high`.
    Integer,   // A colour for each whole number; a ramp when there are many.
    Boolean,   // Light for true, dark for false; a vector's components as channels.
    Heat,      // For counts, from `low` to `high`.
    Slope,     // Neutral at 1, blue below and red above.
};

struct ValueRange {
    float low = 0;
    float high = 1;

    bool operator==(const ValueRange&) const = default;
};

/// In every map NaN is magenta, an infinity cyan, and a pixel that never got there hatched.
struct ColorMap {
    MapKind kind = MapKind::Color;
    int components = 1;  // How many of a Raster's four numbers count.
    ValueRange range;
    float pixelRatio = 1;  // Pixels to a CSS pixel, which sets the width of hatching and contours.
    std::array<std::string, 3> names{"x", "y", "z"};  // Of the channels, for the legend.

    bool operator==(const ColorMap&) const = default;

    /// The `style` and `scale` arguments of `mapColor`.
    [[nodiscard]] std::array<float, 8> uniforms() const;
};

/// The map that suits a type, with a range of 0 to 1. `plain` asks for grey in place of Signed.
[[nodiscard]] ColorMap colorMapFor(const Type& type, bool isColor, bool plain = false);
/// The same for a site, or for its part that holds `scalar`. It knows that a Shadertoy shader's
/// alpha means nothing.
[[nodiscard]] ColorMap colorMapFor(const Outline& outline, SiteId site, bool plain = false,
                                   std::optional<std::uint32_t> scalar = {});
/// The finite numbers of some components, from at most a few ten thousand of the reached pixels.
[[nodiscard]] std::vector<float> sampleNumbers(const Raster& raster, int first, int count);
/// The range of the reached, finite values without their outliers. The Raster may be a sample of
/// the one whose `spread` is given.
[[nodiscard]] ValueRange usualRange(int components, const Raster& raster, const Spread& spread);
/// The range that suits a map of such values. That of a vector with a negative component has zero
/// in its middle, and that of a unit vector is then -1 to 1.
[[nodiscard, gnu::abi_tag("deferred")]] ValueRange fitRange(const ColorMap& map,
                                                            const Raster& raster,
                                                            const Spread& spread);
[[nodiscard]] inline ValueRange fitRange(const ColorMap& map, const Raster& raster) {
    return fitRange(map, raster, spreadOf(raster, map.components));
}

/// GLSL ES 3.00, with no `#version` or precision, that defines
///     vec3 mapColor(vec4 value, bool reached, vec2 change, vec2 pixel, vec4 style, vec4 scale)
/// `pixel` is gl_FragCoord.xy. `change` is the difference in `value.x` across the pixel's 2×2 quad,
/// along its row and its column: `texel(p | 1) - texel(p & ~1)`; 0 where either is unreached or
/// outside the picture.
[[nodiscard]] std::string_view colorMapGlsl();
/// The same on the CPU. Opaque.
[[nodiscard, gnu::abi_tag("deferred")]] Image paint(const ColorMap& map, const Raster& raster);

/// A Raster of the shader's own colour, with straight alpha, over a background. A buffer's fourth
/// number is data, and so its picture is drawn as `opaque`.
[[nodiscard]] Image composite(const Raster& raster, const std::array<float, 3>& background,
                              bool opaque = false);

struct Legend {
    static constexpr bool kIsDeferred = true;  // See api/codec.h.
    using Rgb = std::array<std::uint8_t, 3>;
    struct Key {
        Rgb color{};
        std::string label;
    };

    std::vector<Rgb> ramp;  // Evenly from `low` to `high`. Empty where the keys say it all.
    std::string low;        // With a "≤" if lower values have its colour too.
    std::string high;
    std::vector<Key> keys;  // `true` and `false`; `x`, `y`, `z`; a few integers; NaN if it occurs.
    std::string note;       // "contours every 0.1"
    bool hatched = false;   // Some pixel did not get there.
};

[[nodiscard, gnu::abi_tag("deferred")]] Legend legendOf(const ColorMap& map, const Spread& spread,
                                                        std::string note = {});

}  // namespace fragscope
