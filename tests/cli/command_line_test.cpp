#include <cmath>

#include "cli/fixture.h"
#include "files/image_file.h"

namespace fragscope {
namespace {

using Bytes = std::vector<std::uint8_t>;

TEST_F(CommandLine, CheckIsSilentOnAGoodShaderAndLocatesAnError) {
    EXPECT_EQ(run("check a.frag"), 0);
    EXPECT_EQ(out_ + err_, "");
    write("sub/bad.frag", kHeader + "#include \"part.glsl\"\nvoid main() {}\n");
    write("sub/part.glsl", "\nfloat f() { return nope; }\n");
    EXPECT_EQ(run("check sub/bad.frag"), 1);
    EXPECT_EQ(out_, "");
    EXPECT_TRUE(err_.starts_with("sub/part.glsl:2:20: error: ")) << err_;
    EXPECT_TRUE(said("return nope;") && said("^")) << err_;
}

TEST_F(CommandLine, RunsWhatOnlyAStrictCheckRefuses) {
    write("desktop.frag", R"(#version 330 core
out vec4 result;
void main() { result = vec4(3 / 4, 3.0 / 4, 0, 1); float wrong = 3 / 4; result.x = wrong; })");
    write("bare.frag", R"(uniform vec2 canvas;
void main() { gl_FragColor = vec4(gl_FragCoord.xy / canvas, 0.0, 1.0); })");
    EXPECT_EQ(run("probe desktop.frag --size 64x64 --at 0,0"), 0);
    EXPECT_TRUE(out_.ends_with("the colour (0, 0.75, 0, 1)\n")) << out_;
    EXPECT_EQ(run("probe bare.frag --size 64x64 --at 31,31 --set canvas=32,32 --json"), 0);
    EXPECT_EQ(nlohmann::json::parse(out_)["color"][0], 0.984375);
    EXPECT_TRUE(said("warning: float has no precision")) << err_;

    EXPECT_EQ(run("check desktop.frag --strict"), 1);
    EXPECT_TRUE(said("error: this is desktop GLSL")) << err_;
    EXPECT_EQ(run("check bare.frag --strict"), 1);
    EXPECT_TRUE(said("bare.frag:1:9: error: float has no precision")) << err_;
    EXPECT_EQ(run("check a.frag --strict"), 0);
}

TEST_F(CommandLine, RefusesWithTheRightStatusAndNamesTheCause) {
    struct Refusal {
        const char* line;
        int exit;
        const char* message;
    };
    write("huge.frag", std::string(2'000'000, ' '));
    write("t.frag", kHeader + "uniform sampler2D t; void main() { color = texture(t, vec2(0)); }");
    for (const auto& [line, exit, message] : std::initializer_list<Refusal>{
             {"", 2, "render"},
             {"paint a.frag", 2, "paint"},
             {"check", 2, "FILE"},
             {"check a.frag --json", 2, "--json"},
             {"probe a.frag", 2, "--at"},
             {"probe a.frag --at 3", 2, "--at"},
             {"probe a.frag --at 1,2,3", 2, "--at"},
             {"probe a.frag --at 1.5,2", 2, "--at"},
             {"probe a.frag --at 512,0", 2, "511,511"},
             {"probe a.frag --at=-1,0", 2, "outside"},
             {"probe a.frag --at 0,0 --size 8193x1", 2, "8192x8192"},
             {"probe a.frag --at 0,0 --size 0x4", 2, "--size"},
             {"probe a.frag --at 0,0 --size 64", 2, "--size"},
             {"probe a.frag --at 0,0 --time nan", 2, "--time"},
             {"probe a.frag --at 0,0 --set time", 2, "NAME=VALUE"},
             {"probe a.frag --at 0,0 --set time=soon", 2, "`soon` is not a number"},
             {"probe a.frag --at 0,0 --set time=1,2", 2, "takes 1 value"},
             {"probe a.frag --at 0,0 --set tim=1", 2, "no uniform `tim`"},
             {"probe a.frag --at 0,0 --texture t=noise", 2, "no sampler `t`"},
             {"probe a.frag --at 0,0 --setting line=3", 2, "one of size, time"},
             {"probe a.frag --at 0,0 --setting mouse=1", 2, "where a drag ended and began"},
             {"inspect a.frag", 2, "--tool"},
             {"inspect a.frag --tool ruler", 2, "one of why, draws, page, origin"},
             {"inspect a.frag --tool plot", 2, "needs the name of a variable"},
             {"inspect a.frag --tool why --at 512,0", 2, "511,511"},
             {"inspect a.frag --tool why -o a.png", 2, "makes no picture"},
             {"render a.frag", 2, "--output"},
             {"render a.frag -o a.jpg", 2, ".png or .f32"},
             {"render a.frag -o a.png --threads 0", 2, "--threads"},
             {"render a.frag -o a.png --line 1", 2, "no value on line 1"},
             {"render a.frag -o a.png --line 99", 2, "has no line 99"},
             {"render a.frag -o a.png --line 7 --channel y", 2, "no such channel"},
             {"render a.frag -o a.png --channel q", 2, "x, y, z or w"},
             {"render a.frag -o a.png --line 7 --range 2,1", 2, "a low number and a higher"},
             {"render a.frag -o a.png --range 0,1", 2, "need --line or --channel"},
             {"render a.frag -o a.f32 --channel r", 2, "raw values"},
             {"check nowhere.frag", 1, "cannot read `nowhere.frag`: no such file"},
             {"check sub", 1, "directory"},
             {"check huge.frag", 1, "1 MiB"},
             {"probe t.frag --at 0,0 --texture t=a.frag", 1, "not a PNG or JPEG"},
             {"render a.frag --cpu --size 2x2 -o nowhere/a.png", 1, "cannot write `nowhere/a.png`"},
         }) {
        EXPECT_EQ(run(line), exit) << line;
        EXPECT_TRUE(said(message)) << line << '\n' << err_;
        EXPECT_EQ(out_, "") << line;
    }
}

TEST_F(CommandLine, RenderDrawsOneChannelOverAGivenRange) {
    const auto redAt = [&](const std::string& arguments, std::size_t pixel) {
        EXPECT_EQ(run("render a.frag --cpu --size 8x2 -o a.png " + arguments), 0) << err_;
        return loadImage("a.png").image->levels.front().bytes[4 * pixel];
    };
    // At pixel 2, uv is (0.3125, 0.25).
    EXPECT_EQ(redAt("--line 5 --channel x --map grey --range=-1,1 --legend", 2), 167);
    EXPECT_EQ(out_, "range: -1 to 1\n");
    EXPECT_EQ(redAt("--channel r", 2), 80);
    EXPECT_EQ(out_, "");
    EXPECT_EQ(redAt("--channel r --range 0,0.25 --legend", 2), 255);
    EXPECT_EQ(
        out_,
        "range: 0 to ≥ 0.25\nhatched: not reached\ntrimmed: values run from 0.0625 to 0.6875\n");
}

TEST_F(CommandLine, SettingTakesAFiguresSettingsAndFlagsOverrideIt) {
    write("toy.frag", "void mainImage(out vec4 c, vec2 p) { c = vec4(iMouse.xy, iTime, iFrame); }");
    const std::string call = "toy.frag --at 0,0 --setting mouse=7,8,1,1 --setting time=2";
    EXPECT_EQ(probe(call + " --setting frame=5,0.1")["steps"][0]["value"], (Floats{7, 8, 2, 5}));
    EXPECT_EQ(probe(call + " --time 3")["steps"][0]["value"], (Floats{7, 8, 3, 180}));
}

TEST_F(CommandLine, ADownloadedShaderBringsItsFilesAndItsState) {
    write("saved.fragscope.json",
          readWholeFile(repositoryPath("tests/samples/shader_v2.fragscope.json")));
    write("scale.glsl", "what lies beside it is not read");
    // It sums half of 100, and of 10.5 to 13.5.
    EXPECT_EQ(probe("saved.fragscope.json --at 10,10")["color"], (Floats{0.5, 1, 0.25, 74}));
    EXPECT_EQ(err_, "");
    EXPECT_EQ(render("saved.fragscope.json --cpu").size(), 40U * 20);
    // Its `date` is 3,600 seconds at time zero.
    EXPECT_EQ(render("saved.fragscope.json --cpu --line 17 --time 2")[0],
              (Floats{120, 1.0F / 60, 3602, 0}));
    // At the stored pixel, under the stored call and iteration.
    EXPECT_EQ(run("inspect saved.fragscope.json --json --tool plot,scaled.half_"), 0) << err_;
    EXPECT_EQ(nlohmann::json::parse(out_)["plot"][10][0], 6.25);
}

TEST_F(CommandLine, AStoredStateCannotNameAFileOnDisk) {
    write("two.png", readWholeFile(repositoryPath("tests/cli/red_over_blue.png")));
    const nlohmann::json saved{
        {"fragscope", 2},
        {"title", "A"},
        {"main", "a.frag"},
        {"files",
         {{"a.frag",
           kHeader + "uniform sampler2D t; void main() { color = texture(t, vec2(0.5, 0.9)); }"}}},
        {"images", nlohmann::json::object()},
        {"state", {{"textures", "t=two.png nearest"}, {"uniforms", "gone=1"}}}};
    write("a.fragscope.json", saved.dump());
    EXPECT_EQ(probe("a.fragscope.json --at 0,0")["color"], (Floats{0, 0, 0, 1}));
    EXPECT_TRUE(said("`two.png` is missing") && said("not restored: uniforms")) << err_;
    EXPECT_EQ(probe("a.fragscope.json --at 0,0 --texture t=./two.png")["color"],
              (Floats{1, 0, 0, 1}));
}

TEST_F(CommandLine, InspectAsksEachTool) {
    write("f.frag", kHeader + R"(void main() {
    vec2 p = gl_FragCoord.xy - 0.5;
    float d = 3.0 * (length(p) - 1.0);
    float root = sqrt(p.x - 1.0);
    float t = 0.0;
    for (int i = 0; i < 2; i++) {
        float gap = 0.5 * (8.0 - t);
        t += gap;
    }
    color = vec4(d, t, 0.0, 1.0);
})");
    using nlohmann::json;
    const auto ask = [&](const std::string& tool) {
        EXPECT_EQ(run("inspect f.frag --size 8x8 --at 3,4 --json --tool " + tool), 0) << err_;
        return json::parse(out_);
    };
    EXPECT_EQ(ask("why,d")["lit"],
              json::parse(R"([{"file": "f.frag", "line": 4}, {"file": "f.frag", "line": 5}])"));
    const json problem = ask("problems")["items"][0];
    EXPECT_EQ(problem["text"], "Line 6: square root of -1, unused there · 8 pixels, 13%");
    EXPECT_EQ(problem["at"][0], 0);
    // Two subtractions, and two scalars stored.
    EXPECT_EQ(ask("cost")["costs"][0],
              json::parse(R"({"file": "f.frag", "line": 4, "operations": 4})"));
    EXPECT_EQ(ask("plot,root")["plot"][0][0], "nan");
    EXPECT_EQ(ask("plot,root")["plot"][5][0], 2);
    EXPECT_EQ(ask("ray")["steps"][1],
              json::parse(R"({"iteration": 1, "along": 4, "distance": 2, "overshot": false})"));
    EXPECT_EQ(ask("distance,d,p")["notes"][0]["line"], 5);
    EXPECT_EQ(ask("slope,d,p -o map.png")["legend"]["low"], "0");
    EXPECT_TRUE(readWholeFile("map.png").starts_with("\x89PNG"));
#ifndef __EMSCRIPTEN__
    EXPECT_EQ(ask("gpu").at("title"), "GPU agrees");
#endif

