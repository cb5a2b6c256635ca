#include <algorithm>
#include <cmath>

#include "draw/glyphs.h"
#include "draw/procedural.h"
#include "draw/stand_ins.h"

namespace fragscope {
inline namespace deferred {
namespace {

using glm::vec2;
using glm::vec3;
using glm::vec4;

float coverageOf(float distancePx) { return std::clamp(0.5F - distancePx, 0.0F, 1.0F); }

/// As shaders expect Shadertoy's font: code 0 at the top left, coverage in red, the gradient in
/// green and blue with y downwards, and in alpha a half plus the distance in cells.
Image fontGrid() {
    constexpr int kCells = 16;
    std::vector<std::vector<GlyphTexel>> fields(kCells);
    int fieldsRow = -1;
    return paintImage(kCells * kGlyphSide, kCells * kGlyphSide, [&](vec2 uv) {
        const glm::ivec2 place(uv * vec2(kCells * kGlyphSide));
        const int row = kCells - 1 - place.y / kGlyphSide;
        for (int column = 0; row != fieldsRow && column < kCells; ++column)
            fields[column] = glyphField(kCells * row + column);
        fieldsRow = row;
        const auto [distance, gradient] =
            fields[place.x / kGlyphSide][place.y % kGlyphSide * kGlyphSide + place.x % kGlyphSide];
        return vec4(coverageOf(distance), 0.5F + 0.5F * gradient.x, 0.5F - 0.5F * gradient.y,
                    0.5F + distance / kGlyphSide);
    });
}

/// Negative inside, and exact only beside the sides.
float outsideBox(vec2 point, vec2 centre, vec2 halfSize) {
    const vec2 beyond = glm::abs(point - centre) - halfSize;
    return std::max(beyond.x, beyond.y);
}

/// Houses, a road and a van: flat colours and sharp edges, for shaders that filter a photograph.
vec4 streetAt(vec2 uv) {
    vec3 color = ramp({0.55, 0.7, 0.9}, vec3(0.95), 0.4F, 0.7F, clouds(uv, {3, 6}, 5, 1));
    const auto paint = [&](vec3 ink, float distance) {
        color = glm::mix(color, ink, coverageOf(512 * distance));
    };
    const int house = static_cast<int>(5 * uv.x);
    const float roof = 0.6F + 0.08F * std::floor(4 * randomAt(house, 0, 2));
    paint(ramp({0.5, 0.3, 0.22}, {0.82, 0.76, 0.64}, 0, 1, randomAt(house, 0, 3)), uv.y - roof);
    const vec2 bay(1.0F / 15, 0.08F);
    const float window = outsideBox(glm::mod(uv - vec2(0, 0.04), bay), bay / 2.0F, {0.014, 0.024});
    paint(vec3(0.9), std::max(window - 0.004F, uv.y - roof));
    paint({0.12, 0.15, 0.2}, std::max(window, uv.y - roof));
    paint({0.6, 0.58, 0.55}, uv.y - 0.28F);
    paint({0.26, 0.26, 0.28}, uv.y - 0.24F);
    paint(vec3(0.9), outsideBox({glm::mod(uv.x, 0.2F), uv.y}, {0.1, 0.08}, {0.05, 0.005}));
    paint({0.75, 0.1, 0.08}, outsideBox(uv, {0.62, 0.27}, {0.17, 0.09}));
    paint({0.7, 0.8, 0.88}, outsideBox(uv, {0.52, 0.31}, {0.05, 0.03}));
    paint(vec3(0.05), glm::length(vec2(std::abs(uv.x - 0.62F) - 0.1F, uv.y - 0.18F)) - 0.032F);
    return {color * (0.88F + 0.24F * clouds(uv, {32, 32}, 4, 4)), 1};
}

/// Six frames of a bouncing ball, each 40 texels wide, with nothing around it.
vec4 spritesAt(vec2 uv) {
    const vec2 place = uv * vec2(256, 32);
    const float frame = std::floor(place.x / 40);
    const float phase = frame / 3 - 1;
    const vec2 offset = place - vec2(40 * frame + 20, 20 - 8 * phase * phase);
    const float radius = glm::length(offset);
    if (frame > 5 || radius > 11) return vec4(0);
    if (radius > 9.5F) return {0, 0, 0, 1};
    return std::abs(offset.x + phase * offset.y) < 3 ? vec4(1, 0.9, 0.7, 1) : vec4(1, 0.4, 0.6, 1);
}

vec3 colorBarsAt(vec2 uv) {
    if (uv.y < 0.34F) return vec3(uv.x);
    const auto bar = static_cast<unsigned>(7 - static_cast<int>(7 * uv.x));
    return 0.1F + 0.7F * vec3(bar >> 1U & 1U, bar >> 2U, bar & 1U);
}

/// A head and shoulders. `point` is in heights of the picture, from the middle of its bottom.
vec3 sitterAt(vec2 point, vec3 backdrop) {
    const float head = glm::length((point - vec2(0, 0.68)) / vec2(0.8, 1)) - 0.2F;
    const float body = glm::length(point / vec2(0.8, 1)) - 0.5F;
    const float eye = glm::length(vec2(std::abs(point.x) - 0.06F, point.y - 0.71F)) - 0.018F;
    const float light = 1 - 0.9F * point.x;
    vec3 color = glm::mix(backdrop, light * vec3(0.25, 0.3, 0.55), coverageOf(360 * body));
    color = glm::mix(color, light * vec3(0.78, 0.58, 0.46), coverageOf(360 * head));
    return glm::mix(color, vec3(0.1), coverageOf(360 * eye));
}

/// Writes white on black across the lower part, at half the size of the glyphs' fields.
Image withCaption(Image image, std::string_view text) {
    constexpr int kAdvance = kGlyphSide / 4;
    constexpr int kBottom = 24;
    int left = (image.width - kAdvance * static_cast<int>(text.size())) / 2;
    for (const char letter : text) {
        const std::vector<GlyphTexel> field = glyphField(letter);
        for (int y = 0; y < kGlyphSide / 2; ++y) {
            for (int x = 0; x < kAdvance; ++x) {
                const float distance = field[2 * y * kGlyphSide + kAdvance + 2 * x].distance / 2;
                std::fill_n(&image.rgba[4 * ((kBottom + y) * image.width + left + x)], 3,
                            static_cast<std::uint8_t>(255 * coverageOf(distance)));
            }
        }
        left += kAdvance;
    }
    return image;
}

}  // namespace

Image pictureStandIn(std::string_view name) {
    if (name == "font") return fontGrid();
    if (name == "street") return paintImage(512, 512, streetAt);
    if (name == "sprites") return paintImage(256, 32, spritesAt);
    const bool isWebcam = name == "webcam";
    const bool isBars = name == "video";
    const int height = isWebcam ? 480 : 360;
    Image still = paintImage(640, height, [&](vec2 uv) {
        if (isBars) return vec4(colorBarsAt(uv), 1);
        const vec3 backdrop =
            isWebcam ? vec3(0.62, 0.6, 0.55) * (0.6F + 0.5F * uv.y) : vec3(0.05, 0.64, 0.15);
        return vec4(sitterAt({(uv.x - 0.5F) * 640 / static_cast<float>(height), uv.y}, backdrop),
                    1);
    });
    return withCaption(std::move(still),
                       isWebcam ? " Stand-in for the webcam " : " Stand-in for a video ");
}

}  // namespace deferred
}  // namespace fragscope
