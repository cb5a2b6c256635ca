#include <gtest/gtest.h>

#include <algorithm>

#include "draw/builtin_images.h"
#include "draw/inputs.h"
#include "languages/check.h"

namespace fragscope {
namespace {

using Numbers = std::vector<double>;

struct Fed {
    explicit Fed(const std::string& text)
        : shader(check({"a.frag", {{"a.frag", text}}}).shader), inputs(defaultInputs(*shader)) {}

    [[nodiscard]] Numbers operator[](const std::string& name) const {
        const Uniform& uniform = *std::ranges::find(shader->uniforms, name, &Uniform::name);
        Numbers numbers;
        for (std::uint32_t i = 0; i < uniform.type.scalarCount(); ++i) {
            numbers.push_back(numberOf(uniform.type.base, inputs.uniforms[uniform.offset + i]));
        }
        return numbers;
    }
    std::string set(const std::string& name, const Numbers& values) {
        return setUniform(*shader, name, values, inputs).value_or("");
    }

    std::shared_ptr<const Shader> shader;
    Inputs inputs;
};

const char* const kUniforms = R"(#version 300 es
#pragma fragscope size 64 32
precision highp float;
struct Light { vec3 color; bool on; };
uniform float radius;   // @default 2.5
uniform vec3 camera;    // @view
uniform int count;
uniform vec2 weights[3];
uniform Light lights[2];
uniform sampler2D board;  // @texture checker nearest mirror
uniform sampler2D unbound;
uniform vec2 u_resolution;
void main() {})";

TEST(Inputs, StartAtTheirAnnotations) {
    Fed fed(kUniforms);
    feedHostInputs(*fed.shader, {}, fed.inputs);
    EXPECT_EQ(fed["radius"], Numbers{2.5});
    EXPECT_EQ(fed["camera"], (Numbers{0, 0, 1}));
    EXPECT_EQ(fed["count"], Numbers{0});
    EXPECT_EQ(fed["u_resolution"], (Numbers{64, 32}));
    const Texture& board = fed.inputs.textures.at(static_cast<std::size_t>(fed["board"][0]));
    EXPECT_TRUE(board.image && board.sampling.filter == Filter::Nearest &&
                board.sampling.wrap == Wraps(Wrap::Mirror));
    EXPECT_FALSE(fed.inputs.textures.at(static_cast<std::size_t>(fed["unbound"][0])).image);
}

TEST(Inputs, AreSetByNameOrLeftAlone) {
    Fed fed(kUniforms);
    EXPECT_EQ(fed.set("weights[1]", {3, 4}), "");
    EXPECT_EQ(fed.set("lights[1].on", {1}), "");
    EXPECT_EQ(fed["weights"], (Numbers{0, 0, 3, 4, 0, 0}));
    EXPECT_EQ(fed["lights[1].on"], Numbers{1});

    const std::vector<Word> before = fed.inputs.uniforms;
    EXPECT_EQ(fed.set("radius", {1, 2}), "`radius` has type float and takes 1 value, not 2");
    EXPECT_EQ(fed.set("count", {1.5}),
              "`count` has type int and takes whole numbers that fit in 32 bits");
    EXPECT_EQ(fed.set("weights[3]", {1, 2}),
              "`weights[3]` does not exist: `weights` has type vec2[3]");
    EXPECT_EQ(fed.set("board", {1}), "`board` is a sampler, and takes an image");
    EXPECT_TRUE(
        fed.set("radios", {1}).starts_with("the shader has no uniform `radios`; it has `radius`"));
    for (const char* name : {"weights[]", "weights[-1]", "weights[1x]", "]", ""}) {
        EXPECT_NE(fed.set(name, {1, 2}), "") << name;
    }
    EXPECT_EQ(fed.inputs.uniforms, before);
}

TEST(Inputs, FollowShadertoy) {
    Fed fed(R"(#pragma fragscope channel 1 noise mipmap repeat
        void mainImage(out vec4 c, vec2 p) {
            c = iMouse + iDate + texture(iChannel1, p) + iTime + iTimeDelta + iFrameRate + iSampleRate
                + float(iFrame) + iResolution.x + iChannelResolution[1].x + iChannelTime[0];
        })");
    HostState host{.time = 2,
                   .frame = FrameTiming{8, 0.25},
                   .mouse = {5, 6},
                   .mouseStart = {3, 4},
                   .mouseDown = true,
                   .mouseJustPressed = true,
                   .date = {2024, 0, 31, 60}};
    const auto mouse = [&] {
        feedHostInputs(*fed.shader, host, fed.inputs);
        return fed["iMouse"];
    };
    EXPECT_EQ(mouse(), (Numbers{5, 6, 3, 4}));
    host.mouseJustPressed = false;
    EXPECT_EQ(mouse(), (Numbers{5, 6, 3, -4}));
    host.mouseDown = false;
    EXPECT_EQ(mouse(), (Numbers{5, 6, -3, -4}));

    EXPECT_EQ(fed["iResolution"], (Numbers{512, 512, 1}));
    EXPECT_EQ(fed["iTime"], Numbers{2});
    EXPECT_EQ(fed["iTimeDelta"], Numbers{0.25});
    EXPECT_EQ(fed["iFrameRate"], Numbers{4});
    EXPECT_EQ(fed["iFrame"], Numbers{8});
    EXPECT_EQ(fed["iDate"], (Numbers{2024, 0, 31, 60}));
    EXPECT_EQ(fed["iSampleRate"], Numbers{44100});
    EXPECT_EQ(fed["iChannelResolution"], (Numbers{0, 0, 0, 256, 256, 1, 0, 0, 0, 0, 0, 0}));
}

TEST(Textures, HalveDownToOneTexel) {
    Image image{5, 1, {}};
    for (const int grey : {0, 100, 30, 60, 90}) image.rgba.insert(image.rgba.end(), 4, grey);
    const std::vector<TextureLevel> levels = makeMipmaps(image)->levels;
    ASSERT_EQ(levels.size(), 3U);
    EXPECT_EQ(levels[1].bytes, (std::vector<std::uint8_t>{50, 50, 50, 50, 60, 60, 60, 60}));
    EXPECT_EQ(levels[2].bytes, (std::vector<std::uint8_t>{55, 55, 55, 55}));
}

TEST(Textures, BuiltInImagesAverageToGrey) {
    for (const char* name : {"noise", "checker"}) {
        EXPECT_NEAR(builtinImage(name)->levels.back().bytes[0], 128, 3) << name;
    }
    const TextureLevel noise = builtinImage("noise")->levels[0];
    EXPECT_EQ(noise.bytes[0], noise.bytes[(17 * 256 + 37) * 4 + 1]);
    EXPECT_FALSE(builtinImage("granite"));
}

}  // namespace
}  // namespace fragscope
