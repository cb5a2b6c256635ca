#include "capture/draw_list.h"

#include <algorithm>
#include <cmath>

namespace fragscope {
inline namespace deferred {
namespace {

/// A draw fills at least this share of its thumbnail's width or height.
constexpr double kLeastThumbnailShare = 0.4;

/// With the shape of the target, and inside it.
Rect thumbnailView(const CapturedTarget& target, const Rect& box) {
    const double share = std::max(1.0 * box.width / target.width, 1.0 * box.height / target.height);
    const double scale = std::min(share / kLeastThumbnailShare, 1.0);
    const auto span = [&](int start, int length, int whole) {
        const int shown = std::clamp(static_cast<int>(std::ceil(scale * whole)), 1, whole);
        return std::pair(std::clamp(start + (length - shown) / 2, 0, whole - shown), shown);
    };
    const auto [x, width] = span(box.x, box.width, target.width);
    const auto [y, height] = span(box.y, box.height, target.height);
    return {x, y, width, height};
}

/// Floats are usually light that is yet to be encoded. A NaN is magenta.
std::array<float, 3> thumbnailColor(TexelFormat format, const Texel& texel) {
    std::array<float, 3> color{};
    for (std::size_t at = 0; at < color.size(); ++at) {
        if (std::isnan(texel[at])) return {1, 0, 1};
        color[at] = std::clamp(texel[at] / (holdsIntegers(format) ? 255.0F : 1.0F), 0.0F, 1.0F);
        if (format != TexelFormat::Byte) color[at] = std::sqrt(color[at]);
    }
    return color;
}

}  // namespace

std::string describeDraw(const Capture& capture, int number) {
    const CapturedDraw& draw = capture.draw(number);
    std::string text = "no mesh";
    if (draw.mesh) {
        const CapturedMesh& mesh = capture.meshes[*draw.mesh];
        const std::uint64_t each = mesh.primitiveCount() / mesh.instanceCount;
        text = mesh.instanceCount > 1 ? std::to_string(mesh.instanceCount) + " × " : "";
        text.append(std::to_string(each))
            .append(" ")
            .append(each == 1 ? nameOfOne(mesh.primitive) : nameOfMany(mesh.primitive));
    }
    return text + " with " + draw.file + " into " + capture.targetOf(number).name;
}

Image thumbnailOf(const Capture& capture, int number, int side) {
    constexpr int kSamples = 2;  // Each way, in each of its pixels.
    constexpr Texel kNoColor{0.6F, 0.6F, 0.6F, 1};
    const CapturedDraw& draw = capture.draw(number);
    const CapturedTarget& target = capture.targetOf(number);
    const Rect view = thumbnailView(target, draw.box);
    const int longest = std::max(target.width, target.height);
    Image image = blankImage(std::max(side * target.width / longest, 1),
                             std::max(side * target.height / longest, 1));
    for (int at = 0; at < image.width * image.height; ++at) {
        std::array<float, 3> sum{};
        int count = 0;
        for (int sample = 0; sample < kSamples * kSamples; ++sample) {
            const int x = kSamples * (at % image.width) + sample % kSamples;
            const int y = kSamples * (at / image.width) + sample / kSamples;
            const Pixel pixel{view.x + (2 * x + 1) * view.width / (2 * kSamples * image.width),
                              view.y + (2 * y + 1) * view.height / (2 * kSamples * image.height)};
            if (draw.fateAt(pixel) != Fate::Written) continue;
            const std::optional<Texel> texel =
                draw.writesColor() ? capture.pixelOf(draw, draw.after, pixel) : std::nullopt;
            const std::array<float, 3> color =
                thumbnailColor(target.format, texel.value_or(kNoColor));
            std::ranges::transform(sum, color, sum.begin(), std::plus());
            ++count;
        }
        const auto byte = [](float share) {
            return static_cast<std::uint8_t>(std::lrint(255 * share));
        };
        std::uint8_t* rgba = &image.rgba[4 * static_cast<std::size_t>(at)];
        for (std::size_t i = 0; count > 0 && i < sum.size(); ++i)
            rgba[i] = byte(sum[i] / static_cast<float>(count));
        rgba[3] = byte(static_cast<float>(count) / (kSamples * kSamples));
    }
    return image;
}

}  // namespace deferred
}  // namespace fragscope
