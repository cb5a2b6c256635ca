#include "capture/writers.h"

#include <algorithm>
#include <cmath>

namespace fragscope {
inline namespace deferred {
namespace {

bool hasNonFinite(const std::optional<Texel>& texel) {
    return texel && !std::ranges::all_of(*texel, [](float each) { return std::isfinite(each); });
}

/// With multisampling, a triangle also reaches pixels whose centres it misses.
std::optional<Pixel> spoiltNeighbour(const Capture& capture, const CapturedDraw& draw,
                                     Pixel pixel) {
    if (!hasNonFinite(capture.pixelOf(draw, draw.after, pixel))) return {};
    for (int at = 0; at < 9; ++at) {
        const Pixel near{pixel.x + at % 3 - 1, pixel.y + at / 3 - 1};
        if (draw.fateAt(near) == Fate::Written &&
            hasNonFinite(capture.pixelOf(draw, draw.after, near)))
            return near;
    }
    return {};
}

}  // namespace

Pixel pixelCopiedTo(const CapturedStep& copy, Pixel pixel) {
    const auto along = [](int at, int toStart, int toLength, int fromStart, int fromLength) {
        const double place = fromStart + (at + 0.5 - toStart) * fromLength / toLength;
        return static_cast<int>(std::clamp(std::floor(place), -1.0, 0x1p30));
    };
    return {along(pixel.x, copy.to.x, copy.to.width, copy.from.x, copy.from.width),
            along(pixel.y, copy.to.y, copy.to.height, copy.from.y, copy.from.height)};
}

std::optional<DrawnPixel> lastWriter(const Capture& capture, std::size_t step, std::size_t target,
                                     Pixel pixel, bool isNotFinite) {
    while (step-- > 0) {
        const CapturedStep& each = capture.steps[step];
        const auto written = std::ranges::find(each.targets, target);
        if (!each.box.holds(pixel) || written == each.targets.end()) continue;
        if (each.kind == CapturedStep::Kind::Copy) {
            pixel = pixelCopiedTo(each, pixel);
            target = each.source;
            continue;
        }
        if (each.kind != CapturedStep::Kind::Draw) break;
        const CapturedDraw& draw = capture.draw(each.draw);
        const bool seeksCause = isNotFinite && draw.target == target;
        if (seeksCause && hasNonFinite(capture.pixelOf(draw, draw.before, pixel))) continue;
        const bool isAtEdge = seeksCause && capture.targets[target].isMultisampled;
        const int output = draw.outputs[written - each.targets.begin()];
        if (draw.fateAt(pixel) == Fate::Written) return DrawnPixel{each.draw, pixel, output};
        if (const std::optional<Pixel> near =
                isAtEdge ? spoiltNeighbour(capture, draw, pixel) : std::nullopt)
            return DrawnPixel{each.draw, *near, output};
    }
    return {};
}

std::optional<DrawnPixel> writerOfTexel(const Capture& capture, int reader,
                                        const CapturedImage& image, int level, int layer,
                                        Pixel texel, bool isNotFinite) {
    const std::array<int, 3>& size = image.levels[level].size;
    for (int drawn = image.baseLevel + level; drawn >= 0; --drawn) {
        for (std::size_t index = capture.targets.size(); index-- > 0;) {
            const CapturedTarget& target = capture.targets[index];
            if (target.object != image.object || target.level != drawn || target.layer != layer)
                continue;
            const auto middle = [](std::int64_t at, std::int64_t side, std::int64_t wholeSide) {
                return static_cast<int>((2 * at + 1) * wholeSide / (2 * side));
            };
            const Pixel pixel{middle(texel.x, size[0], target.width),
                              middle(texel.y, size[1], target.height)};
            if (const auto writer =
                    lastWriter(capture, capture.draw(reader).step, index, pixel, isNotFinite))
                return writer;
        }
    }
    return {};
}

}  // namespace deferred
}  // namespace fragscope
