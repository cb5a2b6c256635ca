// How a host is recognised, and how what it supplies is applied.

#include "glsl/fixture.h"

#include "hosts/clues.h"
#include "hosts/hosts.h"
#include "hosts/supply.h"
#include "program/words.h"

namespace fragscope {
namespace {

using testing::IsSubstring;

const std::string kLitFragment =
    "varying vec3 vNormal;\nvoid main() { gl_FragColor = vec4(vNormal, 1.0); }\n";
const std::string kLitVertex = R"(varying vec3 vNormal;
void main() {
    vNormal = normalMatrix * normal;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
})";

Sources pairOf(const std::string& fragment, const std::string& vertex) {
    return {
        .main = "a.frag", .files = {{"a.frag", fragment}, {"a.vert", vertex}}, .vertex = "a.vert"};
}

std::string vertexTextOf(const Shader& shader) { return shader.files[shader.vertexFile].text(); }

TEST(Recognition, GoesByBothStagesAndNamesTheHost) {
    const Checked checked = check(pairOf("void main() { gl_FragColor = vec4(1.0); }", kLitVertex));
    const auto shader = shaderOf(checked);
    EXPECT_EQ(shader->host, &kThree);
    EXPECT_EQ(shader->draw.mesh, "sphere");
    EXPECT_EQ(shader->draw.culling, Culling::Back);
    EXPECT_EQ(uniformOf(*shader, "normalMatrix").host, HostInput::NormalMatrix);
    ASSERT_EQ(checked.diagnostics.size(), 1U);
    EXPECT_PRED_FORMAT2(IsSubstring, "note: this is read as code for three.js", printed(checked));
}

TEST(Recognition, IgnoresComments) {
    const Checked checked = checkText(kHeader + "// cameraPosition\nvoid main() { color = 1; }");
    EXPECT_EQ(checked.diagnostics.size(), 1U) << printed(checked);
}

TEST(Recognition, ReportsAMistakeOnceAndStillNamesTheHost) {
    const Checked checked = check(pairOf("void main() { gl_FragColor = 1; }", kLitVertex));
    EXPECT_TRUE(refuses(checked, "three.js"));
}

TEST(Recognition, LeavesAloneWhatRunsAsWritten) {
    const auto shader = shaderOf(checkText("precision highp float;\n" + kLitFragment));
    EXPECT_EQ(shader->vertex, nullptr);
    EXPECT_EQ(shader->fragment->dialect, Dialect::Es100);
}

TEST(Recognition, ObeysThePragma) {
    const std::string text = "precision highp float;\n" + kLitFragment;
    EXPECT_NE(shaderOf(checkText("#pragma fragscope host three.js\n" + text))->vertex, nullptr);
    EXPECT_FALSE(check(pairOf("#pragma fragscope host none\n" + text, kLitVertex)).shader);
    EXPECT_TRUE(refuses(checkText("#pragma fragscope host unity\n" + text), "shadertoy, "));
    EXPECT_TRUE(refuses(checkText("#pragma fragscope host shadertoy\n" + text), "mainImage"));
    EXPECT_EQ(
        shaderOf(check(pairOf("#pragma fragscope cull none\n" + text, kLitVertex)))->draw.culling,
        Culling::None);
}

TEST(Recognition, SaysWhenItWasSkippedForATextThatMayNeedIt) {
    const auto mayNeedHost = [](const std::string& text) {
        return check({.main = "a.frag", .files = {{"a.frag", text}}, .skipsHosts = true})
            .mayNeedHost;
    };
    EXPECT_FALSE(mayNeedHost(kHeader + kPlainMain));
    EXPECT_FALSE(mayNeedHost("void mainImage(out vec4 c, vec2 p) { c = vec4(p, p); }"));
    EXPECT_TRUE(mayNeedHost(kLitFragment));
    EXPECT_TRUE(mayNeedHost(kHeader + kPlainMain + "#pragma fragscope mesh cube"));
}

TEST(Recognition, SaysWhatAVertexShaderLacks) {
    EXPECT_TRUE(refuses(checkText(kLitVertex), "this is a vertex shader"));
}

TEST(Three, HasItsChunksBesideOurLibrary) {
    Sources sources = pairOf(
        "#include <common>\n#include <sdf2d.glsl>\n#include ../lib/k;\n"
        "void main() { gl_FragColor = vec4(sdCircle(vec2(PI), k));\n#include "
        "<encodings_fragment>\n}",
        kLitVertex);
    EXPECT_EQ(check(sources).missingFiles, std::vector<std::string>{"../lib/k.glsl"});
    sources.files["../lib/k.glsl"] = "const float k = 1.0;";
    EXPECT_TRUE(accepts(check(sourcesOf(*shaderOf(check(sources))))));
    EXPECT_TRUE(
        refuses(check(pairOf("#include <no_such>\n", kLitVertex)), "has no chunk <no_such>"));
}

TEST(Three, TakesMaterialsOfEveryAge) {
    for (const char* fragment : {
             "uniform sampler2D texture; void main() { gl_FragColor = texture2D(texture, vec2(0)); "
             "}",
             "float round(float x) { return x; } void main() { gl_FragColor = vec4(round(1.0)); }",
             "in vec3 vNormal; out vec4 color; void main() { color = round(vNormal.xyzz); }",
             "uniform sampler2D maps[2]; void main() {\n#pragma unroll_loop_start\n"
             "for (int i = 0; i < 2; i++) { gl_FragColor += texture(maps[i], "
             "vec2(UNROLLED_LOOP_INDEX)); }\n"
             "#pragma unroll_loop_end\n}",
         }) {
        EXPECT_TRUE(accepts(check(pairOf(fragment, kLitVertex))));
    }
    for (const char* condition : {"#if 0", "#if 1"}) {
        const std::string own = "\nattribute vec3 position; uniform mat3 normalMatrix;\n#endif\n";
        EXPECT_TRUE(accepts(check(pairOf(kLitFragment, condition + own + kLitVertex))));
    }
}

TEST(Three, TakesAModuleForAStageAndAComputation) {
    EXPECT_TRUE(
        accepts(check(pairOf(kLitFragment, "export default /* glsl */ `" + kLitVertex + "`;"))));
    const auto shader = shaderOf(checkText(
        "void main() { gl_FragColor = texture2D(places, gl_FragCoord.xy / resolution); }"));
    EXPECT_EQ(uniformOf(*shader, "resolution").host, HostInput::Resolution);
}

TEST(Three, FeedsItsUsualNamesUnlessTheAuthorHasAValue) {
    const auto shader = shaderOf(
        checkText(kHeader + "uniform float uTime;\nuniform vec2 uResolution; // @default 4 4\n" +
                  kPlainMain));
    EXPECT_EQ(uniformOf(*shader, "uTime").host, HostInput::Time);
    EXPECT_EQ(uniformOf(*shader, "uResolution").host, HostInput::None);
}

TEST(Pragmas, AnnotateAUniformAndLeaveANote) {
    const Checked checked = checkText(kHeader + kPlainMain + R"(uniform float a, b; // @range 0 9
#pragma fragscope uniform a @default 2 @range 0 4
#pragma fragscope uniform c @default 1
#pragma fragscope note "mind {} this")");
    const auto shader = shaderOf(checked);
    const Annotation& annotation = uniformOf(*shader, "a").annotation;
    EXPECT_EQ(annotation.defaults, std::vector<double>{2});
    EXPECT_EQ(annotation.range.value_or(Annotation::Range()).high, 9);
    EXPECT_TRUE(uniformOf(*shader, "b").annotation.defaults.empty());
    EXPECT_PRED_FORMAT2(IsSubstring, "neither stage has a uniform named 'c'", printed(checked));
    EXPECT_PRED_FORMAT2(IsSubstring, "note: mind {} this", printed(checked));
}

TEST(Clues, TellWhatIsDeclaredFromWhatIsLacking) {
    const std::vector<std::string> texts = splitWords(
        "uniform float a , b ; float f ( vec2 c , float d ) { float e = g ( h , i ) , j ; "
        "return k . l ; }",
        " ");
    std::vector<ClueWord> words;
    words.reserve(texts.size());
    for (const std::string& text : texts)
        words.push_back({.text = text, .isName = text >= "a" && text < "{"});
    StageClues clues;
    clues.add(words);
    for (const char* name : {"a", "b", "f"}) EXPECT_TRUE(clues.declaresGlobally({name})) << name;
    for (const char* name : {"c", "d", "e", "j"}) EXPECT_TRUE(clues.declares({name})) << name;
    for (const char* name : {"g", "h", "i", "k"}) EXPECT_TRUE(clues.lacks({name})) << name;
    EXPECT_FALSE(clues.declaresGlobally({"c", "d", "e", "j"}));
    EXPECT_FALSE(clues.mentions({"l"}));
}

TEST(Supply, EditsKeepTheAuthorsPlaces) {
    const std::string text = "#define A 1.0\nkind x = A;\nCOLOR = vec4(x + y);\n#define B";
    const auto at = [&](const char* word) { return static_cast<std::uint32_t>(text.find(word)); };
    const auto end = static_cast<std::uint32_t>(text.size());
    HostSupply supply{.host = &kThree};
    supply.fragment = {.prelude = "precision highp float;\n",
                       .edits = {{end, end, "}"},
                                 {at("kind"), at("kind"), "void main() {"},
                                 {at("kind"), at(" x"), "float"},
                                 {at("COLOR"), at(" = vec4"), "gl_FragColor"}}};
    const Checked checked = check({.main = "a.frag",
                                   .files = {{"a.frag", text}},
                                   .supply = std::make_shared<HostSupply>(supply)});
    EXPECT_TRUE(refuses(checked, "a.frag:3:18: error: there is no variable named 'y'"));
}

TEST(FittedVertex, SaysWhatItTakesEachInputFor) {
    const Checked checked = checkText(R"(#pragma fragscope mesh torus
precision highp float;
varying vec3 surfaceNormal, toEye, vLightPosition;
varying vec2 uv;
void main() { gl_FragColor = vec4(surfaceNormal * toEye * vLightPosition, uv.x); })");
    const auto shader = shaderOf(checked);
    EXPECT_EQ(shader->draw.mesh, "torus");
    EXPECT_PRED_FORMAT2(IsSubstring,
                        "it takes surfaceNormal for the normal in view space, toEye for the "
                        "direction to the eye in view space, and uv for the texture coordinates",
                        printed(checked));
    EXPECT_NE(findSettable(*shader, "toEye")->output, nullptr);
    EXPECT_EQ(findSettable(*shader, "vLightPosition")->output, nullptr);
}

TEST(FittedVertex, PutsANormalInTheSpaceOfWhatItMeets) {
    const auto shader = shaderOf(checkText(
        "varying vec3 vNormal, vWorldPosition;\n"
        "void main() { gl_FragColor = vec4(dot(vNormal, cameraPosition - vWorldPosition)); }"));
    EXPECT_PRED_FORMAT2(IsSubstring, "vNormal = normalize((modelMatrix * vec4(normal, 0.0)).xyz);",
                        vertexTextOf(*shader));
}

TEST(FittedVertex, IsLeftOutWhereTheFrameWillDo) {
    EXPECT_EQ(
        shaderOf(checkText("varying vec2 vUv; void main() { gl_FragColor = vUv.xyxy; }"))->vertex,
        nullptr);
    EXPECT_EQ(shaderOf(checkText("#pragma fragscope mesh quad\n" + kLitFragment))->vertex, nullptr);
}

TEST(FittedVertex, ComesBackAsAnOrdinaryFile) {
    const auto shader = shaderOf(checkText(kLitFragment));
    Sources sources = sourcesOf(*shader);
    sources.shown = Stage::Vertex;
    for (const bool keepsSupply : {true, false}) {
        if (!keepsSupply) sources.supply.reset();
        const auto again = shaderOf(check(sources));
        EXPECT_EQ(again->files[0].text(), vertexTextOf(*shader));
        EXPECT_EQ(again->uniformWords, shader->uniformWords);
        EXPECT_EQ(again->draw.culling, Culling::Back);
    }
    EXPECT_TRUE(accepts(check(sourcesOf(*shader), "void main() { gl_FragColor = vNormal.xyzz; }")));
}

}  // namespace
}  // namespace fragscope
