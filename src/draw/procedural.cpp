#include "draw/procedural.h"

#include <algorithm>
#include <cmath>

namespace fragscope {
inline namespace deferred {
namespace {

/// Later octaves keep more than the usual half, since real surfaces are rough.
constexpr float kOctaveGain = 0.62F;

int wrappedCell(int cell, int count) {
    if (cell >= 0 && cell < count) return cell;
    if (cell < 0 && cell >= -count) return cell + count;
    return (cell % count + count) % count;
}

float eased(float share) { return share * share * (3 - 2 * share); }

float valueNoise(glm::vec2 point, glm::ivec2 period, int seed) {
    const glm::vec2 corner = glm::floor(point);
    const int left = wrappedCell(static_cast<int>(corner.x), period.x);
    const int bottom = wrappedCell(static_cast<int>(corner.y), period.y);
    const int right = left + 1 == period.x ? 0 : left + 1;
    const int top = bottom + 1 == period.y ? 0 : bottom + 1;
    const float across = eased(point.x - corner.x);
    return glm::mix(glm::mix(randomAt(left, bottom, seed), randomAt(right, bottom, seed), across),
                    glm::mix(randomAt(left, top, seed), randomAt(right, top, seed), across),
                    eased(point.y - corner.y));
}

}  // namespace

float randomAt(int x, int y, int seed) {
    std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x9E3779B1U +
                         static_cast<std::uint32_t>(y) * 0x85EBCA77U +
                         static_cast<std::uint32_t>(seed) * 0xC2B2AE3DU + 1;
    bits = (bits ^ bits >> 16U) * 0x85EBCA6BU;  // MurmurHash3's last step, by Austin Appleby.
    bits = (bits ^ bits >> 13U) * 0xC2B2AE35U;
    return static_cast<float>(bits >> 8U) * 0x1p-24F;
}

float clouds(glm::vec2 uv, glm::ivec2 cells, int octaves, int seed) {
    float sum = 0;
    float total = 0;
    float weight = 1;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2) {
        // Shifting each octave keeps their grids from lining up.
        const glm::vec2 point = uv * glm::vec2(cells) + 0.37F * static_cast<float>(octave);
        sum += weight * valueNoise(point, cells, 16 * seed + octave);
        total += weight;
        weight *= kOctaveGain;
    }
    return sum / total;
}

float cloudsInSpace(glm::vec3 point, int octaves, int seed) {
    constexpr glm::ivec2 kPeriod(4096);
    float sum = 0;
    float total = 0;
    float weight = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        const float floor = std::floor(point.z);
        const int layer = 256 * static_cast<int>(floor) + 16 * seed + octave;
        sum += weight * glm::mix(valueNoise(point, kPeriod, layer),
                                 valueNoise(point, kPeriod, layer + 256), eased(point.z - floor));
        total += weight;
        weight *= kOctaveGain;
        point = 2.0F * point + 0.37F;
    }
    return sum / total;
}

NearestPoints nearestPoints(glm::vec2 uv, int cells, int seed) {
    const glm::vec2 point = uv * static_cast<float>(cells);
    const glm::ivec2 home(glm::floor(point));
    NearestPoints nearest;
    for (int around = 0; around < 9; ++around) {
        const glm::ivec2 cell = home + glm::ivec2(around % 3 - 1, around / 3 - 1);
        const int x = wrappedCell(cell.x, cells);
        const int y = wrappedCell(cell.y, cells);
        const glm::vec2 inCell(randomAt(x, y, seed), randomAt(x, y, seed + 1));
        const float distance = glm::length(glm::vec2(cell) + 0.1F + 0.8F * inCell - point);
        nearest.second = std::min(nearest.second, std::max(nearest.first, distance));
        if (distance >= nearest.first) continue;
        nearest.first = distance;
        nearest.random = randomAt(x, y, seed + 2);
    }
    return nearest;
}

Image paintImage(int width, int height, const std::function<glm::vec4(glm::vec2)>& colorAt) {
    Image image = blankImage(width, height);
    auto out = image.rgba.begin();
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const glm::vec4 color = colorAt((glm::vec2(x, y) + 0.5F) / glm::vec2(width, height));
            for (int at = 0; at < 4; ++at)
                *out++ =
                    static_cast<std::uint8_t>(std::lrint(255 * std::clamp(color[at], 0.0F, 1.0F)));
        }
    }
    return image;
}

glm::vec3 ramp(glm::vec3 low, glm::vec3 high, float start, float end, float value) {
    return glm::mix(low, high, eased(std::clamp((value - start) / (end - start), 0.0F, 1.0F)));
}

}  // namespace deferred
}  // namespace fragscope
