#include "draw/texel_storage.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "ops/op.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// By the transfer function of sRGB, as OpenGL ES 3.0 gives it.
float linearFromSrgb(std::uint8_t byte) {
    static const std::array<float, 256> table = [] {
        std::array<float, 256> linear{};
        for (int at = 0; at < 256; ++at) {
            const double encoded = at / 255.0;
            linear[at] = static_cast<float>(
                encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4));
        }
        return linear;
    }();
    return table[byte];
}

/// The byte that stands for the nearest value.
std::uint8_t srgbFromLinear(float linear) {
    std::uint8_t byte = 0;
    for (std::uint8_t step = 128; step > 0; step /= 2) {
        const std::uint8_t next = byte + step;
        if (2 * linear >= linearFromSrgb(next - 1) + linearFromSrgb(next)) byte = next;
    }
    return byte;
}

float channelOfByte(TexelFormat format, std::uint8_t byte, bool isAlpha) {
    if (format == TexelFormat::Uint) return byte;
    if (format == TexelFormat::Int) return static_cast<std::int8_t>(byte);
    return format == TexelFormat::Srgb && !isAlpha ? linearFromSrgb(byte) : byte / 255.0F;
}

std::uint8_t byteOfChannel(TexelFormat format, float channel, bool isAlpha) {
    if (format == TexelFormat::Srgb && !isAlpha) return srgbFromLinear(channel);
    if (format == TexelFormat::Srgb || format == TexelFormat::Byte)
        channel = 255 * std::clamp(channel, 0.0F, 1.0F);
    return static_cast<std::uint8_t>(std::lrint(channel));
}

/// Along one axis, the two texels of the level above that a smaller texel's centre lies between.
struct ParentTexels {
    int low;
    int high;
    float share;
};

ParentTexels parentsOf(int index, int size, int sizeAbove) {
    const double position = (index + 0.5) * sizeAbove / size - 0.5;
    const int low = static_cast<int>(position);
    return {low, std::min(low + 1, sizeAbove - 1), static_cast<float>(position - low)};
}

Texel halvedTexel(const TextureImage& image, int above, ParentTexels x, ParentTexels y,
                  ParentTexels z) {
    const auto mixed = [](const ParentTexels& axis, const auto& read) {
        Texel texel = read(axis.low);
        if (axis.share == 0) return texel;
        const Texel high = read(axis.high);
        for (std::size_t at = 0; at < 4; ++at) texel[at] += (high[at] - texel[at]) * axis.share;
        return texel;
    };
    return mixed(z, [&](int layer) {
        return mixed(y, [&](int row) {
            return mixed(x, [&](int column) { return texelOf(image, above, column, row, layer); });
        });
    });
}

}  // namespace

std::size_t bytesPerTexel(TexelFormat format) {
    const bool isWide = format == TexelFormat::Half || format == TexelFormat::Float ||
                        format >= TexelFormat::WideInt;
    return isWide ? sizeof(Texel) : 4;
}

[[gnu::noinline]] Texel texelOf(const TextureImage& image, int level, int x, int y, int layer) {
    if (image.drawn) return image.drawn->texel(level, x, y, layer);
    const TextureLevel& from = image.levels[level];
    return texelFromBytes(image.format,
                          &from.bytes[from.indexOf(x, y, layer) * bytesPerTexel(image.format)]);
}

Texel texelFromBytes(TexelFormat format, const std::uint8_t* bytes) {
    Texel texel{0, 0, 0, 1};
    if (bytesPerTexel(format) == sizeof(Texel)) {
        std::memcpy(texel.data(), bytes, sizeof(Texel));
        for (float& channel : texel) {
            if (format == TexelFormat::WideInt)
                channel = static_cast<float>(intOf(wordOf(channel)));
            if (format == TexelFormat::WideUint) channel = static_cast<float>(wordOf(channel));
        }
    } else if (format == TexelFormat::Depth) {
        std::memcpy(texel.data(), bytes, sizeof(float));
    } else {
        for (std::size_t at = 0; at < 4; ++at)
            texel[at] = channelOfByte(format, bytes[at], at == 3);
    }
    return texel;
}

TextureLevel& addLevel(TextureImage& image, int width, int height, int depth) {
    TextureLevel& level = image.levels.emplace_back(TextureLevel{width, height, depth});
    level.bytes.resize(level.indexOf(0, 0, depth) * bytesPerTexel(image.format));
    return level;
}

void storeTexel(TexelFormat format, const Texel& texel, std::size_t index, TextureLevel& level) {
    std::uint8_t* bytes = &level.bytes[index * bytesPerTexel(format)];
    if (format == TexelFormat::Half) {
        for (std::size_t at = 0; at < 4; ++at) {
            const Word rounded = applyOp(Op::RoundHalf, {wordOf(texel[at])});
            std::memcpy(bytes + at * sizeof(Word), &rounded, sizeof(Word));
        }
    } else if (format == TexelFormat::Float || format == TexelFormat::Depth) {
        std::memcpy(bytes, texel.data(), bytesPerTexel(format));
    } else {
        for (std::size_t at = 0; at < 4; ++at)
            bytes[at] = byteOfChannel(format, texel[at], at == 3);
    }
}

TextureImage storedCopyOf(const TextureImage& drawn) {
    drawn.drawn->fetchAll();
    TextureImage copy{drawn.shape, drawn.format, drawn.vflip};
    for (const TextureLevel& size : drawn.levels) {
        const auto number = static_cast<int>(copy.levels.size());
        TextureLevel& level = addLevel(copy, size.width, size.height, size.depth);
        for (int row = 0; row < size.height * size.depth; ++row) {
            const auto [layer, y] = std::array{row / size.height, row % size.height};
            for (int x = 0; x < size.width; ++x)
                storeTexel(copy.format, texelOf(drawn, number, x, y, layer),
                           level.indexOf(x, y, layer), level);
        }
    }
    return copy;
}

void addHalvings(TextureImage& image) {
    for (int above = 0;; ++above) {
        const int width = image.levels[above].width;
        const int height = image.levels[above].height;
        const int depth = image.levels[above].depth;
        const int nextDepth = image.shape == SamplerShape::Volume ? std::max(depth / 2, 1) : depth;
        if (width == 1 && height == 1 && nextDepth == depth) return;
        TextureLevel& level =
            addLevel(image, std::max(width / 2, 1), std::max(height / 2, 1), nextDepth);
        for (int z = 0; z < level.depth; ++z) {
            for (int y = 0; y < level.height; ++y) {
                const ParentTexels rows = parentsOf(y, level.height, height);
                const ParentTexels layers = parentsOf(z, level.depth, depth);
                for (int x = 0; x < level.width; ++x) {
                    const Texel texel =
                        halvedTexel(image, above, parentsOf(x, level.width, width), rows, layers);
                    storeTexel(image.format, texel, level.indexOf(x, y, z), level);
                }
            }
        }
    }
}

[[gnu::noinline]] std::shared_ptr<const TextureImage> makeFloatImage(SamplerShape shape,
                                                                     TexelFormat format, int width,
                                                                     int height,
                                                                     std::span<const Texel> texels,
                                                                     bool mipmapped) {
    TextureImage image{shape, format};
    TextureLevel& level =
        addLevel(image, width, height, shape == SamplerShape::Cube ? kCubeFaces : 1);
    for (std::size_t at = 0; at < texels.size(); ++at) storeTexel(format, texels[at], at, level);
    if (mipmapped) addHalvings(image);
    return std::make_shared<TextureImage>(std::move(image));
}

}  // namespace deferred
}  // namespace fragscope
