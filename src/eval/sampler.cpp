#include "eval/sampler.h"

#include <algorithm>
#include <cmath>

namespace fragscope::eval {
namespace {

constexpr Texel kUnbound{0, 0, 0, 1};

const Image* levelOf(const Texture& texture, int level) {
    return level >= 0 && level < std::ssize(*texture.levels) ? &(*texture.levels)[level] : nullptr;
}

Texel texelAt(const Image& image, int x, int y) {
    const std::uint8_t* bytes = &image.rgba[(static_cast<std::size_t>(y) * image.width + x) * 4];
    return {bytes[0] / 255.0F, bytes[1] / 255.0F, bytes[2] / 255.0F, bytes[3] / 255.0F};
}

Texel blend(Texel from, const Texel& to, float share) {
    for (std::size_t channel = 0; channel < 4; ++channel)
        from[channel] += (to[channel] - from[channel]) * share;
    return from;
}

/// Hardware filters in fixed point, so that halfway between black and white is just over a half.
Texel roundedTo16Bits(Texel texel) {
    for (float& channel : texel) {
        channel = static_cast<float>(std::lrint(channel * 65535)) / 65535;
    }
    return texel;
}

int wrapped(int index, int size, Wrap wrap) {
    if (index >= 0 && index < size) return index;
    if (wrap == Wrap::Clamp) return index < 0 ? 0 : size - 1;
    const int period = wrap == Wrap::Mirror ? 2 * size : size;
    const int phase = index % period + (index % period < 0 ? period : 0);
    return phase < size ? phase : period - 1 - phase;
}

/// The two texels that a coordinate lies between, along one axis.
struct Between {
    int low;
    int high;
    float share;
};

Between between(float coordinate, int size, int offset, const Texture& texture) {
    constexpr float kFarthest = 0x1p30F;
    float position = coordinate * static_cast<float>(size) -
                     (texture.sampling.filter == Filter::Nearest ? 0 : 0.5F);
    position = std::isnan(position) ? 0 : std::clamp(position, -kFarthest, kFarthest);
    int whole = static_cast<int>(position);
    whole -= static_cast<float>(whole) > position ? 1 : 0;
    return {wrapped(whole + offset, size, texture.sampling.wrap),
            wrapped(whole + offset + 1, size, texture.sampling.wrap),
            position - static_cast<float>(whole)};
}

Texel sampleLevel(const Texture& texture, int level, float u, float v, std::array<int, 2> offset) {
    const Image& image = (*texture.levels)[level];
    const Between x = between(u, image.width, offset[0], texture);
    Between y = between(v, image.height, offset[1], texture);
    if (texture.upsideDown()) y = {image.height - 1 - y.low, image.height - 1 - y.high, y.share};
    if (texture.sampling.filter == Filter::Nearest) return texelAt(image, x.low, y.low);
    return roundedTo16Bits(blend(
        blend(texelAt(image, x.low, y.low), texelAt(image, x.high, y.low), x.share),
        blend(texelAt(image, x.low, y.high), texelAt(image, x.high, y.high), x.share), y.share));
}

bool holdsTexel(const Texture& texture, int x, int y, int level) {
    const Image* image = levelOf(texture, level);
    return image != nullptr && x >= 0 && y >= 0 && x < image->width && y < image->height;
}

float levelRead(const Texture& texture, float wanted) {
    if (texture.sampling.filter != Filter::Mipmap || !(wanted > 0)) return 0;
    return std::min(wanted, static_cast<float>(texture.levels->size() - 1));
}

void addTexel(const Texture& texture, int x, int y, int level, float weight, Footprint& footprint) {
    WeightedTexel& texel = footprint.texels[footprint.count++] = {static_cast<std::uint16_t>(x),
                                                                  static_cast<std::uint16_t>(y),
                                                                  static_cast<std::uint16_t>(level),
                                                                  {},
                                                                  weight};
    std::ranges::transform(
        fetchTexel(&texture, x, y, level), texel.rgba.begin(),
        [](float channel) { return static_cast<std::uint8_t>(std::lrint(channel * 255)); });
}

}  // namespace

std::array<int, 2> levelSize(const Texture* texture, int level) {
    if (texture == nullptr) return {1, 1};
    const Image* image = levelOf(*texture, level);
    return image != nullptr ? std::array{image->width, image->height} : std::array{0, 0};
}

Texel fetchTexel(const Texture* texture, int x, int y, int level) {
    if (texture == nullptr) return kUnbound;
    if (!holdsTexel(*texture, x, y, level)) return {};
    const Image& image = (*texture->levels)[level];
    return texelAt(image, x, texture->upsideDown() ? image.height - 1 - y : y);
}

Texel sampleTexture(const Texture* texture, float u, float v, float level,
                    std::array<int, 2> offset) {
    if (texture == nullptr) return kUnbound;
    level = levelRead(*texture, level);
    const int finer = static_cast<int>(level);
    const Texel texel = sampleLevel(*texture, finer, u, v, offset);
    const float share = level - static_cast<float>(finer);
    return share > 0 ? blend(texel, sampleLevel(*texture, finer + 1, u, v, offset), share) : texel;
}

Footprint footprintOfFetch(const Texture* texture, int x, int y, int level) {
    Footprint footprint{static_cast<float>(level)};
    if (texture != nullptr && holdsTexel(*texture, x, y, level))
        addTexel(*texture, x, y, level, 1, footprint);
    return footprint;
}

Footprint footprintOfSample(const Texture* texture, float u, float v, float level,
                            std::array<int, 2> offset) {
    if (texture == nullptr) return {};
    Footprint footprint{levelRead(*texture, level)};
    for (int each = static_cast<int>(footprint.level);
         each <= static_cast<int>(std::ceil(footprint.level)); ++each) {
        const Image& image = (*texture->levels)[each];
        const Between x = between(u, image.width, offset[0], *texture);
        const Between y = between(v, image.height, offset[1], *texture);
        if (texture->sampling.filter == Filter::Nearest) {
            addTexel(*texture, x.low, y.low, each, 1, footprint);
            break;
        }
        const float share = 1 - std::abs(footprint.level - static_cast<float>(each));
        for (int corner = 0; corner < 4; ++corner) {
            const bool right = corner % 2 == 1;
            const bool top = corner >= 2;
            addTexel(*texture, right ? x.high : x.low, top ? y.high : y.low, each,
                     share * (right ? x.share : 1 - x.share) * (top ? y.share : 1 - y.share),
                     footprint);
        }
    }
    return footprint;
}

}  // namespace fragscope::eval