    EXPECT_EQ(run("inspect f.frag --size 8x8 --tool ray"), 0);
    EXPECT_TRUE(out_.starts_with("Steps along the ray\n")) << out_;
    EXPECT_TRUE(out_.ends_with("Step 2: at 4, the distance is 2\n")) << out_;
}

TEST_F(CommandLine, HelpGoesToStandardOutput) {
    EXPECT_EQ(run("render --help"), 0);
    EXPECT_NE(out_.find("--line"), std::string::npos);
}

TEST_F(CommandLine, ProbeFollowsTheContract) {
    const nlohmann::json report = probe("a.frag --at 3,5 --size 8x16 --time 2");
    EXPECT_EQ(report["color"].get<Floats>(), (Floats{0.4375, 0.34375, 2, 0.5}));
    EXPECT_EQ(report["steps"][2], nlohmann::json::parse(R"({"file": "a.frag", "line": 7,
        "name": "sum", "type": "float", "value": [0.78125],
        "target": "sum", "written": [0.78125]})"));
    EXPECT_FALSE(report.contains("why") || report.contains("gpu"));
    EXPECT_TRUE(probe("a.frag --at 3,5 --why").contains("why"));
    EXPECT_EQ(probe("a.frag --at 511,511")["discarded"], true);
    EXPECT_EQ(run("probe a.frag --at 3,5 --size 8x16"), 0);
    EXPECT_NE(out_.find("0.781"), std::string::npos) << out_;
}

TEST_F(CommandLine, SetTakesMembersMatricesAndBooleans) {
    write("u.frag", kHeader + R"(struct L { bool on; float k[2]; };
        uniform L light; uniform mat2 m; uniform float time;
        uniform float r; // @default 7
        void main() { color = vec4(light.on ? light.k[1] : 0.0, m[1][0], time, r); })");
    EXPECT_EQ(probe("--set light.on=true --set light.k[1]=-2.5 --set m=1,2,3,4 --set time=9 "
                    "u.frag --at 0,0")["color"]
                  .get<Floats>(),
              (Floats{-2.5, 3, 9, 7}));
}

TEST_F(CommandLine, RenderWritesRawFloatsBottomRowFirst) {
    for (const std::string side : {"", " --cpu", " --cpu --threads 3"}) {
        const std::vector<Floats> pixels = render("a.frag --size 4x64 --time 3" + side);
        ASSERT_EQ(pixels.size(), 256U);
        EXPECT_EQ(pixels[4 * 40 + 1], (Floats{0.375, 40.5 / 64, 3, 0.5})) << side;
        EXPECT_EQ(pixels[3], Floats{}) << side;

        const std::vector<Floats> line = render("a.frag --size 4x2 --line 7" + side);
        EXPECT_EQ(line[5], (Floats{1.125, 0, 0, 0})) << side;
        EXPECT_TRUE(std::ranges::all_of(line[3], [](float x) { return std::isnan(x); })) << side;
    }
}

TEST_F(CommandLine, RenderLaysAPngOverTheBackgroundAtTheShadersOwnSize) {
    write("p.frag", kHeader +
                        "#pragma fragscope size 1 2\n#pragma fragscope background 0 0 1\n"
                        "void main() { color = vec4(2, 0, 0, gl_FragCoord.y < 1.0 ? 0.2 : 1.0); }");
    ASSERT_EQ(run("render p.frag -o p.png"), 0) << err_;
    EXPECT_EQ(loadImage("p.png").image->levels.front().bytes,
              (Bytes{51, 0, 204, 255, 255, 0, 0, 255}));
    EXPECT_EQ(run("render a.frag -o line.png --line 7 --size 16x8"), 0);
    EXPECT_EQ(loadImage("line.png").image->levels.front().width, 16);
}

TEST_F(CommandLine, ReadsImagesWithTheirTopRowAtTheTop) {
    // A PNG of one red pixel above one blue pixel, made by another encoder.
    write("sub/two.png", readWholeFile(repositoryPath("tests/cli/red_over_blue.png")));
    write("sub/t.frag", kHeader +
                            "uniform sampler2D t; // @texture two.png nearest\n"
                            "void main() { color = texture(t, vec2(0.5, 1.4)); }");
    EXPECT_EQ(probe("sub/t.frag --at 0,0")["color"].get<Floats>(), (Floats{0, 0, 1, 1}));
    for (const std::string side : {"", " --cpu"}) {
        EXPECT_EQ(render("sub/t.frag --size 2x2 --texture t=sub/two.png,linear,clamp" + side)[0],
                  (Floats{1, 0, 0, 1}));
    }
    fs::remove("sub/two.png");
    EXPECT_EQ(probe("sub/t.frag --at 0,0")["color"].get<Floats>(), (Floats{0, 0, 0, 1}));
    EXPECT_TRUE(said("sub/t.frag:3:19: warning: cannot read `sub/two.png`")) << err_;
}

TEST_F(CommandLine, TakesShadertoyCodeAndExports) {
    write("toy.frag", "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }");
    EXPECT_EQ(run("check toy.frag"), 0);
    EXPECT_TRUE(said("iChannel0"));
    probe("toy.frag --at 0,0 --texture iChannel0=noise");
    EXPECT_EQ(err_, "");

    write("toy.json", R"({"info": {"name": "Toy"}, "renderpass": [
        {"type": "common", "code": "const float k = 0.25;", "inputs": []},
        {"type": "image", "inputs": [],
         "code": "void mainImage(out vec4 c, vec2 p) { c = vec4(k, iTime, iFrame, 0); }"}]})");
    EXPECT_EQ(probe("toy.json --at 0,0 --time 2")["color"].get<Floats>(),
              (Floats{0.25, 2, 120, 1}));
}

