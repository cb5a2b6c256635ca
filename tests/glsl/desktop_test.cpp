// How desktop GLSL is recognised and linked. cases/desktop has what one stage may say.

#include "glsl/fixture.h"
#include "glsl/strict.h"
#include "hosts/hosts.h"

namespace fragscope {
namespace {

Checked checkDesktopPair(const std::string& vertex, const std::string& fragment) {
    return check({.main = "f", .files = {{"f", fragment}, {"v", vertex}}, .vertex = "v"});
}

std::string outputFeeding(const Shader& shader, const std::string& input) {
    const Variable* output = findSettable(shader, input)->output;
    return output ? output->name : "";
}

TEST(Desktop, MatchesVaryingsByLocationBlockOrName) {
    const auto shader = shaderOf(checkDesktopPair(R"(#version 450
out gl_PerVertex { vec4 gl_Position; };
layout(location = 0) out vec2 a;
layout(location = 1) out vec2 b;
layout(location = 2) out Placed { mat2 wide; float after; };
out Data { vec3 normal; } mine;
out int id;
void main() { gl_Position = vec4(0); })",
                                                  R"(#version 450
layout(location = 1) in vec2 a;
layout(location = 4) in float fifth;
in Data { vec3 normal; } theirs;
flat in int id;
out vec4 color;
void main() { color = vec4(a, theirs.normal.x + fifth, id); })"));
    EXPECT_EQ(outputFeeding(*shader, "a"), "b");
    EXPECT_EQ(outputFeeding(*shader, "fifth"), "after");
    EXPECT_EQ(outputFeeding(*shader, "theirs.normal"), "mine.normal");
    EXPECT_EQ(outputFeeding(*shader, "id"), "id");
}

TEST(Desktop, RefusesVaryingsOfTwoTypesAtOneLocation) {
    EXPECT_TRUE(
        refuses(checkDesktopPair("#version 410\nlayout(location = 0) out vec3 a;\nvoid main() {}",
                                 "#version 410\nlayout(location = 0) in vec2 b;\nvoid main() {}"),
                "'b' is vec2 here, but vec3 in the vertex shader"));
}

TEST(Desktop, FeedsTheCameraUnderTheUsualNames) {
    const Checked checked = checkDesktopPair(R"(#version 330 core
layout(location = 0) in vec3 aPos;
layout(location = 1) in vec3 aNormal;
uniform Matrices { mat4 proj; mat4 u_view; } ubo;
uniform mat4 uModelMatrix = mat4(2), lightSpace;
uniform mat3 NormalMatrix;
out vec3 normal;
void main() {
    normal = NormalMatrix * aNormal;
    gl_Position = ubo.proj * ubo.u_view * uModelMatrix * vec4(aPos, 1);
})",
                                             "#version 330\nin vec3 normal;\nout vec3 color;\n"
                                             "void main() { color = normal; }");
    const auto shader = shaderOf(checked);
    EXPECT_EQ(shader->draw.mesh, "sphere");
    EXPECT_EQ(uniformOf(*shader, "ubo.proj").host, HostInput::ProjectionMatrix);
    EXPECT_EQ(uniformOf(*shader, "ubo.u_view").host, HostInput::ViewMatrix);
    EXPECT_EQ(uniformOf(*shader, "uModelMatrix").host, HostInput::ModelMatrix);
    EXPECT_EQ(uniformOf(*shader, "NormalMatrix").host, HostInput::NormalMatrix);
    EXPECT_EQ(uniformOf(*shader, "lightSpace").host, HostInput::None);
    EXPECT_PRED_FORMAT2(testing::IsSubstring,
                        "supplies proj, u_view, uModelMatrix and NormalMatrix from the camera",
                        printed(checked));
}

TEST(Desktop, GivesALoneMatrixTheWholeCameraAsItDoesInGlslEs) {
    for (const std::string version : {"#version 120\n", "#version 100\nprecision highp float;\n"}) {
        const auto shader =
            shaderOf(checkDesktopPair(version + "attribute vec4 at; uniform mat4 u_projection;\n"
                                                "void main() { gl_Position = u_projection * at; }",
                                      version + "void main() { gl_FragColor = vec4(1.0); }"));
        EXPECT_EQ(uniformOf(*shader, "u_projection").host, HostInput::ModelViewProjectionMatrix);
    }
}

TEST(Desktop, FitsAVertexStageToAFragmentShaderThatTakesANormal) {
    const auto shader =
        shaderOf(checkText("#version 330\nin Data { vec3 Normal; } from;\nout vec3 c;\nvoid main() "
                           "{ c = from.Normal; }"));
    EXPECT_EQ(shader->draw.mesh, "sphere");
    EXPECT_EQ(outputFeeding(*shader, "from.Normal"), "Normal");
    EXPECT_FALSE(
        shaderOf(checkText("#version 330\nin vec2 pos;\nout vec2 c;\nvoid main() { c = pos; }"))
            ->vertex);
}

TEST(Desktop, TakesAUniformsFirstValueAsItsDefault) {
    const auto shader = shaderOf(checkText(R"(#version 120
uniform vec2 plain = vec2(1, 2);
uniform float annotated = 1; // @default 3
uniform float time = 5;
void main() {})"));
    EXPECT_EQ(uniformOf(*shader, "plain").annotation.defaults, (std::vector<double>{1, 2}));
    EXPECT_EQ(uniformOf(*shader, "annotated").annotation.defaults, std::vector<double>{3});
    EXPECT_EQ(uniformOf(*shader, "time").host, HostInput::Time);
}

TEST(Desktop, IsToldWithoutAVersionByWhatEs100CannotHave) {
    for (const char* text : {"void main() { gl_FragColor = vec4(1.0f / 2); }",
                             "void main() { gl_FragColor = gl_TexCoord[0] * 2; }",
                             "out vec4 color;\nvoid main() { color = vec4(1) / 2; }"}) {
        const Checked checked = checkText(text);
        EXPECT_EQ(shaderOf(checked)->fragment->dialect, Dialect::Desktop) << text;
        EXPECT_PRED_FORMAT2(testing::IsSubstring, "desktop OpenGL, which supplies '#version",
                            printed(checked));
    }
}

TEST(Desktop, HidesNoSlipInGlslEs) {
    EXPECT_TRUE(refuses(checkText("void main() { float x = 1; gl_FragColor = vec4(x); }"),
                        "write 1.0 instead of 1"));
    EXPECT_TRUE(
        refuses(checkText("precision highp float;\nvoid main() { gl_FragColor = vec4(1.0f); }"),
                "the suffix of '1.0f' needs GLSL ES 3.00"));
}

TEST(Desktop, WaitsForTheDeferredCode) {
    const Checked checked =
        check({.main = "f", .files = {{"f", "#version 330\nvoid main() {}"}}, .skipsHosts = true});
    EXPECT_FALSE(checked.shader);
    EXPECT_TRUE(checked.mayNeedHost);
}

TEST(Desktop, IsRefusedByAStrictCheck) {
    Checked checked = checkText("#version 330\nout vec4 c;\nvoid main() { c = vec4(1.0); }");
    ASSERT_TRUE(accepts(checked));
    holdToWebGl(checked);
    EXPECT_TRUE(refuses(checked, "1:1: error: this is desktop GLSL"));
}

TEST(Desktop, RefusesANameThatPastingDoublesWithoutEnd) {
    std::string text = "#version 330\n#define A(x) x##x\n#define B(x) A(x)\nfloat ";
    for (int i = 0; i < 40; ++i) text += "B(";
    EXPECT_TRUE(
        refuses(checkText(text + "a" + std::string(40, ')') + ";"), "longer than the limit"));
}

}  // namespace
}  // namespace fragscope
