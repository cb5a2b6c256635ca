// Buffers on the command line. Each test runs with the GPU, where there is one, and with --cpu.

#include <cmath>

#include "cli/fixture.h"

namespace fragscope {
namespace {

using Json = nlohmann::json;

class Passes : public CommandLine, public testing::WithParamInterface<const char*> {
protected:
    /// Writes `m.frag` and a file for each buffer, from the bodies of their `mainImage`s. Each
    /// pass's first line is its pragmas' last, and its channels are A, B, the cube and the
    /// keyboard.
    static void writePasses(const std::string& image, const std::string& a,
                            const std::string& b = "", const std::string& options = "nearest") {
        write("common.glsl", "#pragma fragscope channel 0 \"Buffer A\" " + options +
                                 "\n#pragma fragscope channel 1 \"Buffer B\" " + options +
                                 "\n#pragma fragscope channel 3 keyboard\n"
                                 "#define AT(channel) texelFetch(channel, ivec2(p), 0)\n");
        const auto pass = [](const std::string& body) {
            return "void mainImage(out vec4 c, vec2 p) {\n" + body + "\n}\n";
        };
        write("a.frag", pass(a));
        write("b.frag", pass(b));
        write("m.frag", pass(image) +
                            "#pragma fragscope common \"common.glsl\"\n"
                            "#pragma fragscope pass \"Buffer A\" \"a.frag\"\n"
                            "#pragma fragscope pass \"Buffer B\" \"b.frag\"\n");
    }

