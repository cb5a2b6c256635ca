#include <algorithm>
#include <cmath>

#include "draw/procedural.h"
#include "draw/stand_ins.h"

namespace fragscope {
inline namespace deferred {
namespace {

using glm::vec2;
using glm::vec3;

/// Fine light and shade, about 1.
float grainOf(vec2 uv, float strength) {
    return 1 + strength * (2 * clouds(uv, {128, 128}, 2, 40) - 1);
}

vec2 warped(vec2 uv, int cells, float strength) {
    return uv +
           strength * vec2(clouds(uv, {cells, cells}, 2, 41), clouds(uv, {cells, cells}, 2, 42));
}

/// 0 along winding lines, and rising away from them.
float veinsOf(vec2 uv, glm::ivec2 cells, int seed) {
    return std::abs(2 * clouds(uv, cells, 5, seed) - 1);
}

vec3 slateAt(vec2 uv) {
    const float height = clouds(uv, {5, 9}, 7, 1);
    const vec3 rock = ramp({0.24, 0.21, 0.19}, {0.62, 0.56, 0.48}, 0.25F, 0.75F, height);
    return rock * (0.8F + 0.3F * glm::fract(14 * height)) * grainOf(uv, 0.2F);
}

vec3 plasterAt(vec2 uv) {
    const vec3 wall =
        ramp({0.42, 0.41, 0.38}, {0.76, 0.74, 0.69}, 0.2F, 0.8F, clouds(uv, {6, 6}, 6, 2));
    return ramp(0.55F * wall, wall, 0, 0.02F, veinsOf(uv, {4, 4}, 3)) * grainOf(uv, 0.15F);
}

vec3 leatherAt(vec2 uv) {
    const NearestPoints cell = nearestPoints(warped(uv, 16, 0.02F), 36, 4);
    const vec3 hide =
        ramp({0.36, 0.22, 0.13}, {0.62, 0.43, 0.27}, 0.2F, 0.8F, clouds(uv, {4, 4}, 4, 5));
    return ramp(0.45F * hide, hide * (0.9F + 0.2F * cell.random), 0, 0.3F,
                cell.second - cell.first);
}

vec3 lichenAt(vec2 uv) {
    const vec3 rock =
        ramp({0.2, 0.19, 0.17}, {0.52, 0.5, 0.45}, 0.25F, 0.75F, clouds(uv, {12, 12}, 4, 6));
    const float growth = clouds(uv, {10, 10}, 6, 7);
    const vec3 crust = ramp({0.72, 0.74, 0.6}, {0.52, 0.56, 0.24}, 0.54F, 0.66F, growth);
    return ramp(rock, crust, 0.51F, 0.54F, growth) * grainOf(uv, 0.35F);
}

vec3 barkAt(vec2 uv) {
    const vec3 ridge =
        ramp({0.33, 0.24, 0.17}, {0.62, 0.52, 0.41}, 0.25F, 0.75F, clouds(uv, {24, 10}, 5, 8));
    return ramp({0.1, 0.07, 0.05}, ridge, -0.08F, 0.22F, veinsOf(uv, {18, 3}, 9)) *
           grainOf(uv, 0.3F);
}

vec3 clayAt(vec2 uv) {
    const NearestPoints plate = nearestPoints(warped(uv, 12, 0.04F), 9, 10);
    const vec3 earth =
        ramp({0.5, 0.28, 0.14}, {0.82, 0.6, 0.38}, 0.2F, 0.8F, clouds(uv, {7, 7}, 7, 11));
    return ramp(0.3F * earth, earth, 0, 0.08F, plate.second - plate.first);
}

vec3 marbleAt(vec2 uv) {
    const vec2 flow = warped(uv, 3, 0.25F);
    const vec3 stone =
        ramp({0.5, 0.44, 0.36}, {0.84, 0.8, 0.72}, 0.25F, 0.75F, clouds(flow, {5, 5}, 7, 12));
    return ramp({0.3, 0.25, 0.21}, stone, -0.05F, 0.1F, veinsOf(flow, {3, 6}, 13));
}

vec3 gravelAt(vec2 uv) {
    const NearestPoints chip = nearestPoints(uv, 56, 14);
    const vec3 color = ramp({0.3, 0.26, 0.2}, {0.72, 0.66, 0.56}, 0, 1, chip.random);
    return ramp({0.12, 0.1, 0.08}, color, 0, 0.25F, chip.second - chip.first) * grainOf(uv, 0.3F) *
           (0.6F + 0.8F * clouds(uv, {4, 4}, 3, 17));
}

/// A height, in red alone.
vec3 pebblesAt(vec2 uv) {
    const NearestPoints pebble = nearestPoints(warped(uv, 10, 0.03F), 16, 18);
    const float dome = std::min(1.6F * (pebble.second - pebble.first), 1.0F) *
                       std::max(1 - 1.5F * pebble.first * pebble.first, 0.0F);
    return {std::sqrt(dome) * (0.5F + 0.45F * pebble.random) * grainOf(uv, 0.05F), 0, 0};
}

vec3 stonesAt(vec2 uv) {
    const NearestPoints stone = nearestPoints(warped(uv, 14, 0.025F), 6, 21);
    const vec3 face = ramp({0.45, 0.4, 0.34}, {0.7, 0.62, 0.5}, 0, 1, stone.random) *
                      (0.55F + 0.9F * clouds(uv, {14, 14}, 5, 24));
    return ramp({0.16, 0.14, 0.12}, face, 0.02F, 0.12F, stone.second - stone.first);
}

vec3 rustAt(vec2 uv) {
    const vec3 steel =
        ramp({0.36, 0.35, 0.34}, {0.56, 0.54, 0.5}, 0.2F, 0.8F, clouds(uv, {48, 4}, 3, 25));
    const vec3 rust =
        ramp({0.26, 0.13, 0.07}, {0.62, 0.34, 0.15}, 0.25F, 0.75F, clouds(uv, {20, 20}, 4, 26));
    return ramp(steel, rust, 0.38F, 0.54F, clouds(uv, {5, 5}, 7, 27)) * grainOf(uv, 0.2F);
}

vec3 starsAt(vec2 uv) {
    vec3 sky = ramp({0.01, 0.01, 0.03}, {0.1, 0.09, 0.16}, 0.35F, 0.85F, clouds(uv, {4, 4}, 6, 28));
    for (const int cells : {12, 56}) {
        const NearestPoints star = nearestPoints(uv, cells, cells);
        const float texels = star.first * 512 / static_cast<float>(cells);
        const float light = star.random * star.random * star.random * (cells == 12 ? 3.0F : 1.0F);
        sky += ramp({1, 0.85, 0.7}, {0.75, 0.85, 1}, 0, 1, glm::fract(37 * star.random)) * light /
               (1 + texels * texels * texels);
    }
    return sky;
}

vec3 woodAt(vec2 uv) {
    const float ring = glm::fract(18 * uv.y + 4 * clouds(uv, {2, 5}, 2, 31));
    const float late = ring < 0.8F ? ring / 0.8F : (1 - ring) / 0.2F;
    return ramp({0.62, 0.4, 0.21}, {0.42, 0.24, 0.11}, 0.2F, 1.1F, late) *
           (0.7F + 0.6F * clouds(uv, {5, 90}, 3, 32));
}

Image paintSurface(int side, vec3 (*colorAt)(vec2)) {
    return paintImage(side, side, [colorAt](vec2 uv) { return glm::vec4(colorAt(uv), 1); });
}

}  // namespace

Image surfaceStandIn(std::string_view name) {
    if (name == "slate") return paintSurface(1024, slateAt);
    if (name == "plaster") return paintSurface(512, plasterAt);
    if (name == "leather") return paintSurface(1024, leatherAt);
    if (name == "lichen") return paintSurface(1024, lichenAt);
    if (name == "bark") return paintSurface(1024, barkAt);
    if (name == "clay") return paintSurface(1024, clayAt);
    if (name == "marble") return paintSurface(1024, marbleAt);
    if (name == "gravel") return paintSurface(1024, gravelAt);
    if (name == "pebbles") return paintSurface(512, pebblesAt);
    if (name == "stones") return paintSurface(512, stonesAt);
    if (name == "rust") return paintSurface(512, rustAt);
    return paintSurface(512, name == "stars" ? starsAt : woodAt);
}

}  // namespace deferred
}  // namespace fragscope
