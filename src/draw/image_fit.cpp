#include "draw/image_fit.h"

#include <algorithm>
#include <cstring>

#include "draw/texel_storage.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr int kTopFace = 2;
constexpr int kBottomFace = 3;

TexelFormat formatFor(SamplerKind kind, const Sampling& sampling) {
    if (kind.shadow) return TexelFormat::Depth;
    if (kind.texel == Base::Int) return TexelFormat::Int;
    return kind.texel == Base::Uint ? TexelFormat::Uint : sampling.format;
}

/// Whether an image that already has a shape and a format has the sampler's.
bool suitsSampler(const TextureImage& image, SamplerKind kind) {
    const auto kindOfTexel = [](TexelFormat format) {
        return holdsIntegers(format) || format == TexelFormat::Depth ? format : TexelFormat::Byte;
    };
    return image.shape == kind.shape && kindOfTexel(image.format) == formatFor(kind, {});
}

/// The size of each layer, and how many there will be.
TextureLevel fittedSize(const TextureLevel& strip, SamplerShape shape) {
    if (shape == SamplerShape::Flat) return {strip.width, strip.height};
    const auto [side, length] = std::minmax(strip.width, strip.height);
    return {side, side, shape == SamplerShape::Cube ? kCubeFaces : length / side};
}

/// Where a row of a layer starts in the strip, whose squares count from the left or from the top.
std::size_t rowInStrip(const TextureLevel& strip, const TextureLevel& fitted, int row, int layer) {
    if (strip.width > fitted.width) return strip.indexOf(layer * fitted.width, row, 0);
    return strip.indexOf(0, std::max(strip.height - (layer + 1) * fitted.height, 0) + row, 0);
}

void copyTexel(const std::uint8_t* from, bool redOnly, TexelFormat format, std::size_t index,
               TextureLevel& level) {
    std::array<std::uint8_t, 4> rgba{from[0], 0, 0, 255};
    if (holdsIntegers(format)) rgba[3] = 1;
    if (!redOnly) std::memcpy(rgba.data(), from, rgba.size());
    if (format == TexelFormat::Depth || bytesPerTexel(format) > rgba.size()) {
        return storeTexel(format,
                          {rgba[0] / 255.0F, rgba[1] / 255.0F, rgba[2] / 255.0F, rgba[3] / 255.0F},
                          index, level);
    }
    std::memcpy(&level.bytes[index * rgba.size()], rgba.data(), rgba.size());
}

}  // namespace

std::string misfitOf(const TextureImage& image, SamplerKind kind, const Sampling& sampling) {
    const auto sampler = [&] {
        return "`" +
               Type{Base::Sampler, 1, 1, kind}.name(kind.wgslType != 0 ? Language::Wgsl
                                                                       : Language::Glsl) +
               "`";
    };
    if (!image.isOrdinary())
        return suitsSampler(image, kind) ? "" : "has another shape or format than " + sampler();
    if (needsNoFitting(kind, sampling)) return {};

    const TextureLevel& strip = image.levels[0];
    const std::string size =
        "is " + std::to_string(strip.width) + "×" + std::to_string(strip.height);
    const auto [side, length] = std::minmax(strip.width, strip.height);
    if (kind.shape == SamplerShape::Cube && length != side && length != kCubeFaces * side)
        return size + ", and " + sampler() + " takes one square, or a row or a column of six";
    if (kind.shape != SamplerShape::Flat && length % side != 0)
        return size + ", and " + sampler() + " takes a row or a column of squares";
    const TextureLevel fitted = fittedSize(strip, kind.shape);
    if (const std::size_t count = fitted.indexOf(0, 0, fitted.depth); count > kMaxFittedTexels) {
        return "would have " + std::to_string(count) + " texels, and the limit is " +
               std::to_string(kMaxFittedTexels) + " for any texture that is not flat and 8-bit";
    }
    return {};
}

std::shared_ptr<const TextureImage> fitImage(const std::shared_ptr<const TextureImage>& image,
                                             SamplerKind kind, const Sampling& sampling) {
    if (!misfitOf(*image, kind, sampling).empty()) return nullptr;
    if (!image->isOrdinary() || needsNoFitting(kind, sampling)) return image;

    // GL has a face's top row at v = 0, and Shadertoy's VFlip turns the whole cube over.
    const bool isCube = kind.shape == SamplerShape::Cube;
    const bool vflip = sampling.vflip.value_or(image->vflip && !isCube);
    TextureImage fitted{kind.shape, formatFor(kind, sampling), vflip};
    const TextureLevel& strip = image->levels[0];
    const TextureLevel size = fittedSize(strip, kind.shape);
    TextureLevel& level = addLevel(fitted, size.width, size.height, size.depth);
    for (int layer = 0; layer < size.depth; ++layer) {
        const bool swapped = isCube && vflip && (layer == kTopFace || layer == kBottomFace);
        for (int y = 0; y < size.height; ++y) {
            const std::size_t start =
                rowInStrip(strip, size, vflip == image->vflip ? y : size.height - 1 - y,
                           swapped ? kTopFace + kBottomFace - layer : layer);
            for (int x = 0; x < size.width; ++x) {
                copyTexel(&strip.bytes[4 * (start + x)], sampling.redOnly, fitted.format,
                          level.indexOf(x, y, layer), level);
            }
        }
    }
    // The mean of some integers is not one of them, and GL makes no halvings of them either.
    if (!holdsIntegers(fitted.format)) addHalvings(fitted);
    return std::make_shared<TextureImage>(std::move(fitted));
}

}  // namespace deferred
}  // namespace fragscope
