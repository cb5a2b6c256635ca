#include "draw/texture.h"

#include <algorithm>
#include <array>
#include <utility>

namespace fragscope {
namespace {

constexpr int kChannels = 4;

/// Each texel is the mean of those under it: two by two, or three across the end of an odd side.
TextureLevel halve(const TextureLevel& source) {
    TextureLevel half{std::max(source.width / 2, 1), std::max(source.height / 2, 1)};
    half.bytes.resize(half.indexOf(0, 0, 1) * kChannels);
    auto out = half.bytes.begin();
    for (int y = 0; y < half.height; ++y) {
        const int top = y + 1 == half.height ? source.height : 2 * y + 2;
        for (int x = 0; x < half.width; ++x) {
            const int right = x + 1 == half.width ? source.width : 2 * x + 2;
            const int count = (top - 2 * y) * (right - 2 * x);
            for (int channel = 0; channel < kChannels; ++channel) {
                int sum = count / 2;
                for (int v = 2 * y; v < top; ++v) {
                    const std::size_t row = static_cast<std::size_t>(v) * source.width;
                    for (int u = 2 * x; u < right; ++u) {
                        sum += source.bytes[(row + u) * kChannels + channel];
                    }
                }
                *out++ = static_cast<std::uint8_t>(sum / count);
            }
        }
    }
    return half;
}

}  // namespace

Image blankImage(int width, int height) {
    return {width, height,
            std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height * kChannels)};
}

std::vector<std::uint8_t> upsideDown(const TextureLevel& level) {
    std::vector<std::uint8_t> bytes;
    const auto row = static_cast<std::ptrdiff_t>(level.bytes.size() / level.height);
    for (auto end = level.bytes.end(); end != level.bytes.begin(); end -= row)
        bytes.insert(bytes.end(), end - row, end);
    return bytes;
}

std::shared_ptr<const TextureImage> makeMipmaps(Image image) {
    auto made = std::make_shared<TextureImage>();
    made->vflip = image.vflip;
    std::vector<TextureLevel>& levels = made->levels;
    levels.push_back({image.width, image.height, 1, std::move(image.rgba)});
    while (levels.back().width > 1 || levels.back().height > 1) {
        levels.push_back(halve(levels.back()));
    }
    return made;
}

bool Sampling::choose(std::string_view option) {
    const std::optional<TextureOption> found = findTextureOption(option);
    if (!found) return false;
    switch (found->kind) {
        case TextureOption::Kind::Filter: filter = static_cast<Filter>(found->value); break;
        case TextureOption::Kind::Flip: vflip = found->value != 0; break;
        case TextureOption::Kind::Format: format = static_cast<TexelFormat>(found->value); break;
        case TextureOption::Kind::Channels: redOnly = found->value != 0; break;
        case TextureOption::Kind::Wrap:
            if (found->axis) {
                wrap[*found->axis] = static_cast<Wrap>(found->value);
            } else {
                wrap = static_cast<Wrap>(found->value);
            }
    }
    return true;
}

std::string Sampling::options() const {
    std::string text;
    const auto add = [&](std::string_view name) { text.append(" ").append(name); };
    add(kFilterNames[static_cast<std::size_t>(filter)]);
    for (std::size_t axis = 0; axis < wrap.size(); ++axis) {
        if (axis > 0 && wrap[axis] == wrap[0]) continue;
        add(kWrapNames[static_cast<std::size_t>(wrap[axis])]);
        if (axis > 0) text += kAxisSuffixes[axis];
    }
    if (vflip) add(kFlipNames[*vflip ? 1 : 0]);
    if (format != TexelFormat::Byte) add(kFormatNames[static_cast<std::size_t>(format)]);
    if (redOnly) add(kChannelNames[1]);
    return text;
}

}  // namespace fragscope