TEST_F(CommandLine, AnExhaustedBudgetNamesTheLoopAndKeepsTheOldOutput) {
    write("loop.frag",
          kHeader + "void main() {\n  while (color.r < 500.0 * gl_FragCoord.w) color.r++;\n}");
    write("out.f32", "old");
    const std::string budgets = " --max-operations 100 --max-iterations 100";
    for (const std::string command : {"probe loop.frag --at 0,0", "render loop.frag -o out.f32",
                                      "render loop.frag -o out.f32 --cpu"}) {
        EXPECT_EQ(run(command + budgets), 1) << command;
        EXPECT_TRUE(said("loop.frag:4:3: error: pixel 0,0 ran out of its budget of 100 ")) << err_;
    }
    EXPECT_EQ(readWholeFile("out.f32"), "old");
    EXPECT_EQ(render("loop.frag --size 2x2")[0][0], 500);
}

TEST_F(CommandLine, ProbeWatchesAndComparesTwoPixels) {
    write("two.frag", kHeader + std::string(R"(void main() {
    float x = gl_FragCoord.x;
    if (x > 4.0)
        x = 0.0;
    color = vec4(x); })"));
    const nlohmann::json report =
        probe("two.frag --at 3,5 --watch 4:vec2(x,2.0*x) --watch 6:x --against 4,5");
    EXPECT_EQ(report["watches"], nlohmann::json::parse(R"json([
        {"line": 4, "expression": "vec2(x,2.0*x)", "type": "vec2", "value": [3.5, 7]},
        {"line": 6, "expression": "x", "type": "float", "value": null}])json"));
    EXPECT_EQ(report["against"], nlohmann::json::parse(R"(
        {"color": [0, 0, 0, 0], "firstBranch": {"file": "two.frag", "line": 5}})"));
    EXPECT_TRUE(probe("two.frag --at 3,5 --against 2,5")["against"]["firstBranch"].is_null());

    EXPECT_EQ(run("probe two.frag --at 3,5 --watch 4:x=1.0"), 2);
    EXPECT_TRUE(said("a watch cannot change `x`"));
    EXPECT_EQ(run("probe two.frag --at 3,5 --watch x"), 2);
    EXPECT_EQ(run("probe two.frag --at 3,5 --against 512,0"), 2);
    EXPECT_TRUE(said("--against 512,0 is outside the frame"));
}

TEST_F(CommandLine, ProbeAsksTheGpuOrSaysThatItCannot) {
#ifdef __EMSCRIPTEN__
    EXPECT_EQ(run("probe a.frag --at 3,5 --gpu"), 1);
    EXPECT_TRUE(said("the GPU could not be asked"));
#else
    const nlohmann::json report = probe("a.frag --at 3,5 --gpu");
    EXPECT_EQ(report["gpu"]["color"], report["color"]);
    EXPECT_EQ(report["gpu"]["steps"], report["steps"]);
    EXPECT_TRUE(report["gpu"]["firstDifference"].is_null());
    EXPECT_EQ(report["gpu"]["complete"], true);
    EXPECT_FALSE(report["gpu"].contains("why"));
    const nlohmann::json withWhy = probe("a.frag --at 3,5 --gpu --why");
    EXPECT_EQ(withWhy["gpu"]["why"], withWhy["why"]);
    const nlohmann::json cut = probe("a.frag --at 3,5 --gpu --max-gpu-steps 1")["gpu"];
    EXPECT_EQ(cut["steps"].size(), 1U);
    EXPECT_EQ(cut["complete"], false);

    // The second sine is of a number so large that no two reductions of it agree.
    write("hash.frag", kHeader +
                           "void main() {\nfloat calm = sin(gl_FragCoord.x);\n"
                           "color.r = fract(sin(gl_FragCoord.x * 1e8) * 43758.5453);\n}");
    EXPECT_EQ(probe("hash.frag --at 3,5 --gpu")["gpu"]["firstDifference"]["line"], 5);
#endif
}

const std::string kPulse = R"(precision mediump float;
uniform float time;
void main() {
    float phase = fract(time);
    gl_FragColor = vec4(phase, sqrt(2.0 - gl_FragCoord.x), 0.0, 1.0);
}
)";

