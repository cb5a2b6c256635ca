#include "draw/image_fit.h"

#include <gtest/gtest.h>

#include "draw/texel_storage.h"

namespace fragscope {
namespace {

/// A grey picture, from its top row.
std::shared_ptr<const TextureImage> greyPicture(int width, const std::vector<std::uint8_t>& greys) {
    Image image{width, static_cast<int>(greys.size()) / width};
    for (int row = image.height - 1; row >= 0; --row) {
        for (int x = 0; x < width; ++x)
            image.rgba.insert(image.rgba.end(), 4, greys[row * width + x]);
    }
    return makeMipmaps(image);
}

/// The first column of each layer, from v = 0.
std::vector<int> firstColumns(const TextureImage& image) {
    std::vector<int> reds;
    const TextureLevel& level = image.levels[0];
    for (int layer = 0; layer < level.depth; ++layer) {
        for (int y = 0; y < level.height; ++y)
            reds.push_back(level.bytes[4 * level.indexOf(0, y, layer)]);
    }
    return reds;
}

TEST(Fitting, CutsAStripFromTheLeftOrFromTheTop) {
    const auto row = greyPicture(4, {1, 0, 3, 0, 2, 0, 4, 0});
    const auto column = greyPicture(2, {1, 0, 2, 0, 3, 0, 4, 0});
    for (const auto& strip : {row, column}) {
        EXPECT_EQ(firstColumns(*fitImage(strip, {SamplerShape::Layered}, {})),
                  (std::vector{2, 1, 4, 3}));
        EXPECT_EQ(firstColumns(*fitImage(strip, {SamplerShape::Volume}, {.vflip = false})),
                  (std::vector{1, 2, 3, 4}));
    }
    EXPECT_EQ(fitImage(row, {SamplerShape::Layered}, {})->levels.back().depth, 2);
    EXPECT_EQ(fitImage(row, {SamplerShape::Volume}, {})->levels.back().depth, 1);
}

TEST(Fitting, PutsAFacesTopRowFirstUnlessTheCubeIsTurnedOver) {
    const auto faces = greyPicture(
        12, {10, 0, 20, 0, 30, 0, 40, 0, 50, 0, 60, 0, 11, 0, 21, 0, 31, 0, 41, 0, 51, 0, 61, 0});
    EXPECT_EQ(firstColumns(*fitImage(faces, {SamplerShape::Cube}, {})),
              (std::vector{10, 11, 20, 21, 30, 31, 40, 41, 50, 51, 60, 61}));
    EXPECT_EQ(firstColumns(*fitImage(faces, {SamplerShape::Cube}, {.vflip = true})),
              (std::vector{11, 10, 21, 20, 41, 40, 31, 30, 51, 50, 61, 60}));
    EXPECT_EQ(firstColumns(*fitImage(greyPicture(1, {7}), {SamplerShape::Cube}, {})),
              std::vector(6, 7));
}

TEST(Fitting, ReadsBytesInTheSamplersFormat) {
    const auto read = [](SamplerKind kind, const Sampling& sampling) {
        return texelOf(*fitImage(greyPicture(1, {200}), kind, sampling), 0, 0, 0, 0);
    };
    EXPECT_EQ(read({.texel = Base::Uint}, {}), (Texel{200, 200, 200, 200}));
    EXPECT_EQ(read({.texel = Base::Int}, {.redOnly = true}), (Texel{-56, 0, 0, 1}));
    EXPECT_EQ(read({.shadow = true}, {})[0], 200 / 255.0F);
    EXPECT_EQ(read({}, {.redOnly = true}), (Texel{200 / 255.0F, 0, 0, 1}));
    EXPECT_EQ(read({}, {.format = TexelFormat::Half})[0], 1606 / 2048.0F);
    EXPECT_NEAR(read({}, {.format = TexelFormat::Srgb})[0], 0.57758, 1e-5);
    EXPECT_EQ(read({}, {.format = TexelFormat::Srgb})[3], 200 / 255.0F);
}

TEST(Fitting, HalvesSrgbInLinearLight) {
    const auto image = fitImage(greyPicture(2, {0, 255}), {}, {.format = TexelFormat::Srgb});
    EXPECT_EQ(image->levels[1].bytes, (std::vector<std::uint8_t>{188, 188, 188, 128}));
}

TEST(Fitting, SaysWhyAnImageDoesNotFit) {
    const auto sized = [](int width, int height) {
        return TextureImage{.levels = {{width, height}}};
    };
    EXPECT_EQ(misfitOf(sized(8, 2), {SamplerShape::Cube}, {}),
              "is 8×2, and `samplerCube` takes one square, or a row or a column of six");
    EXPECT_EQ(misfitOf(sized(3, 7), {SamplerShape::Volume, Base::Uint}, {}),
              "is 3×7, and `usampler3D` takes a row or a column of squares");
    EXPECT_EQ(misfitOf(sized(8192, 8192), {}, {}), "");
    EXPECT_EQ(misfitOf(sized(4096, 4096), {}, {.format = TexelFormat::Float}), "");
    EXPECT_TRUE(misfitOf(sized(2048, 2048), {SamplerShape::Cube}, {})
                    .starts_with("would have 25165824 texels, and the limit is 16777216"));
}

TEST(Fitting, LeavesAFloatImageAsItIs) {
    const auto image = makeFloatImage(SamplerShape::Flat, TexelFormat::Float, 1, 2, {}, false);
    const Sampling sampling{.vflip = false, .format = TexelFormat::Srgb};
    EXPECT_EQ(fitImage(image, {}, sampling), image);
    EXPECT_TRUE((Texture{image, sampling}.upsideDown()));  // As WGSL reads a buffer.
    EXPECT_FALSE(fitImage(image, {SamplerShape::Cube}, {}));
    EXPECT_FALSE(fitImage(image, {.texel = Base::Int}, {}));
}

TEST(Sampling, WritesTheOptionsThatChooseIt) {
    Sampling sampling;
    for (const char* option : {"linear", "mirror", "clamp-u", "noflip", "half", "red"})
        EXPECT_TRUE(sampling.choose(option)) << option;
    EXPECT_EQ(sampling.options(), " linear clamp mirror-v mirror-w noflip half red");
    for (const char* word : {"linear-u", "clamp-x", "clamp-u-v", "-u", ""})
        EXPECT_FALSE(sampling.choose(word)) << word;
}

}  // namespace
}  // namespace fragscope
