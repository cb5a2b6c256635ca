// Shaders as their hosts take them, from the file to the pixel. The expected values are worked out
// from each host's rules, but for twigl's helpers, whose numbers come from running twigl's own.

#include "cli/fixture.h"

namespace fragscope {
namespace {

class Hosted : public CommandLine {
protected:
    /// In a frame of 8 by 8, at the pixel whose centre is 0.1875 across and 0.8125 up.
    testing::AssertionResult paints(const std::string& arguments, const Floats& expected) {
        const nlohmann::json color = probe(arguments + " --size 8x8 --at 1,6")["color"];
        for (std::size_t i = 0; i < expected.size(); ++i) {
            if (!(std::abs(color[i].get<float>() - expected[i]) < 1e-5F))
                return testing::AssertionFailure() << color << "\n" << err_;
        }
        return testing::AssertionSuccess();
    }

    testing::AssertionResult textPaints(const std::string& text, const Floats& expected,
                                        const std::string& arguments = "") {
        write("a.frag", text);
        return paints("a.frag " + arguments, expected);
    }

    testing::AssertionResult refusesOnce(const std::string& text, const std::string& words) {
        write("a.frag", text);
        const bool failed = run("check a.frag") != 0;
        const bool once = err_.find("error: ") == err_.rfind("error: ");
        return testing::AssertionResult(failed && once && said(words)) << err_;
    }

