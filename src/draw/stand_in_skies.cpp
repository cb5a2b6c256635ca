#include <algorithm>
#include <cmath>

#include "draw/cube_map.h"
#include "draw/procedural.h"
#include "draw/stand_ins.h"

namespace fragscope {
inline namespace deferred {
namespace {

using glm::vec2;
using glm::vec3;

/// What is seen along a direction of length 1. Up is +y.
using SkyScene = vec3 (*)(vec3);

vec3 daylightAlong(vec3 ray) {
    const vec3 blue = ramp({0.8, 0.87, 0.95}, {0.42, 0.6, 0.9}, 0, 0.9F, ray.y);
    return ramp(blue, vec3(1), 0.42F, 0.66F, cloudsInSpace(3.0F * ray, 5, 1));
}

/// Where a ray from the origin leaves a room whose floor is at y = -1.
struct RoomHit {
    vec3 point;
    bool isWall;
    float alongWall;
};

RoomHit hitRoom(vec3 ray, vec3 farCorner) {
    if (ray.y < 0) farCorner.y = 1;
    const vec3 reach = farCorner / glm::max(glm::abs(ray), 1e-6F);
    const float distance = std::min({reach.x, reach.y, reach.z});
    const vec3 point = distance * ray;
    return {point, distance < reach.y, reach.x < reach.z ? point.z : point.x};
}

/// 1 inside a rectangle in the middle of each unit square, and 0 outside it.
float openingAt(vec2 point, vec2 halfSize) {
    const vec2 beyond = glm::abs(glm::fract(point) - 0.5F) - halfSize;
    return 1 - glm::smoothstep(-0.02F, 0.02F, std::max(beyond.x, beyond.y));
}

vec3 courtyardAlong(vec3 ray) {
    const auto [point, isWall, alongWall] = hitRoom(ray, {4, 7, 14});
    if (!isWall && ray.y > 0) return daylightAlong(ray);
    const float stain = 0.7F + 0.6F * cloudsInSpace(1.3F * point + 0.5F, 4, 2);
    if (!isWall)
        return vec3(0.3, 0.29, 0.28) * stain *
               (0.7F + 0.3F * openingAt({point.x, point.z}, vec2(0.47)));
    const vec3 stone = ramp({0.3, 0.27, 0.23}, {0.72, 0.66, 0.55}, -2, 8, point.y) * stain;
    return glm::mix(stone, vec3(0.07, 0.08, 0.1),
                    openingAt(vec2(alongWall, point.y + 1) / vec2(2, 2.67), {0.2, 0.28}));
}

vec3 hallAlong(vec3 ray) {
    const auto [point, isWall, alongWall] = hitRoom(ray, {6, 8, 12});
    const float stain = 0.6F + 0.8F * cloudsInSpace(0.9F * point + 0.5F, 4, 3);
    const vec2 plan = vec2(point.x, point.z) / 2.0F;
    if (!isWall && ray.y < 0)
        return glm::mix(vec3(0.2, 0.13, 0.09), vec3(0.42, 0.33, 0.25),
                        openingAt(plan, vec2(0.38))) *
               stain;
    if (!isWall)
        return glm::mix(vec3(0.62, 0.44, 0.2), vec3(0.3, 0.19, 0.09), openingAt(plan, vec2(0.36))) *
               stain;
    const vec3 stone = vec3(0.46, 0.34, 0.22) * stain;
    if (point.y < 5)
        return glm::mix(stone, 0.3F * stone,
                        openingAt({alongWall / 4, (point.y + 1.6F) / 6.6F}, {0.3, 0.38}));
    return glm::mix(stone, vec3(1, 0.98, 0.92),
                    openingAt({alongWall / 4, (point.y - 5) / 3}, {0.18, 0.32}));
}

vec3 forestAlong(vec3 ray) {
    const vec3 leaves =
        ramp({0.04, 0.09, 0.03}, {0.42, 0.56, 0.18}, 0.3F, 0.75F, cloudsInSpace(18.0F * ray, 3, 4));
    const float cover = cloudsInSpace(6.0F * ray, 5, 5) + 0.2F - 0.26F * ray.y;
    vec3 color = ramp(daylightAlong(ray), leaves, 0.48F, 0.52F, cover);
    const vec3 ground = ramp({0.14, 0.11, 0.06}, {0.44, 0.42, 0.2}, 0.3F, 0.7F,
                             cloudsInSpace(ray * (5 / (0.15F + std::abs(ray.y))), 4, 6));
    color = ramp(color, ground, 0, -0.08F, ray.y);
    if (ray.y < -0.2F || ray.y > 0.7F) return color;
    const vec2 around = glm::normalize(vec2(ray.x, ray.z));
    const float trunk = cloudsInSpace(vec3(14.0F * around, 0.6F * ray.y), 1, 7) -
                        0.4F * glm::smoothstep(0.2F, 0.7F, ray.y) -
                        0.4F * glm::smoothstep(0.08F, 0.2F, -ray.y);
    return ramp(color, vec3(0.2, 0.15, 0.1) * (0.5F + leaves.g), 0.68F, 0.72F, trunk);
}

/// A face's top row is at v = 0, as in a file.
vec3 rayThroughStrip(vec2 uv) {
    const float across = uv.x * kCubeFaces;
    const auto [x, y, z] = directionOf({static_cast<int>(across), glm::fract(across), 1 - uv.y});
    return glm::normalize(vec3(x, y, z));
}

Image paintSky(int side, const std::function<vec3(vec3)>& colorAlong) {
    return paintImage(kCubeFaces * side, side,
                      [&](vec2 uv) { return glm::vec4(colorAlong(rayThroughStrip(uv)), 1); });
}

/// As a glossy surface mirrors it: a weighted mean over some 15 degrees around each direction.
Image paintBlurredSky(SkyScene scene) {
    constexpr int kPatches = 8;  // Along a face.
    constexpr int kSamples = 4;  // Along a patch.
    std::vector<std::array<vec3, 2>> patches;
    for (int at = 0; at < kCubeFaces * kPatches * kPatches; ++at) {
        const vec2 corner(at / kPatches, at % kPatches);
        const vec2 count(kCubeFaces * kPatches, kPatches);
        vec3 sum(0);
        for (int sample = 0; sample < kSamples * kSamples; ++sample) {
            const vec2 inPatch =
                (vec2(sample / kSamples, sample % kSamples) + 0.5F) / vec2(kSamples);
            sum += scene(rayThroughStrip((corner + inPatch) / count));
        }
        patches.push_back(
            {rayThroughStrip((corner + 0.5F) / count), sum / vec3(kSamples * kSamples)});
    }
    return paintSky(64, [&](vec3 ray) {
        glm::vec4 sum(0);
        for (const auto& [direction, color] : patches) {
            const float weight = glm::dot(ray, direction) - 0.92F;
            if (weight > 0) sum += weight * weight * glm::vec4(color, 1);
        }
        return vec3(sum) / sum.w;
    });
}

}  // namespace

Image skyStandIn(std::string_view name) {
    const SkyScene scene = name.starts_with("hall")     ? hallAlong
                           : name.starts_with("forest") ? forestAlong
                                                        : courtyardAlong;
    if (name.ends_with("blurred")) return paintBlurredSky(scene);
    return paintSky(scene == courtyardAlong ? 512 : 256, scene);
}

}  // namespace deferred
}  // namespace fragscope
