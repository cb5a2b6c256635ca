#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "draw/builtin_images.h"
#include "draw/image_fit.h"
#include "draw/texel_storage.h"
#include "hosts/shadertoy_media.h"

namespace fragscope {
namespace {

Image standInNamed(std::string_view name) { return findBuiltinImage(name)->make(name); }

int byteAt(const Image& image, int x, int y, int channel = 0) {
    return image.rgba[4 * (y % image.height * image.width + x % image.width) + channel];
}

TEST(StandIns, EachStockInputHasItsOwnOfItsShapeAndChannels) {
    std::set<std::string> names;
    const auto expectStandIn = [&](const char* kind, int id) {
        const StockMedium medium = standInFor(kind, "", std::to_string(id)).value();
        SCOPED_TRACE(medium.standIn);
        EXPECT_TRUE(names.insert(medium.standIn).second);
        ASSERT_TRUE(isBuiltinImage(medium.standIn));
        EXPECT_EQ(findBuiltinImage(medium.standIn)->shape, medium.shape);
        const auto image = builtinImage(medium.standIn);
        EXPECT_EQ(misfitOf(*image, {medium.shape}, {}), "");
        const std::vector<std::uint8_t>& mean = image->levels.back().bytes;
        EXPECT_GT(mean[0], 0);
        EXPECT_EQ(mean[1] == 0 && mean[2] == 0 && mean[3] == 255, medium.oneChannel);
    };
    for (const int id :
         {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 14, 15, 16, 17, 28, 30, 45, 46, 47, 48, 49, 14854})
        expectStandIn("texture", id);
    for (int id = 22; id <= 27; ++id) expectStandIn("cubemap", id);
    for (const int id : {39, 40}) expectStandIn("volume", id);
    for (const int id : {11, 29}) expectStandIn("video", id);
    expectStandIn("webcam", 31);
    expectStandIn("music", 13);
    EXPECT_EQ(names.size() + 1, builtinImages().size()) << "all but the checker";
}

TEST(StandIns, AreFoundByPathAndThenById) {
    const std::string wood =
        "/media/a/1f7dca9c22f324751f2a5a59c9b181dfe3b5564a04b724c657732d0bf09c99db.jpg";
    EXPECT_EQ(standInFor("texture", wood, "49")->standIn, "wood");
    EXPECT_EQ(standInFor("texture", "/presets/tex21.png", "4dXGzr")->standIn, "font");
    EXPECT_EQ(standInFor("texture", "https://example.com/mine.png", "49")->replaces, "an image");
    EXPECT_FALSE(standInFor("keyboard", "", "33"));
    EXPECT_EQ(stockFileNamed(wood)->standIn, "wood");
    EXPECT_EQ(stockFileNamed("94284d43be78.png")->face, 0);
    EXPECT_EQ(stockFileNamed("94284d43be78_5.png")->face, 5);
    EXPECT_FALSE(stockFileNamed("wood.jpg"));
}

TEST(StandIns, SmallNoiseRepeatsAtShadertoysOffset) {
    const Image noise = standInNamed("noise-small");
    ASSERT_EQ(noise.width, 64);
    for (int at = 0; at < 64; ++at) EXPECT_EQ(byteAt(noise, at, 50), byteAt(noise, at + 37, 67, 1));
}

TEST(StandIns, BayerIsTheUsualMatrix) {
    const Image bayer = standInNamed("bayer");
    const std::array firstRows{0, 32, 8, 40, 2, 34, 10, 42, 48, 16, 56, 24, 50, 18, 58, 26};
    for (int at = 0; at < 16; ++at) EXPECT_EQ(byteAt(bayer, at % 8, at / 8), 4 * firstRows[at]);
}

TEST(StandIns, BlueNoiseIsEvenAndHasLittleOfLowFrequency) {
    const Image noise = standInNamed("blue-noise");
    std::array<int, 256> counts{};
    double squares = 0;
    for (int block = 0; block < 128 * 128; ++block) {
        double sum = 0;
        for (int at = 0; at < 64; ++at) {
            const int value = byteAt(noise, block % 128 * 8 + at % 8, block / 128 * 8 + at / 8, 2);
            ++counts[value];
            sum += value - 127.5;
        }
        squares += sum * sum / (64 * 64);
    }
    EXPECT_EQ(std::ranges::count(counts, 4096), 256);
    // The means of 8×8 blocks of white noise have a deviation of 256 / √12 / 8.
    EXPECT_LT(std::sqrt(squares / (128 * 128)), 0.33 * 9.24);
}

TEST(StandIns, TheFontHasEachLetterWhereShadersLookForIt) {
    const Image font = standInNamed("font");
    ASSERT_EQ(font.width, 1024);
    const auto at = [&](char letter, int x, int y, int channel) {
        return byteAt(font, letter % 16 * 64 + x, (15 - letter / 16) * 64 + y, channel);
    };
    EXPECT_EQ(at('|', 32, 32, 0), 255);
    EXPECT_LT(at('|', 32, 32, 3), 127);
    // A quarter of a cell further from the bar, with the gradient pointing to the right.
    EXPECT_EQ(at('|', 40, 32, 0), 0);
    EXPECT_NEAR(at('|', 56, 32, 3) - at('|', 40, 32, 3), 64, 1);
    EXPECT_EQ(at('|', 56, 32, 1), 255);
    EXPECT_EQ(at('-', 32, 56, 2), 0) << "its y runs downwards";
    EXPECT_EQ(at(' ', 32, 32, 3), 255);
}

TEST(StandIns, SurfacesTile) {
    for (const char* name : {"wood", "stones", "rust", "plaster", "pebbles"}) {
        const Image image = standInNamed(name);
        const auto stepAfter = [&](int line) {
            int sum = 0;
            for (int at = 0; at < 512; ++at) {
                sum += std::abs(byteAt(image, line, at) - byteAt(image, line + 1, at)) +
                       std::abs(byteAt(image, at, line) - byteAt(image, at, line + 1));
            }
            return sum;
        };
        EXPECT_LT(stepAfter(511), 2 * std::max(stepAfter(510), stepAfter(0))) << name;
    }
}

TEST(StandIns, SkiesAreTheRightWayUp) {
    const auto sky = fitImage(builtinImage("courtyard-blurred"), {SamplerShape::Cube}, {});
    const auto blueAt = [&](int face, int y) { return texelOf(*sky, 0, 32, y, face)[2]; };
    EXPECT_GT(blueAt(2, 32), 2 * blueAt(3, 32));
    EXPECT_GT(blueAt(4, 0), 2 * blueAt(4, 63)) << "a side's v runs downwards";
}

}  // namespace
}  // namespace fragscope