    /// Its top half is red, and the rest is blue.
    static std::string redOverBlue() { return repositoryPath("tests/cli/red_over_blue.png"); }
};

constexpr float kAcross = 0.1875F;
constexpr float kUp = 0.8125F;
constexpr float kDown = 1 - kUp;
const std::string kMediumPrecision = "precision mediump float;\n";

TEST_F(Hosted, TwiglRunsABareBodyAndFindsWhatItReadsUnwritten) {
    EXPECT_TRUE(
        textPaints("for(float n;n++<3.;)o.rg+=FC.xy/r*.25;", {0.75F * kAcross, 0.75F * kUp, 0, 1}));
    EXPECT_TRUE(said("code for twigl"));
    const nlohmann::json hazards = probe("a.frag --at 0,0")["hazards"];
    ASSERT_EQ(hazards.size(), 1U) << hazards;
    EXPECT_EQ(hazards[0]["column"], 13);
}

TEST_F(Hosted, TwiglsModesAllDrawTheSame) {
    const std::string geek = "precision highp float;uniform vec2 r;uniform float t;";
    const std::string classic = "precision highp float;uniform vec2 resolution;uniform float time;";
    for (const std::string& text : {
             std::string("gl_FragColor.xyz=vec3(FC.xy/r,t);"),
             std::string("#define P FC.xy/r\nvec2 r=P;o.xyz=vec3(r,t);// t\n#undef P"),
             std::string("vec3 at(float s){return vec3(FC.xy/r,s);}void main(){o.xyz=at(t);}"),
             std::string("void main(){gl_FragColor.xyz=vec3(gl_FragCoord.xy/r,t);return;}"),
             std::string("o0.xyz=vec3(FC.xy/r,t);o1=o0;"),
             geek + "void main(){gl_FragColor.xyz=vec3(gl_FragCoord.xy/r,t);}",
             geek + "out vec4 c;void main(){c.xyz=vec3(gl_FragCoord.xy/r,t);}",
             classic + "out vec4 outColor;void "
                       "main(){outColor.xyz=vec3(gl_FragCoord.xy/resolution,time);}",
         }) {
        EXPECT_TRUE(textPaints(text, {kAcross, kUp, 0.5F, 1}, "--time 0.5")) << text;
    }
}

TEST_F(Hosted, TwiglsHelpersGiveTwiglsNumbers) {
    EXPECT_TRUE(
        textPaints("vec4 p=vec4(1.3,-2.7,40.2,300.6);"
                   "o.rgb=vec3(snoise2D(p.xy),snoise3D(p.xyz),snoise4D(p));",
                   {-0.30233145F, -0.30228418F, 0.42668772F, 1}));
    EXPECT_TRUE(textPaints("o.rgb=hsv(.1,.8,.5);", {0.5F, 0.34F, 0.1F, 1}));
    EXPECT_TRUE(textPaints("o.rgb=rotate3D(1.,vec3(1,2,3))*vec3(1,0,2);",
                           {1.6697214F, 0.6845902F, 1.3203659F, 1}));
    EXPECT_TRUE(textPaints("o.rg=rotate2D(PI2/4.)*vec2(1,0);", {0, 1, 0, 1}));
    EXPECT_TRUE(textPaints("const float PI=3.;void main(){o.r=PI+FC.x;}", {4.5F, 0, 0, 1}));
}

TEST_F(Hosted, TwiglsBackbufferIsTheFrameBeforeWithItsAlpha) {
    const std::string text = "vec4 was=texture(b,FC.xy/r);o=vec4(was.r+1.,f,was.a,was.a+2.);";
    EXPECT_TRUE(textPaints(text, {1, 1, 0, 1}, "--cpu"));
    EXPECT_TRUE(textPaints(text, {4, 4, 6, 1}, "--cpu --frame 3"));
    EXPECT_TRUE(textPaints(text, {4, 4, 6, 8}, "--cpu --frame 3 --pass Backbuffer"));
    EXPECT_TRUE(refusesOnce("o0=texture(b1,r);", "MRT"));
}

TEST_F(Hosted, TwiglsOwnInputsGoToShadertoyButNotItsBackbuffer) {
    write("a.frag", "o.rgb=vec3(m+FC.xy/r,f);");
    ASSERT_EQ(run("export a.frag --to shadertoy"), 0) << err_;
    EXPECT_TRUE(textPaints(std::string(out_), {kAcross, kUp, 1, 1}));
    write("a.frag", "o=texture(b,FC.xy/r);");
    EXPECT_NE(run("export a.frag --to shadertoy"), 0);
    EXPECT_TRUE(said("backbuffer")) << err_;
}

TEST_F(Hosted, AUniformWithAValueOfItsOwnIsNoSignOfTwigl) {
    EXPECT_TRUE(textPaints(kMediumPrecision +
                               "uniform vec2 r; // @default 3 4\n"
                               "void main() { gl_FragColor = vec4(r, gl_FragCoord.xy); }",
                           {3, 4, 1.5F, 6.5F}));
    EXPECT_EQ(err_, "");
}

const std::string kCanvasItem = "shader_type canvas_item;\n";

TEST_F(Hosted, GodotCountsFromTheTopButForTheScreenInGodot3) {
    const std::string text =
        kCanvasItem +
        "void fragment() { COLOR = vec4(UV.y, SCREEN_UV.y, FRAGCOORD.y, dFdy(UV.y)); }";
    EXPECT_TRUE(textPaints(text, {kDown, kDown, 1.5F, 0.125F}));
    EXPECT_TRUE(said("code for Godot 4"));
    write("a.shader", text);
    EXPECT_TRUE(paints("a.shader", {kDown, kUp, 6.5F, -0.125F}));
    EXPECT_TRUE(said("code for Godot 3"));
}

TEST_F(Hosted, GodotsImagesAreTheRightWayUp) {
    const std::string image = "--texture TEXTURE=" + redOverBlue() + ",nearest";
    EXPECT_TRUE(
        textPaints(kCanvasItem + "void fragment() { COLOR.g = 0.5; }", {1, 0.5F, 0, 1}, image));
    EXPECT_TRUE(textPaints(kCanvasItem + "uniform sampler2D map : filter_nearest; // @texture \"" +
                               redOverBlue() +
                               "\" nearest\nvoid fragment() { COLOR = texture(map, UV); }",
                           {1, 0, 0, 1}));
    write("a.frag", kCanvasItem +
                        "uniform sampler2D behind : hint_screen_texture;\n"
                        "void fragment() { COLOR *= texture(behind, SCREEN_UV); }");
    EXPECT_EQ(run("check a.frag"), 0);
    EXPECT_TRUE(said("behind reads 'street', a stand-in for the screen")) << err_;
    EXPECT_TRUE(said("TEXTURE reads 'street', a stand-in for the item's texture")) << err_;
}

TEST_F(Hosted, GodotsVertexFunctionMovesTheRectangleAndFeedsVaryings) {
    write("a.gdshader", kCanvasItem + R"(render_mode unshaded;
group_uniforms look;
uniform float time : hint_range(0, 4) = 2;
instance uniform vec3 tint : source_color = vec3(0.25);
varying vec2 place;
varying float forLight;
float slope(float x) { return dFdx(x); }
void vertex() {
    place = VERTEX;
    VERTEX *= time;
    COLOR.a = 0.5;
}
void fragment() {
    float filter = slope(place.x) * 1f;
    forLight = filter;
    COLOR.rgb = vec3(place.y, filter, tint.x * TIME);
}
)");
    EXPECT_TRUE(paints("a.gdshader --time 2 --texture TEXTURE=checker", {0.75F, 0.5F, 0.5F, 0.5F}));
    const nlohmann::json report = probe("a.gdshader --at 0,0");
    const auto isFilter = [](const nlohmann::json& step) {
        return step["name"] == "filter" && step["line"] == 15 && step["file"] == "a.gdshader";
    };
    EXPECT_TRUE(std::any_of(report["steps"].begin(), report["steps"].end(), isFilter)) << report;
}

TEST_F(Hosted, GodotsIncludesAreFoundFromTheTopOfTheProject) {
    write("level.gdshaderinc", "uniform float level = 0.5;");
    write("sub/a.gdshader", kCanvasItem +
                                "#include \"res://level.gdshaderinc\"\n"
                                "void fragment() { COLOR = vec4(level); }");
    EXPECT_TRUE(paints("sub/a.gdshader", {0.5F, 0.5F, 0.5F, 0.5F}));
}

TEST_F(Hosted, AMissingMarkInGodotIsFoundWhereItBelongs) {
    EXPECT_TRUE(refusesOnce(kCanvasItem + "uniform float a : hint_range(0, 1)\nvoid fragment() {}",
                            "a.frag:2:34: error: expected ';'"));
    EXPECT_TRUE(refusesOnce(kCanvasItem + "void fragment() { if (true) {}", "a.frag:2:1: error"));
}

TEST_F(Hosted, WhatGodotWouldAddIsNamedOnce) {
    EXPECT_TRUE(
        refusesOnce("shader_type spatial;\nvoid fragment() { ALBEDO = NORMAL; ROUGHNESS = 1.0; }",
                    "a Godot 'spatial' shader"));
    EXPECT_TRUE(refusesOnce(kCanvasItem + "void fragment() {\nCOLOR = missing; }", "a.frag:3:9"));
    EXPECT_TRUE(textPaints(kCanvasItem +
                               "render_mode blend_add;\nvoid fragment() { COLOR = vec4(PI); }\n"
                               "void light() { LIGHT = LIGHT_COLOR; }",
                           {3.1415927F, 3.1415927F, 3.1415927F, 3.1415927F}));
    EXPECT_TRUE(said("a.frag:2:13: warning: Fragscope does not apply blend_add")) << err_;
    EXPECT_TRUE(said("a.frag:4:6: warning: there are no lights")) << err_;
}

const std::string kShowsTexCoord =
    kMediumPrecision +
    "varying vec2 vTexCoord;\nvoid main() { gl_FragColor = vec4(vTexCoord, 0.0, 1.0); }\n";

std::string p5Vertex(const std::string& position) {
    return "attribute vec3 aPosition;\nattribute vec2 aTexCoord;\nvarying vec2 vTexCoord;\n"
           "uniform mat4 uProjectionMatrix, uModelViewMatrix;\n"
           "void main() {\nvTexCoord = aTexCoord;\ngl_Position = " +
           position + ";\n}\n";
}

const std::string kRectVertex = p5Vertex("vec4(aPosition.xy * 2.0 - 1.0, 0.0, 1.0)");

TEST_F(Hosted, P5sUsualPairFillsTheFrame) {
    write("a.vert", kRectVertex);
    EXPECT_TRUE(textPaints(kShowsTexCoord, {kAcross, kUp, 0, 1}, "--vertex a.vert"));
    EXPECT_TRUE(said("code for p5.js"));
}

TEST_F(Hosted, P5sMatricesShowAShapeWhoseCoordinatesStartAtTheTop) {
    write("a.vert", p5Vertex("uProjectionMatrix * uModelViewMatrix * vec4(aPosition, 1.0)"));
    // From 3 away, the frame's edge is 3 tan 25° from the middle of a plane whose side is 2.
    const float inset = 0.5F - 0.625F * 1.398923F / 2;
    EXPECT_TRUE(textPaints(kShowsTexCoord, {inset, inset, 0, 1}, "--vertex a.vert"));
}

TEST_F(Hosted, P5sFilterGetsTheCanvasFromTheTopLeft) {
    const std::string filter = kMediumPrecision + R"(varying vec2 vTexCoord;
uniform sampler2D tex0;
uniform vec2 canvasSize, texelSize;
void main() {
    gl_FragColor = vec4(texture2D(tex0, vTexCoord).r, vTexCoord.y, canvasSize.x, texelSize.y);
})";
    EXPECT_TRUE(
        textPaints(filter, {1, kDown, 8, 0.125F}, "--texture tex0=" + redOverBlue() + ",nearest"));
    EXPECT_EQ(run("check a.frag"), 0);
    EXPECT_TRUE(said("a stand-in for the canvas")) << err_;
}

TEST_F(Hosted, GlslCanvasFeedsItsVarying) {
    EXPECT_TRUE(textPaints(kMediumPrecision + R"(uniform float u_time;
varying vec2 v_texcoord;
void main() {
#ifdef PLATFORM_WEBGL
    gl_FragColor = vec4(v_texcoord, u_time, 1.0);
#endif
})",
                           {kAcross, kUp, 2, 1}, "--time 2"));
    EXPECT_TRUE(said("code for glslCanvas"));
}

