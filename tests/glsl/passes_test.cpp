#include "languages/check_passes.h"

#include "glsl/fixture.h"
#include "hosts/shadertoy_export.h"

namespace fragscope {
namespace {

using Names = std::vector<std::string>;

const std::string kReader =
    "void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0); }\n";

Names namesOf(const CheckedPasses& passes) {
    Names names;
    for (const CheckedPass& pass : passes) names.push_back(pass.name);
    return names;
}

Checked wholeOf(const Sources& sources) {
    const CheckedPasses passes = checkPasses(sources);
    return mergePasses(passes, passes.size() - 1);
}

TEST(Passes, TabsRunFromAToDThenTheCubeThenImage) {
    const CheckedPasses passes = checkPasses(
        {"Image",
         {{"Image", kReader + "#pragma fragscope channel 0 \"Buffer D\""},
          {"Cube A", "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = d.xyzz; }"},
          {"Buffer D", "void mainImage(out vec4 c, vec2 p) { c = half(p.xyxy); }"},
          {"Buffer A", kReader + "#pragma fragscope channel 0 keyboard"},
          {"Common", ""}}});
    EXPECT_EQ(namesOf(passes), (Names{"Buffer A", "Buffer D", "Cube A", "Image"}));
    // A fault in one pass leaves the whole without a shader, and is placed in its own tab.
    EXPECT_TRUE(passes.back().checked.shader);
    EXPECT_TRUE(refuses(mergePasses(passes, 3), "Buffer D:1:42: error"));
}

TEST(Passes, PragmasNameTheFilesOfPassesAndOfCommon) {
    Sources sources{"a/main.frag",
                    {{"a/main.frag", kReader + "#pragma fragscope pass \"Buffer B\" \"b.frag\"\n"
                                               "#pragma fragscope common \"both.glsl\"\n"}}};
    EXPECT_EQ(wholeOf(sources).missingFiles, Names{"a/both.glsl"});
    sources.files["a/both.glsl"] = "const float kShared = 2.0;";
    EXPECT_TRUE(
        refuses(wholeOf(sources), "main.frag:2:35: error: cannot find the file 'a/b.frag'"));
    sources.files["a/b.frag"] =
        "#pragma fragscope size 8 4\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(kShared); }";
    const CheckedPasses passes = checkPasses(sources);
    ASSERT_EQ(namesOf(passes), (Names{"Buffer B", "Image"}));
    EXPECT_TRUE(passes[0].checked.shader);
    EXPECT_EQ(passes[0].size, (std::array{8, 4}));
}

TEST(Passes, AFaultInCommonIsReportedOnce) {
    const Checked whole = wholeOf(
        {"Image", {{"Image", kReader}, {"Buffer A", kReader}, {"Common", "float f = true;"}}});
    EXPECT_EQ(std::ranges::count(whole.diagnostics, Severity::Error, &Diagnostic::severity), 1);
}

TEST(Passes, GlslViewersBlocksArePasses) {
    const CheckedPasses passes = checkPasses({"a.frag", {{"a.frag", R"(precision highp float;
uniform sampler2D u_doubleBuffer0;
uniform sampler2D u_buffer1; // 0.5
uniform sampler2D u_buffer0; // 32x16
#define BUFFER_7
void main() {
#if defined(DOUBLE_BUFFER_0) || defined(BUFFER_7)
#elif defined( BUFFER_1 )
#endif
#ifdef BUFFER_0
#endif
    gl_FragColor = texture2D(u_doubleBuffer0, vec2(0));
})"}}});
    ASSERT_EQ(namesOf(passes), (Names{"BUFFER_0", "BUFFER_1", "DOUBLE_BUFFER_0", "Image"}));
    EXPECT_EQ(passes[0].size, (std::array{32, 16}));
    EXPECT_EQ(passes[1].scale, 0.5);
    for (const CheckedPass& pass : passes) {
        EXPECT_EQ(uniformOf(*pass.checked.shader, "u_doubleBuffer0").annotation.texture,
                  "DOUBLE_BUFFER_0");
    }
}

TEST(Passes, WhatCannotRunIsNamed) {
    const auto withText = [](const std::string& text) {
        return wholeOf({"a.frag", {{"a.frag", text}}});
    };
    EXPECT_TRUE(refuses(withText(kReader + "#pragma fragscope channel 0 \"Buffer C\""),
                        "a.frag:2:29: error: iChannel0 reads Buffer C, but this shader has no"));
    EXPECT_TRUE(withText(kReader + "#pragma fragscope channel 1 \"Buffer C\"").shader);
    EXPECT_TRUE(refuses(withText(kReader + "#pragma fragscope pass \"Buffer E\" \"e.frag\""),
                        "one of the five passes"));
    std::string many = "void main() { gl_FragColor = vec4(1); }";
    for (int i = 0; i < 16; ++i) many += "\n#ifdef BUFFER_" + std::to_string(i) + "\n#endif";
    EXPECT_TRUE(refuses(withText(many), "BUFFER_15 is past the limit of 16 passes"));
}

TEST(Passes, AnExportsBuffersAreKnownByTheirIds) {
    const ImportedShader imported = importShadertoy(R"({"renderpass": [
        {"type": "image", "code": "I", "inputs": [
            {"channel": 2, "type": "buffer", "id": "XsXGR8", "sampler": {"filter": "mipmap", "wrap": "repeat"}},
            {"channel": 0, "type": "keyboard"},
            {"channel": 1, "ctype": "cubemap", "id": 41}]},
        {"type": "buffer", "name": "Buf @", "code": "B", "outputs": [{"id": "XsXGR8"}]},
        {"type": "cubemap", "code": "C", "outputs": [{"id": 41}]}]})");
    EXPECT_EQ(imported.sources.files,
              (std::map<std::string, std::string>{
                  {"Buffer B", "B\n\n"},
                  {"Cube A", "C\n\n"},
                  {"Image",
                   "I\n\n#pragma fragscope channel 2 \"Buffer B\" mipmap repeat\n"
                   "#pragma fragscope channel 0 keyboard\n"
                   "#pragma fragscope channel 1 \"Cube A\" linear clamp\n"}}));
}

}  // namespace
}  // namespace fragscope
