#include "inspect/texel_grids.h"

#include <algorithm>
#include <cmath>

#include "inspect/format.h"

namespace fragscope {
namespace {

std::string weightText(double weight) {
    if (weight > 0 && weight < 0.0005) return "<0.1%";
    return formatBrief(std::round(1000 * weight) / 10) + "%";
}

/// Three decimals are enough to tell bytes apart. A float needs all of its digits.
std::string channelText(float channel, TexelFormat format) {
    if (format == TexelFormat::Byte) return formatBrief(std::round(1000.0 * channel) / 1000);
    if (format == TexelFormat::Srgb || !std::isfinite(channel)) return formatBrief(channel);
    if (holdsIntegers(format)) return formatBrief(channel);
    const Word word = wordOf(channel);
    return exactScalar(Base::Float, word);
}

std::string layerText(int layer, SamplerShape shape) {
    if (shape == SamplerShape::Cube) return {"+-"[layer % 2], "xyz"[layer / 2]};
    return std::to_string(layer);
}

TexelCell cellOfTexel(const WeightedTexel& texel, const TextureImage& image) {
    TexelCell cell{std::to_string(texel.x) + ", " + std::to_string(texel.y),
                   weightText(texel.weight)};
    if (image.shape != SamplerShape::Flat) cell.place += ", " + layerText(texel.layer, image.shape);
    cell.inFull = image.format != TexelFormat::Byte && image.format != TexelFormat::Srgb;
    const bool isInteger = holdsIntegers(image.format);
    for (std::size_t at = 0; at < 4; ++at) {
        const float shown = texel.value[at] / (isInteger ? 255.0F : 1);
        cell.color[at] = shown > 0 ? std::min(shown, 1.0F) : 0;
        cell.value += (at == 0 ? "(" : ", ") + channelText(texel.value[at], image.format);
    }
    cell.value += ')';
    if (image.format == TexelFormat::Depth) {
        cell.value = channelText(texel.value[0], image.format);
        cell.color[1] = cell.color[2] = cell.color[0];
    }
    return cell;
}

std::string captionOf(int level, const TextureImage& image) {
    const TextureLevel& size = image.levels[level];
    std::string caption = "Level " + std::to_string(level) + ", " + std::to_string(size.width) +
                          "×" + std::to_string(size.height);
    if (image.shape == SamplerShape::Volume || image.shape == SamplerShape::Layered)
        caption += "×" + std::to_string(size.depth);
    return caption;
}

}  // namespace

bool isGather(const Trace& trace, const Trace::Read& read) {
    float total = 0;
    for (const WeightedTexel& texel : trace.texelsOf(read)) total += texel.weight;
    return total > 2;
}

std::vector<TexelGrid> texelGrids(const Trace& trace, const Trace::Read& read,
                                  const TextureImage& image) {
    std::vector<TexelGrid> grids;
    std::span<const WeightedTexel> texels = trace.texelsOf(read);
    while (!texels.empty()) {
        const int level = texels[0].level;
        const std::size_t count =
            std::min<std::size_t>(std::ranges::count(texels, level, &WeightedTexel::level), 4);
        TexelGrid grid{captionOf(level, image)};
        for (std::size_t at = 0; at < count; ++at) {
            grid.cells.push_back(cellOfTexel(texels[(at + 2) % count], image));
            if (isGather(trace, read)) grid.cells.back().weight.clear();
        }
        grids.push_back(std::move(grid));
        texels = texels.subspan(count);
    }
    return grids;
}

}  // namespace fragscope