TEST_F(Hosted, GlslViewerDrawsAModelForAShaderThatAsksForNormals) {
    write("a.frag", kMediumPrecision + R"(uniform vec3 u_camera, u_light;
#ifdef MODEL_VERTEX_NORMAL
varying vec3 v_normal;
#endif
void main() {
    gl_FragColor = vec4(0.0);
#if defined(POSTPROCESSING)
#elif defined(MODEL_VERTEX_NORMAL)
    gl_FragColor = vec4(normalize(v_normal).z, u_camera.z, u_light.x, 1.0);
#endif
})");
    const nlohmann::json color = probe("a.frag --size 9x9 --at 4,4")["color"];
    EXPECT_NEAR(color[0].get<double>(), 1, 1e-3);
    EXPECT_EQ(color[1], 3);
    EXPECT_TRUE(said("there are stand-ins for u_light")) << err_;
    EXPECT_TRUE(said("would also run this file for POSTPROCESSING")) << err_;
}

TEST_F(Hosted, GlslViewersCameraHasAStandInWhereThereIsNoModel) {
    EXPECT_TRUE(textPaints(kMediumPrecision + "uniform vec3 u_camera;\nuniform float u_time;\n"
                                              "void main() { gl_FragColor = vec4(u_camera, 1.0); }",
                           {0, 0, 3, 1}));
    EXPECT_TRUE(said("there are stand-ins for u_camera")) << err_;
}