    static std::string call(const std::string& rest) {
        return "m.frag --size 8x8 " + rest + " " + GetParam();
    }
    Json colorOf(const std::string& rest) { return probe(call(rest))["color"]; }
};

INSTANTIATE_TEST_SUITE_P(OnEach, Passes, testing::Values("", "--cpu"));

TEST_P(Passes, TheDateIsOfFrameZero) {
    writePasses("c = vec4(AT(iChannel0).x, iDate.w, 0, 1);", "c = iDate.wwww;");
    EXPECT_EQ(colorOf("--at 0,0 --setting 'date=2020 4 17 100' --frame 30"),
              Json({100.5, 100.5, 0, 1}));
}

TEST_P(Passes, AReadGetsTheLatestFinishedPicture) {
    // A sees B's last frame, and B sees this frame's A.
    writePasses("c = vec4(AT(iChannel0).x, AT(iChannel1).x, AT(iChannel1).w, 0);",
                "c = AT(iChannel1) + 1.0;", "c = vec4(2.0 * AT(iChannel0).x, 0, 0, iTime);");
    EXPECT_EQ(colorOf("--at 1,1"), Json({1, 2, 0, 1}));
    EXPECT_EQ(colorOf("--at 1,1 --frame 3"), Json({15, 30, 0.05, 1}));
    EXPECT_EQ(colorOf("--at 1,1 --time 0.05"), Json({15, 30, 0.05, 1}));
    EXPECT_EQ(colorOf("--at 1,1 --frame 3 --pass 'Buffer B'"), Json({30, 0, 0, 0.05}));
    EXPECT_EQ(render(call("--frame 3 --pass 'Buffer A'"))[9][0], 15);
    EXPECT_EQ(render(call("--frame 3"))[9], (Floats{15, 30, 0.05F, 1}));
    EXPECT_EQ(err_.find("refused"), std::string::npos) << err_;
}

TEST_P(Passes, ADiscardedPixelKeepsWhatItHadTwoFramesBefore) {
    writePasses("c = AT(iChannel0);", "if (iFrame >= 2) discard;\nc = vec4(10 + iFrame);");
    EXPECT_EQ(colorOf("--at 0,0 --frame 4")[0], 10);
    EXPECT_EQ(colorOf("--at 0,0 --frame 5")[0], 11);
}

TEST_P(Passes, ABufferHasMipmapsForWhoeverAsks) {
    writePasses("c = textureLod(iChannel0, vec2(0.5), 3.0);", "c = vec4(p, 1000, 0);", "",
                "mipmap");
    EXPECT_EQ(colorOf("--at 0,0"), Json({4, 4, 1000, 1}));
    EXPECT_EQ(render(call(""))[0], (Floats{4, 4, 1000, 1}));
}

TEST_P(Passes, LoopsTooLongForTheGpuAreFinishedAndEndlessOnesAreNamed) {
    writePasses("c = AT(iChannel0);",
                "c = AT(iChannel0);\n"
                "for (int i = 0; i < (p.x == 2.5 && iFrame == 1 ? 500 : 1); i++) c.x += 1.0;");
    EXPECT_EQ(colorOf("--at 2,2 --frame 3 --max-iterations 100")[0], 503);
    EXPECT_EQ(run("probe --at 0,0 " + call("--frame 3 --max-iterations 100 --max-operations 900")),
              1);
    EXPECT_TRUE(said("a.frag:3:1: error: pixel 2,0 of Buffer A in frame 1 ran out")) << err_;
}

TEST_P(Passes, TheKeyboardHasARowForDownPressedAndToggled) {
    writePasses(
        "c = vec4(0);",
        "for (int row = 0; row < 3; row++) c[row] = texelFetch(iChannel3, ivec2(37, row), 0).x;\n"
        "c.w = AT(iChannel0).w + c.x;");
    const std::string keys = "--at 0,0 --pass 'Buffer A' --key Left@2-4 --key Left@7 --frame ";
    EXPECT_EQ(colorOf(keys + "1"), Json({0, 0, 0, 0}));
    EXPECT_EQ(colorOf(keys + "2"), Json({1, 1, 1, 1}));
    EXPECT_EQ(colorOf(keys + "4"), Json({1, 0, 1, 3}));
    EXPECT_EQ(colorOf(keys + "6"), Json({0, 0, 1, 3}));
    EXPECT_EQ(colorOf(keys + "8"), Json({0, 0, 0, 4}));
    EXPECT_EQ(colorOf("--at 0,0 --pass 'Buffer A' --key 37 --frame 8"), Json({1, 0, 1, 9}));
}

TEST_P(Passes, OriginGoesBackThroughFramesPixelsAndPasses) {
    // Born in B at frame 5. It reaches A in the next frame, and moves right by one in each.
    writePasses("c = 2.0 * AT(iChannel0);",
                "c = texelFetch(iChannel1, max(ivec2(p) - ivec2(1, 0), 0), 0);",
                "c = AT(iChannel0);\n"
                "float gap = distance(p, vec2(1.5, 3.5)) + float(iFrame - 5) * float(iFrame - 5);\n"
                "c.y += gap / gap;");
    const Json born{{"pass", "Buffer B"}, {"frame", 5}, {"pixel", {1, 3}},
                    {"file", "b.frag"},   {"line", 4},  {"message", "division of 0 by zero"}};
    EXPECT_EQ(probe(call("--at 6,3 --frame 10 --origin"))["origin"], born);
    EXPECT_EQ(probe(call("--at 6,3 --frame 9 --origin")).at("origin"), Json());
}

TEST_P(Passes, OriginGoesOnToTheInfinityAndIntoAMipmap) {
    writePasses("c = textureLod(iChannel0, vec2(0.5), 3.0);\nc -= c;",
                "c = vec4(1);\nif (p == vec2(6.5, 2.5)) c.x = exp(1000.0 * p.x);", "", "mipmap");
    const Json origin = probe(call("--at 0,0 --frame 2 --origin"))["origin"];
    EXPECT_EQ(origin["pixel"], Json({6, 2}));
    EXPECT_EQ(origin["line"], 3);
    EXPECT_EQ(origin["frame"], 2);
}

TEST_P(Passes, WhyCarriesOnIntoTheChannelsThatWereUsed) {
    writePasses("c = vec4(AT(iChannel1).y);", "c.x = p.x;\nc.y = p.y;",
                "c.x = 7.0;\nc.y = AT(iChannel0).x;");
    EXPECT_EQ(probe(call("--at 1,1 --why"))["why"], Json::parse(R"([{"file": "m.frag", "line": 2},
        {"file": "a.frag", "line": 2, "pass": "Buffer A"}, {"file": "b.frag", "line": 3, "pass": "Buffer B"}])"));
}

TEST_P(Passes, TheCubesFacesLookWhereACubeMapIsRead) {
    write("sky.frag",
          "void mainCubemap(out vec4 c, vec2 p, vec3 from, vec3 way) { c = vec4(way, p.x); }");
    write("m.frag", R"(#pragma fragscope pass "Cube A" "sky.frag"
#pragma fragscope channel 0 "Cube A"
void mainImage(out vec4 c, vec2 p) {
    float turn = p.x * 0.8, tilt = p.y * 0.4 - 1.6;
    vec3 way = vec3(cos(turn) * cos(tilt), sin(tilt), sin(turn) * cos(tilt));
    c = texture(iChannel0, way) - vec4(way, 0);
})");
    // A half has eleven bits.
    for (const Floats& error : render(call("")))
        EXPECT_LT(std::hypot(error[0], error[1], error[2]), 2e-3);
}

TEST_P(Passes, GlslViewersDoubleBufferReadsItself) {
    write("m.frag", R"(precision highp float;
uniform sampler2D u_doubleBuffer0;
uniform vec2 u_resolution;
uniform float share; // @default 0.5
void main() {
    float level = texture2D(u_doubleBuffer0, gl_FragCoord.xy / u_resolution).r;
#ifdef DOUBLE_BUFFER_0
    level = mix(level, 1.0, share);
#endif
    gl_FragColor = vec4(level);
})");
    EXPECT_EQ(colorOf("--at 4,4 --frame 2")[0], 1 - 0.5 * 0.5 * 0.5);
    EXPECT_EQ(colorOf("--at 4,4 --frame 1 --set share=0.25")[0], 1 - 0.75 * 0.75);
}

TEST_F(CommandLine, GlslViewersFrameIsFedUnlessItIsTheAuthorsOwn) {
    write("m.frag", kHeader + R"(uniform int u_frame;
uniform float u_delta; // @default 4
void main() { color = vec4(u_frame, u_delta, 0, 0); })");
    EXPECT_EQ(probe("m.frag --at 0,0 --frame 7")["color"], Json({7, 4, 0, 0}));
}

TEST_F(CommandLine, WhatPassesCannotDoIsRefusedAtOnce) {
    write("b.frag", "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }");
    write("m.frag", "#include \"b.frag\"\n#pragma fragscope pass \"Buffer A\" \"b.frag\"");
    for (const auto& [line, exit, message] : std::vector<std::tuple<std::string, int, std::string>>{
             {"--size 8192x8192", 1,
              "past the limit of 24 million; the largest is Buffer A, at 8192×8192"},
             {"--time 1e6", 2, "past the limit of 1000000"},
             {"--frame 1 --time 1", 2, "excludes"},
             {"--pass 'Buffer C'", 2, "has only `Buffer A` and `Image`"},
             {"--texture 'Buffer A:iChannel0=Buffer D'", 2, "has no pass `Buffer D`"},
             {"--key A", 2, "does not read the keyboard"},
             {"--key Leftish", 2, "a key is a letter"},
             {"--key A@5-2", 2, "KEY@FIRST-LAST"},
             {"--setting 'input=3 jump'", 2, "`3 jump` is no event"}}) {
        EXPECT_EQ(run("probe m.frag --at 0,0 " + line), exit) << line;
        EXPECT_TRUE(said(message)) << err_;
    }
}

}  // namespace
}  // namespace fragscope
