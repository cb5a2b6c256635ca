#pragma once

// The colour of one pixel of a site's picture. What stands inside FRAGSCOPE_BOTH_LANGUAGES is
// compiled here as C++ with GLM and also kept as text for the GPU, so it may use only what both
// accept: no swizzles, no references, and a suffix on every float.

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string_view>

namespace fragscope::color_rule {
namespace {

using glm::abs, glm::clamp, glm::floatBitsToUint, glm::floor, glm::fract, glm::length, glm::max,
    glm::min, glm::mix, glm::mod, glm::sqrt, glm::vec2, glm::vec3, glm::vec4;
using uint = unsigned;

#define FRAGSCOPE_BOTH_LANGUAGES(...) \
    __VA_ARGS__                       \
    constexpr std::string_view kGlsl = #__VA_ARGS__;

// clang-format off
FRAGSCOPE_BOTH_LANGUAGES(

// MapKind's numbers.
const int kMapColor = 0;
const int kMapSigned = 1;
const int kMapGrey = 2;
const int kMapChannels = 3;
const int kMapInteger = 4;
const int kMapBoolean = 5;
const int kMapSlope = 7;

const float kMostCategories = 12.0f;

float shareOf(float value, float low, float high) {
    return high > low ? clamp((value - low) / (high - low), 0.0f, 1.0f) : 0.5f;
}

// Even in lightness from dark to light, so that it reads without telling hues apart.
vec3 heatColor(float share) {
    vec3 color = mix(vec3(0.05f, 0.04f, 0.16f), vec3(0.47f, 0.13f, 0.47f), shareOf(share, 0.0f, 0.33f));
    color = mix(color, vec3(0.93f, 0.40f, 0.20f), shareOf(share, 0.33f, 0.68f));
    return mix(color, vec3(0.99f, 0.95f, 0.65f), shareOf(share, 0.68f, 1.0f));
}

// Steps of five twelfths round the hue circle keep neighbouring numbers far apart.
vec3 categoryColor(float number) {
    float hue = 0.58f + mod(number * 5.0f, kMostCategories) / kMostCategories;
    vec3 pure = clamp(abs(fract(vec3(hue) + vec3(1.0f, 0.6667f, 0.3333f)) * 6.0f - 3.0f) - 1.0f, 0.0f, 1.0f);
    return mix(vec3(1.0f), pure, 0.6f) * (mod(number, 2.0f) < 0.5f ? 0.72f : 0.92f);
}

// How much of a pixel a line covers whose middle is `distancePx` away.
float lineCover(float distancePx, float halfWidthPx) {
    return clamp(halfWidthPx + 0.5f - distancePx, 0.0f, 1.0f);
}

vec3 signedColor(float value, float slope, vec4 scale, float pixelRatio) {
    vec3 color = vec3(0.09f, 0.09f, 0.1f);
    if (value > 0.0f) {
        color = mix(vec3(0.18f, 0.12f, 0.07f), vec3(0.87f, 0.56f, 0.24f),
                    sqrt(shareOf(value, max(scale.x, 0.0f), scale.y)));
    } else if (value < 0.0f) {
        color = mix(vec3(0.11f, 0.25f, 0.6f), vec3(0.36f, 0.62f, 0.94f),
                    shareOf(value, scale.x, min(scale.y, 0.0f)));
    }
    if (slope <= 0.0f || scale.z <= 0.0f) return color;
    // Contours fade where they would crowd, as at a jump, which has none.
    float spacingPx = scale.z / slope;
    float contourPx = abs(fract(value / scale.z + 0.5f) - 0.5f) * spacingPx;
    bool between = value > scale.x && value < scale.y;
    float strength = between ? 0.3f * shareOf(spacingPx / pixelRatio, 3.0f, 7.0f) : 0.0f;
    vec3 ink = value < 0.0f ? vec3(0.8f, 0.9f, 1.0f) : vec3(1.0f, 0.8f, 0.5f);
    color = mix(color, ink, strength * lineCover(contourPx, 0.5f * pixelRatio));
    if (scale.x >= 0.0f || scale.y <= 0.0f || spacingPx < 1.0f) return color;
    return mix(color, vec3(1.0f), 0.9f * lineCover(abs(value) / slope, 0.7f * pixelRatio));
}

// `style` is the kind, the count of components and the pixel ratio. `scale` is the range's low
// and high and the step between contours.
vec3 mapColor(vec4 value, bool reached, vec2 change, vec2 pixel, vec4 style, vec4 scale) {
    int kind = int(style.x);
    int components = int(style.y);
    if (!reached) {
        bool onStripe = mod((pixel.x + pixel.y) / style.z, 10.0f) < 2.0f;
        return onStripe ? vec3(0.3f, 0.32f, 0.36f) : vec3(0.13f, 0.14f, 0.16f);
    }
    // By their bits, since a driver may assume that isnan() is never true.
    uint largest = 0u;
    for (int i = 0; i < components; ++i) largest = max(largest, floatBitsToUint(value[i]) & 0x7FFFFFFFu);
    if (largest > 0x7F800000u) return vec3(1.0f, 0.0f, 1.0f);
    if (largest == 0x7F800000u) return vec3(0.0f, 1.0f, 1.0f);

    float share = shareOf(value.x, scale.x, scale.y);
    if (kind == kMapGrey || (kind == kMapColor && components == 1)) return vec3(share);
    if (kind == kMapColor || kind == kMapChannels) {
        vec3 color = vec3(share, components > 1 ? shareOf(value.y, scale.x, scale.y) : 0.0f,
                          components > 2 ? shareOf(value.z, scale.x, scale.y) : 0.0f);
        if (kind == kMapChannels || components < 4) return color;
        vec2 cell = floor(pixel / (8.0f * style.z));
        return mix(vec3(0.06f + 0.05f * mod(cell.x + cell.y, 2.0f)), color, clamp(value.w, 0.0f, 1.0f));
    }
    if (kind == kMapSigned) {
        bool steady = (floatBitsToUint(abs(change.x) + abs(change.y)) & 0x7FFFFFFFu) < 0x7F800000u;
        return signedColor(value.x, steady ? length(change) : 0.0f, scale, style.z);
    }
    if (kind == kMapBoolean) {
        vec3 truth = components == 1 ? vec3(value.x) : vec3(value.x, value.y, components > 2 ? value.z : 0.0f);
        return mix(vec3(0.08f, 0.1f, 0.15f), vec3(0.93f, 0.95f, 0.9f), truth);
    }
    if (kind == kMapSlope) {
        vec3 color = mix(vec3(0.15f, 0.35f, 0.8f), vec3(0.85f, 0.86f, 0.84f), shareOf(value.x, scale.x, 0.98f));
        return mix(color, vec3(0.85f, 0.12f, 0.1f), sqrt(shareOf(value.x, 1.02f, scale.y)));
    }
    if (kind == kMapInteger && scale.y - scale.x < kMostCategories) {
        return value.x < scale.x || value.x > scale.y ? vec3(0.45f) : categoryColor(value.x);
    }
    return heatColor(share);
}

)
// clang-format on

#undef FRAGSCOPE_BOTH_LANGUAGES

}  // namespace
}  // namespace fragscope::color_rule
