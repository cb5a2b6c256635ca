#include <algorithm>
#include <cmath>

#include "draw/builtin_images.h"
#include "draw/procedural.h"
#include "draw/stand_ins.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr int kBlueSide = 1024;
constexpr int kNoiseVolumeSide = 32;

Image withRedOnly(Image image) {
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        image.rgba[at + 1] = image.rgba[at + 2] = 0;
        image.rgba[at + 3] = 255;
    }
    return image;
}

std::size_t blueIndex(int x, int y) {
    return static_cast<std::size_t>((y + kBlueSide) % kBlueSide) * kBlueSide +
           (x + kBlueSide) % kBlueSide;
}

/// Takes from each value the weighted mean of the three by three around it, and then replaces it
/// by its rank, so that the values are evenly spread again. They run from 0 to 1.
void removeLowFrequencies(std::vector<float>& values) {
    constexpr int kBins = 1 << 14;
    std::vector<int> bins(values.size());
    std::vector<int> counts(kBins + 1);
    for (int y = 0; y < kBlueSide; ++y) {
        for (int x = 0; x < kBlueSide; ++x) {
            const auto row = [&](int at) {
                return values[blueIndex(x - 1, at)] + 2 * values[blueIndex(x, at)] +
                       values[blueIndex(x + 1, at)];
            };
            const float detail =
                values[blueIndex(x, y)] - (row(y - 1) + 2 * row(y) + row(y + 1)) / 16;
            bins[blueIndex(x, y)] = static_cast<int>((detail + 1) * (kBins >> 1));
            ++counts[bins[blueIndex(x, y)] + 1];
        }
    }
    for (int bin = 0; bin < kBins; ++bin) counts[bin + 1] += counts[bin];
    for (std::size_t at = 0; at < values.size(); ++at)
        values[at] = static_cast<float>(counts[bins[at]]++) / (kBlueSide * kBlueSide);
}

/// The channels are one field, shifted so far that they have nothing to do with each other.
Image blueNoise() {
    constexpr int kRounds = 3;
    std::vector<float> values(std::size_t{kBlueSide} * kBlueSide);
    for (std::size_t at = 0; at < values.size(); ++at)
        values[at] = randomAt(static_cast<int>(at), 0, 0);
    for (int round = 0; round < kRounds; ++round) removeLowFrequencies(values);
    Image image = blankImage(kBlueSide, kBlueSide);
    auto out = image.rgba.begin();
    for (int y = 0; y < kBlueSide; ++y) {
        for (int x = 0; x < kBlueSide; ++x) {
            for (int at = 0; at < 4; ++at)
                *out++ =
                    static_cast<std::uint8_t>(256 * values[blueIndex(x + 283 * at, y + 419 * at)]);
        }
    }
    return image;
}

/// Bayer's ordered dither: each bit of the place, from the lowest, gives two of the threshold's.
Image bayerMatrix() {
    Image image = blankImage(8, 8);
    image.vflip = false;
    for (unsigned at = 0; at < 64; ++at) {
        const unsigned x = at % 8;
        const unsigned y = at / 8;
        unsigned rank = 0;
        for (unsigned bit = 0; bit < 3; ++bit)
            rank = 4 * rank + 2 * ((x ^ y) >> bit & 1U) + (y >> bit & 1U);
        image.rgba[4 * at] = static_cast<std::uint8_t>(4 * rank);
    }
    return withRedOnly(std::move(image));
}

Image noiseSlices() {
    Image image = blankImage(kNoiseVolumeSide, kNoiseVolumeSide * kNoiseVolumeSide);
    for (std::size_t at = 0; at < image.rgba.size(); ++at)
        image.rgba[at] = static_cast<std::uint8_t>(256 * randomAt(static_cast<int>(at), 0, 3));
    return image;
}

/// One instant of music: in row 0 a spectrum that falls away from the bass, and in row 1 a wave.
Image soundRows() {
    return paintImage(512, 2, [](glm::vec2 uv) {
        const glm::vec2 along(uv.x, 0);
        const float spectrum =
            0.2F + 0.7F / (1 + 5 * uv.x) + 0.5F * (clouds(along, {40, 1}, 3, 1) - 0.5F);
        return glm::vec4(uv.y < 0.5F ? spectrum : clouds(along, {12, 1}, 4, 2), 0, 0, 1);
    });
}

}  // namespace

Image numbersStandIn(std::string_view name) {
    if (name == "blue-noise") return blueNoise();
    if (name == "bayer") return bayerMatrix();
    if (name == "sound") return soundRows();
    Image noise =
        name.ends_with("3d") ? noiseSlices() : noiseImage(name.ends_with("small") ? 64 : 256);
    return name.starts_with("grey") ? withRedOnly(std::move(noise)) : noise;
}

}  // namespace deferred
}  // namespace fragscope
