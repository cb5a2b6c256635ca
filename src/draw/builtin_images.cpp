#include "draw/builtin_images.h"

#include <algorithm>
#include <random>

#include "draw/stand_ins.h"

namespace fragscope {
namespace {

constexpr int kBuiltinSide = 256;
constexpr int kCheckerCellPx = 32;

/// Eight by eight squares, black at the bottom left.
Image checkerImage() {
    Image image = blankImage(kBuiltinSide, kBuiltinSide);
    auto out = image.rgba.begin();
    for (int y = 0; y < kBuiltinSide; ++y) {
        for (int x = 0; x < kBuiltinSide; ++x) {
            const bool white = (x / kCheckerCellPx + y / kCheckerCellPx) % 2 == 1;
            out = std::fill_n(out, 3, white ? 255 : 0);
            *out++ = 255;
        }
    }
    return image;
}

Image basicImage(std::string_view name) {
    return name == "noise" ? noiseImage(kBuiltinSide) : checkerImage();
}

constexpr BuiltinImage kBuiltinImages[] = {
    {"noise", basicImage},
    {"checker", basicImage},
    {"noise-small", numbersStandIn},
    {"grey-noise", numbersStandIn},
    {"grey-noise-small", numbersStandIn},
    {"blue-noise", numbersStandIn},
    {"bayer", numbersStandIn},
    {"sound", numbersStandIn},
    {"font", pictureStandIn},
    {"street", pictureStandIn},
    {"sprites", pictureStandIn},
    {"video", pictureStandIn},
    {"green-screen", pictureStandIn},
    {"webcam", pictureStandIn},
    {"slate", surfaceStandIn},
    {"plaster", surfaceStandIn},
    {"leather", surfaceStandIn},
    {"lichen", surfaceStandIn},
    {"bark", surfaceStandIn},
    {"clay", surfaceStandIn},
    {"marble", surfaceStandIn},
    {"gravel", surfaceStandIn},
    {"pebbles", surfaceStandIn},
    {"stones", surfaceStandIn},
    {"rust", surfaceStandIn},
    {"stars", surfaceStandIn},
    {"wood", surfaceStandIn},
    {"courtyard", skyStandIn, SamplerShape::Cube},
    {"courtyard-blurred", skyStandIn, SamplerShape::Cube},
    {"hall", skyStandIn, SamplerShape::Cube},
    {"hall-blurred", skyStandIn, SamplerShape::Cube},
    {"forest", skyStandIn, SamplerShape::Cube},
    {"forest-blurred", skyStandIn, SamplerShape::Cube},
    {"noise-3d", numbersStandIn, SamplerShape::Volume},
    {"grey-noise-3d", numbersStandIn, SamplerShape::Volume},
};

}  // namespace

/// Shadertoy's RGBA noise repeats itself in that way, and the usual one-read 3D noise relies on it
/// to be continuous. That is with VFlip off. With it on the offset is (37, 239), for which other
/// shaders are written.
Image noiseImage(int side) {
    Image image = blankImage(side, side);
    image.vflip = false;
    const auto texel = [&](int x, int y) {
        return &image.rgba[((y % side) * side + x % side) * 4];
    };
    std::minstd_rand random;  // The standard fixes its sequence, so every platform agrees.
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            for (const int channel : {0, 2}) {
                const auto value = static_cast<std::uint8_t>(random() >> 16U);
                texel(x, y)[channel] = value;
                texel(x + 37, y + 17)[channel + 1] = value;
            }
        }
    }
    return image;
}

std::span<const BuiltinImage> builtinImages() { return kBuiltinImages; }

const BuiltinImage* findBuiltinImage(std::string_view name) {
    for (const BuiltinImage& image : kBuiltinImages) {
        if (name == image.name) return &image;
    }
    return nullptr;
}

std::shared_ptr<const TextureImage> builtinImage(std::string_view name) {
    const BuiltinImage* found = findBuiltinImage(name);
    return found ? makeMipmaps(found->make(name)) : nullptr;
}

}  // namespace fragscope