TEST_F(Hosted, LygiaIsNamedOnceAndReadIfItIsThere) {
    const std::string text = kMediumPrecision +
                             "#include \"lygia/one.glsl\"\n#include \"lygia/two.glsl\"\n"
                             "void main() { gl_FragColor = vec4(ONE + TWO); }";
    EXPECT_TRUE(refusesOnce(text, "the library LYGIA"));
    fs::create_directory("lygia");
    write("lygia/one.glsl", "#define ONE 1.0");
    write("lygia/two.glsl", "#define TWO 2.0");
    EXPECT_TRUE(textPaints(text, {3, 3, 3, 3}));
}

TEST_F(Hosted, OneTextMayHoldBothStages) {
    const std::string& vertex = kRectVertex;
    const std::string& fragment = kShowsTexCoord;
    const auto script = [](const std::string& type, const std::string& code) {
        return "<script type=\"x-shader/x-" + type + "\">#version 100\n" + code + "</script>\n";
    };
    for (const std::string& text : {
             vertex + fragment,
             fragment + vertex + "#pragma fragscope mesh rect\n",
             "#version 100\n" + vertex + "#version 100\n" + fragment,
             "#shader vertex\n" + vertex + "#shader fragment\n" + fragment,
             "#version 100\n#type Fragment\n" + fragment + "#type Vertex\n" + vertex,
             "#ifdef VERTEX\n" + vertex + "#else\n" + fragment + "#endif",
             "#if defined(COMPILING_VS)\n" + vertex + "#elif defined(COMPILING_FS)\n" + fragment +
                 "#endif",
             "<p>It's a page</p>\n" + script("fragment", fragment) + script("vertex", vertex),
         }) {
        EXPECT_TRUE(textPaints(text, {kAcross, kUp, 0, 1})) << text;
        EXPECT_TRUE(said("holds both stages")) << text;
    }
    EXPECT_TRUE(textPaints(vertex + fragment + fragment, {kAcross, kUp, 0, 1}));
    EXPECT_TRUE(said("one more shader in it is left out")) << err_;
    EXPECT_TRUE(refusesOnce(p5Vertex("oops") + fragment, "a.frag:7:15"));
}

