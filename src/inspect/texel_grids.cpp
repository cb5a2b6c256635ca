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

TexelCell cellOfTexel(const WeightedTexel& texel) {
    TexelCell cell{std::to_string(texel.x) + ", " + std::to_string(texel.y),
                   weightText(texel.weight)};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        cell.color[channel] = texel.value[channel];
        cell.value += (channel == 0 ? "(" : ", ") +
                      formatBrief(std::round(1000.0 * cell.color[channel]) / 1000);
    }
    cell.value += ')';
    return cell;
}

}  // namespace

std::vector<TexelGrid> texelGrids(const Trace& trace, const Trace::Read& read,
                                  const TextureImage& image) {
    std::vector<TexelGrid> grids;
    const std::span<const WeightedTexel> texels = trace.texelsOf(read);
    const std::size_t count = std::min<std::size_t>(texels.size(), 4);
    for (std::size_t first = 0; first < texels.size(); first += count) {
        const TextureLevel& level = image.levels[texels[first].level];
        TexelGrid grid{"Level " + std::to_string(texels[first].level) + ", " +
                       std::to_string(level.width) + "×" + std::to_string(level.height)};
        for (std::size_t at = 0; at < count; ++at)
            grid.cells.push_back(cellOfTexel(texels[first + (at + 2) % count]));
        grids.push_back(std::move(grid));
    }
    return grids;
}

}  // namespace fragscope
