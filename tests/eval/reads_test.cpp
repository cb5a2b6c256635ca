// What a Trace records of a texture read.

#include <cmath>

#include "eval/fixture.h"
#include "program/builtins.h"

namespace fragscope {
namespace {

/// Level, x, y, red and weight.
using Taps = std::vector<std::array<float, 5>>;

/// Reads a 4×4 image in which red is 16 x + 64 y, so that each level's texels are their means.
struct Reading {
    explicit Reading(const std::string& call, Sampling sampling = {})
        : run("uniform highp sampler2D image; void main() { color = " + call + "; }") {
        Image image{4, 4};
        for (std::uint8_t at = 0; at < 16; ++at)
            image.rgba.insert(image.rgba.end(), {static_cast<std::uint8_t>(16 * at), 0, 0, 255});
        run.inputs.textures[0] = {makeMipmaps(image), sampling};
        trace = run.probe();
        for (const WeightedTexel& texel : trace.texelsOf(trace.reads.at(0))) {
            taps.push_back({1.0F * texel.level, 1.0F * texel.x, 1.0F * texel.y,
                            std::round(255 * texel.value[0]), texel.weight});
        }
    }

    Runnable run;
    Trace trace;
    Taps taps;
};

TEST(Reads, BetweenTwoLevelsBlendFourTexelsOfEach) {
    const Reading reading("textureLod(image, vec2(0.4375, 0.5), 0.25)");
    EXPECT_EQ(reading.trace.reads[0].level, 0.25F);
    EXPECT_EQ(reading.taps, (Taps{{0, 1, 1, 80, 0.75F * 0.375F},
                                  {0, 2, 1, 96, 0.75F * 0.125F},
                                  {0, 1, 2, 144, 0.75F * 0.375F},
                                  {0, 2, 2, 160, 0.75F * 0.125F},
                                  {1, 0, 0, 40, 0.25F * 0.3125F},
                                  {1, 1, 0, 72, 0.25F * 0.1875F},
                                  {1, 0, 1, 168, 0.25F * 0.3125F},
                                  {1, 1, 1, 200, 0.25F * 0.1875F}}));
    float red = 0;
    for (const auto& tap : reading.taps) red += tap[3] / 255 * tap[4];
    EXPECT_NEAR(reading.trace.color[0], red, 2e-5);
}

TEST(Reads, BelongToTheirCall) {
    const Reading reading(
        "texture(image, gl_FragCoord.xy / 2.0) + texelFetch(image, ivec2(3, 1), 0)");
    const Trace& trace = reading.trace;
    ASSERT_EQ(trace.reads.size(), 2U);
    EXPECT_EQ(trace.reads[0].level, 1) << "a pixel is two texels wide";
    EXPECT_EQ(trace.reads[0].texelCount, 4U);
    const Trace::Read& fetch = trace.reads[1];
    EXPECT_EQ(
        reading.run.program().sites[trace.events[fetch.event].site].expr->overload->builtin().name,
        "texelFetch");
    EXPECT_EQ(trace.readAt(fetch.event), &fetch);
    EXPECT_EQ(trace.readAt(fetch.event - 1), nullptr);
    EXPECT_EQ(trace.texelsOf(fetch)[0].value[0], 112 / 255.0F);
}

TEST(Reads, FollowTheSampler) {
    EXPECT_EQ(Reading("texture(image, vec2(1.3, 0.1))", {Filter::Nearest}).taps,
              (Taps{{0, 1, 0, 16, 1}}));
    EXPECT_EQ(Reading("texture(image, vec2(1.3, 0.1))", {Filter::Nearest, Wrap::Clamp, false}).taps,
              (Taps{{0, 3, 0, 240, 1}}));
    EXPECT_EQ(Reading("textureLod(image, vec2(0, 0.125), 2.0)", {Filter::Linear}).taps,
              (Taps{{0, 3, 0, 48, 0.5}, {0, 0, 0, 0, 0.5}, {0, 3, 1, 112, 0}, {0, 0, 1, 64, 0}}));
    EXPECT_EQ(Reading("texelFetch(image, ivec2(4, 0), 0)").taps, Taps{});
}

}  // namespace
}  // namespace fragscope