TEST_F(Hosted, AVertexShaderOpensTheFragmentShaderBesideIt) {
    write("a.frag", kShowsTexCoord);
    write("a.vert", p5Vertex("vec4(aPosition.yx * 2.0 - 1.0, 0.0, 1.0)"));
    EXPECT_TRUE(paints("a.vert", {kUp, kAcross, 0, 1}));
    EXPECT_TRUE(paints("a.frag", {kAcross, kUp, 0, 1}));
    EXPECT_TRUE(said("`a.vert` seems to be its vertex shader")) << err_;
    write("sub/vertex.glsl", kRectVertex);
    EXPECT_NE(run("check sub/vertex.glsl"), 0);
    EXPECT_TRUE(said("this is a vertex shader")) << err_;
    write("sub/fragment.glsl", kShowsTexCoord);
    EXPECT_TRUE(paints("sub/vertex.glsl", {kAcross, kUp, 0, 1}));
}

TEST_F(Hosted, OtherTextIsSaidToBeWhatItSeems) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Shader \"A\" { SubShader { Pass { CGPROGRAM\n#pragma vertex v\nvoid f() {} ENDCG } } }",
         "ShaderLab"},
        {"#include <metal_stdlib>\nfragment float4 f() { return 1; }", "is Metal"},
        {"#define A 1\nvoid f() {}\nfloat4 main() : SV_Target { return A; }", "is HLSL"},
        {"/*{ \"INPUTS\": [] }*/\nvoid main() { gl_FragColor = vec4(RENDERSIZE, TIME, 1); }",
         "is ISF"},
        {"#pragma glslify: noise = require('noise')\nvoid main() { noise(); }", "glslify"},
        {"Here's the shader that I told you about, at last.", "seems to be prose"},
        {"https://www.shadertoy.com/view/abc", "a web address"},
        {"function setup() { createCanvas(9, 9); }", "is JavaScript"},
    };
    for (const auto& [text, words] : cases) EXPECT_TRUE(refusesOnce(text, words)) << text;
}

TEST_F(Hosted, WhatIsMeantForAnotherProgramGetsOneWarning) {
    EXPECT_TRUE(textPaints("/*{ \"PASSES\": [] }*/\n#pragma parameter a\n#pragma other\n" +
                               kMediumPrecision + "void main() { gl_FragColor = vec4(1.0); }",
                           {1, 1, 1, 1}));
    EXPECT_TRUE(said("ignoring this JSON header")) << err_;
    EXPECT_TRUE(said("ignoring '#pragma parameter'")) << err_;
    EXPECT_FALSE(said("#pragma other")) << err_;
}

}  // namespace
}  // namespace fragscope