TEST_F(CommandLine, HalfComputesMediumpAsPhonesDo) {
    write("pulse.frag", kPulse);
    const std::string scene = "pulse.frag --size 2x2 --time 3000.5 ";
    const nlohmann::json usual = probe(scene + "--at 0,0");
    EXPECT_EQ(usual["steps"][0]["value"][0], 0.5);
    EXPECT_EQ(usual["hazards"][0]["kind"], "half-precision");
    EXPECT_EQ(usual["hazards"][0]["line"], 4);
    EXPECT_EQ(probe(scene + "--at 0,0 --half")["steps"][0]["value"][0], 0);
    EXPECT_EQ(render(scene)[0][0], 0.5);
    EXPECT_EQ(render(scene + "--half")[0][0], 0);
    EXPECT_EQ(render(scene + "--half --cpu")[0][0], 0);
    EXPECT_EQ(render(scene + "--half --line 4")[0][0], 0);
}

TEST_F(CommandLine, ProbeAndInspectShowATextureRead) {
    write("read.frag", kHeader +
                           "uniform sampler2D image;\nvoid main() { color = textureLod(image, "
                           "vec2(0.25, 0.5), 7.25); }");
    const std::string scene = "read.frag --at 0,0 --texture image=checker";
    const nlohmann::json read = probe(scene)["reads"][0];
    EXPECT_EQ(read["line"], 4);
    EXPECT_EQ(read["sampler"], "image");
    EXPECT_EQ(read["level"], 7.25);
    ASSERT_EQ(read["texels"].size(), 8U);
    // Level 7 is 2×2, and the place is halfway between its two texels on the left.
    EXPECT_EQ(read["texels"][2]["y"], 1);
    EXPECT_EQ(read["texels"][2]["weight"], 0.375);
    ASSERT_EQ(run("inspect --tool=texels " + scene), 2);
    std::ostringstream out;
    std::ostringstream err;
    ASSERT_EQ(runCommandLine(
                  {"inspect", "read.frag", "--texture", "image=checker", "--tool", "texels color"},
                  {out, err}),
              Exit::Success);
    EXPECT_NE(
        out.str().find("Level 7, 2×2\n- 37.5% of texel 0, 1, which is (0.502, 0.502, 0.502, 1)\n"),
        std::string::npos)
        << out.str();
}

TEST_F(CommandLine, FitsAFileToItsSampler) {
    write("read.frag", kHeader + R"(uniform highp sampler2D photo; uniform highp usampler3D cells;
        void main() { color = vec4(texture(photo, vec2(0)).r, texelFetch(cells, ivec3(1, 0, 2), 0).rga); })");
    ASSERT_EQ(savePng("grey.png", {1, 1, {128, 128, 128, 255}}), "");
    // Two by two by three texels of two bytes each, counting from `A`.
    const std::string volume("BIN\n\2\0\0\0\2\0\0\0\3\0\0\0\2\0\0\0ABCDEFGHIJKLMNOPQRSTUVWX", 44);
    write("cells.bin", volume);
    const std::string scene = "read.frag --size 1x1 --texture photo=grey.png,srgb --texture cells=";
    const nlohmann::json report = probe(scene + "cells.bin --at 0,0");
    EXPECT_NEAR(report["color"][0], 0.21586, 1e-5);
    EXPECT_EQ(report["reads"][1]["texels"][0]["layer"], 2);
    EXPECT_EQ(report["reads"][1]["texels"][0]["color"], (nlohmann::json{'S' + 0, 'T' + 0, 0, 255}));
    EXPECT_EQ(render(scene + "cells.bin")[0][1], 'S');

    write("short.bin", volume.substr(0, 43));
    EXPECT_EQ(run("probe --at 0,0 " + scene + "short.bin"), 1);
    EXPECT_TRUE(said("`short.bin` is cut short")) << err_;
    EXPECT_EQ(run("probe --at 0,0 " + scene + "video"), 1);
    EXPECT_TRUE(said("`video` is 640×360, and `usampler3D` takes a row or a column of squares"))
        << err_;
}

TEST_F(CommandLine, ProblemsListsEachHazardOfTheFrame) {
    write("pulse.frag", kPulse);
    ASSERT_EQ(run("problems pulse.frag --size 5x3 --time 3000.5 --json"), 0) << err_;
    EXPECT_TRUE(err_.ends_with("100%\n")) << err_;
    const nlohmann::json problems = nlohmann::json::parse(out_)["problems"];
    ASSERT_EQ(problems.size(), 2U);
    EXPECT_EQ(problems[0]["kind"], "half-precision");
    EXPECT_EQ(problems[0]["pixels"], 15);
    EXPECT_EQ(problems[1], nlohmann::json::parse(R"({"file": "pulse.frag", "line": 5, "column": 32,
        "kind": "nan", "message": "square root of -1.5", "pixels": 9, "at": [3, 1],
        "reachesOutput": true})"));

    ASSERT_EQ(run("problems pulse.frag --size 5x3"), 0);
    EXPECT_EQ(out_, "pulse.frag:5:32: hazard: square root of -1.5 (9 pixels, as at 3,1)\n");
    ASSERT_EQ(run("problems a.frag --size 8x8 --json"), 0);
    EXPECT_EQ(out_, "{\"problems\":[],\"complete\":true}\n");
}

TEST_F(CommandLine, ProblemsSaysWhenAPixelNeverFinishes) {
    write("endless.frag", kHeader + "void main() { while (true) color.r += 1.0; }");
    EXPECT_EQ(run("problems endless.frag --size 64x64 --max-operations 1000 --json"), 1);
    EXPECT_EQ(nlohmann::json::parse(out_)["complete"], false);
    EXPECT_NE(err_.find("ran out of its budget"), std::string::npos) << err_;

    write("stalls.frag", kHeader +
                             "void main() { color = vec4(1); for (mediump float x = 3000.0; x < "
                             "3004.0; x += 0.5) {} }");
    EXPECT_EQ(run("problems stalls.frag --size 64x64 --max-operations 1000 --json"), 0);
    EXPECT_EQ(nlohmann::json::parse(out_)["problems"][0]["kind"], "half-precision");
    EXPECT_NE(err_.find("the counts are partial"), std::string::npos) << err_;
}

}  // namespace
}  // namespace fragscope
