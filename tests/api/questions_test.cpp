// The view, and what scripts and the editor ask.

#include <algorithm>

#include "api/file_sorting.h"
#include "api/probe_report.h"
#include "draw/builtin_images.h"
#include "script.h"

namespace fragscope::api {
namespace {

Json entryWith(const Json& list, const char* member, const Json& value) {
    for (const Json& entry : list) {
        if (entry.at(member) == value) return entry;
    }
    return {};
}

TEST(View, LeavesOutOnlyWhatThePageSaysItHas) {
    FigurePage page(kLoopShader);
    const Json whole = page.view();
    EXPECT_EQ(page.view(), whole) << "asking changes nothing";
    const auto largeParts = [&] {
        const Json view = page.figure.ask("view", {{"known", whole["revisions"]}});
        std::string parts;
        for (const char* part : {"listing", "controls", "samplers", "values", "legend"}) {
            EXPECT_TRUE(whole.contains(part)) << part;
            if (view.contains(part)) parts += std::string(part) + " ";
        }
        return parts;
    };
    EXPECT_EQ(largeParts(), "");
    page.figure.ask("pointAt", {{"position", {0, 0}}});
    page.settle();
    EXPECT_EQ(largeParts(), "values ");
    EXPECT_EQ(largeParts(), "values ");
    page.figure.ask("setUniform", {{"name", "gain"}, {"values", {1}}});
    page.settle();
    EXPECT_EQ(largeParts(), "controls samplers values legend ");
}

TEST(View, HasTheCodeItsValuesAndTheControls) {
    FigurePage page(kLoopShader);
    page.figure.ask("setAttribute", {{"name", "show"}, {"text", "x"}});
    Json view = page.view();
    EXPECT_EQ(view["listing"]["lines"][6]["runs"][0], (Json{{"kind", "keyword"}, {"text", "out"}}));
    EXPECT_EQ(entryWith(view["values"]["lines"], "number", 15),
              parsed(R"({"number": 15, "notRun": false, "occurrence": "iteration 3 of 3",
                         "values": [{"text": " 123.00", "elsewhere": false}]})"));
    EXPECT_EQ(view["values"]["readouts"],
              parsed(R"([{"name": "x", "shown": {"text": " 20.500", "elsewhere": false}}])"));
    EXPECT_EQ(view["values"]["probed"]["color"], (Json{20.5F / 40, 0, 0, 1}));
    EXPECT_EQ(view["controls"][0], parsed(R"({"values": [2], "texts": ["2.0"], "form": {
        "kind": "slider", "uniform": "gain", "label": "gain", "description": "", "count": 1, "low": 0,
        "rows": [""], "held": false, "whole": false, "high": 4, "step": 0.5, "characters": 3, "choices": [], "keys": ["Left", "Right"]}})"));
}

TEST(View, NamesTheProbesOutcome) {
    EXPECT_EQ(FigurePage(kLoopShader).view()["probe"]["outcome"], "colored");
    Json probe = FigurePage(shaderDoing("discard;")).view()["probe"];
    EXPECT_EQ(probe["outcome"], "discarded");
    EXPECT_EQ(probe["outcomeText"], "discarded");
}

TEST(View, SaysWhereDrawingStopped) {
    FigurePage page;
    page.figure.ask("setAttribute", {{"name", "size"}, {"text", "1 1"}});
    // Each round is many operations and few steps, which is quick under the sanitizers.
    page.load(shaderDoing("while (m[0].x > -1.0) m = m * m * m * m * m * m * m * m; color = m[0];",
                          "mat4 m = mat4(1.0);"));
    page.settle();
    Json view = page.view();
    EXPECT_EQ(view["probe"]["outcome"], "exhausted");
    EXPECT_EQ(view["stoppage"],
              parsed(R"({"pixel": {"x": 0, "y": 0}, "file": "a.frag", "line": 5})"));
}

TEST(Probe, GivesTheReportWithTheMembersOfItsType) {
    FigurePage page(
        shaderDoing("float x = gl_FragCoord.x; color = vec4(sqrt(-x), 1.0 / (x - x), x, 0.1);"));
    const Json report = page.figure.prewritten(page.figure.ask("probe", {{"x", 3}, {"y", 19}}));
    EXPECT_EQ(report["color"], (Json{"nan", "inf", 3.5, 0.1}));
    EXPECT_EQ(page.view()["values"]["probed"]["color"][0], "nan");
    ASSERT_FALSE(report["steps"].empty() || report["hazards"].empty());

    Reader::Source source;
    ProbeReport typed;
    ASSERT_TRUE(decode(Reader(report, source), typed)) << source.fault;
    nlohmann::ordered_json again;
    encode(Writer(again, source.attachments), typed);
    EXPECT_EQ(parsed(again.dump()), report);
}

TEST(Probe, RefusesAPixelOutsideTheFrameAndABrokenText) {
    FigurePage page(kLoopShader);
    for (const double x : {-1.0, 40.0, 1e300}) {
        EXPECT_EQ(page.figure.messageOf("probe", {{"x", x}, {"y", 0}}),
                  "the pixel is outside the frame, which is 40 by 20");
    }
    page.load("broken");
    EXPECT_EQ(page.figure.failureOf("probe", {{"x", 0}, {"y", 0}}), "noShader");
}

TEST(Read, GivesAVariablesLastValueOrThatOnALine) {
    FigurePage page;
    page.load(kLoopShader);
    EXPECT_EQ(page.figure.failureOf("read", {{"name", "sum"}}), "noValues");
    EXPECT_EQ(page.read("m"), (Json{1, 2, 3, 123}));
    EXPECT_EQ(page.figure.ask("read", {{"name", "sum"}, {"line", 13}}),
              parsed(R"({"type": "float", "value": [0],
                         "shown": {"text": "  0.000", "elsewhere": false}})"));
    EXPECT_EQ(page.figure.failureOf("read", {{"name", "lost"}}), "notFound");
    EXPECT_EQ(page.figure.failureOf("read", {{"name", "sum"}, {"line", 999}}), "notFound");
}

TEST(Operations, AreCountedInAllOrWithinAFunction) {
    FigurePage page(kLoopShader);
    const Json all = page.figure.ask("operations", Json::object());
    EXPECT_EQ(all, page.figure.prewritten(
                       page.figure.ask("probe", {{"x", 20}, {"y", 10}}))["operations"]);
    const int within = page.figure.ask("operations", {{"within", "scaled"}});
    EXPECT_GT(within, 0);
    EXPECT_LT(within, all);
    EXPECT_EQ(within % 3, 0) << "it is called three times";
}

TEST(Diagnostics, CountOffsetsInUtf16) {
    FigurePage page(shaderDoing("/*é😀*/ color = lost;"));
    Json error = page.figure.ask("diagnostics")[0];
    EXPECT_EQ(error["severity"], "error");
    EXPECT_EQ(error["line"], 5);
    EXPECT_EQ(error["column"], 16);
    const std::size_t lineStart = shaderDoing("@").find('@');
    EXPECT_EQ(error["from"], lineStart + 16);
    EXPECT_EQ(error["to"], lineStart + 20);
    EXPECT_TRUE(error["text"].get<std::string>().starts_with("a.frag:5:16: error: "));
}

TEST(Variables, AreListedWithTheirPlaces) {
    const Json variables = FigurePage(kLoopShader).figure.ask("variables");
    EXPECT_EQ(entryWith(variables, "name", "given"), parsed(R"({"name": "given", "type": "float",
        "storage": "parameter", "stage": "fragment", "file": "a.frag", "line": 8,
        "function": "scaled", "comment": ""})"));
    EXPECT_EQ(entryWith(variables, "name", "gain")["storage"], "uniform");
    EXPECT_EQ(entryWith(variables, "name", "gl_FragCoord"), nullptr);
}

TEST(Highlight, StartsAtALineAndKnowsTheShadersUniforms) {
    const Json request{{"text", "/* a\nb */\ngain"}, {"firstLine", 2}};
    EXPECT_EQ(FigurePage(kLoopShader).figure.ask("highlight", request), parsed(R"([
        [{"kind": "comment", "text": "b */"}], [{"kind": "uniform", "text": "gain"}]])"));
    FigurePage empty;
    EXPECT_EQ(empty.figure.ask("highlight", request)[1][0]["kind"], "plain");
    for (const int line : {0, -1, 2}) {
        EXPECT_EQ(empty.figure.failureOf("highlight", {{"text", "a"}, {"firstLine", line}}),
                  "notFound");
    }
}

TEST(ImportShadertoy, GivesTheTabsOfAnExportAndNothingForOtherText) {
    FigurePage page;
    const std::string text =
        R"({"info": {"name": "Halves"}, "renderpass": [{"type": "image", "code": "// mine"}]})";
    Json imported = page.figure.ask("importShader", {{"name", ""}, {"text", text}});
    EXPECT_EQ(imported["title"], "Halves");
    EXPECT_EQ(imported["sources"]["main"], "Image");
    EXPECT_TRUE(imported["sources"]["files"]["Image"].get<std::string>().starts_with("// mine"));
    EXPECT_NE(
        page.figure.ask("importShader", {{"name", ""}, {"text", text.substr(0, 60)}})["error"], "");
    EXPECT_EQ(page.figure.ask("importShader", {{"name", ""}, {"text", kLoopShader}}), nullptr);
}

TEST(Editor, GetsDefinitionsOfTheShaderTheLanguageAndTheLibrary) {
    FigurePage page(kLoopShader);
    const Json own = page.figure.ask("definitions", {{"file", "a.frag"}, {"line", 1}});
    EXPECT_EQ(entryWith(own, "name", "scaled")["signature"], "float scaled(float given)");
    EXPECT_EQ(entryWith(own, "name", "gain")["kind"], "uniform");
    EXPECT_EQ(entryWith(own, "name", "smoothstep")["kind"], "function");
    const Json library = page.figure.ask(
        "definitions",
        {{"file", "a.frag"}, {"line", 1}, {"names", Json::array({"sdCircle", "nobody"})}});
    EXPECT_EQ(library.size(), 1U);
    EXPECT_EQ(entryWith(library, "name", "sdCircle").at("include"), "sdf2d.glsl");
    EXPECT_EQ(page.figure.ask("functions").at(0).at("name"), "scaled");
    EXPECT_EQ(page.figure.ask("libraryFiles").at(0), "edges.glsl");
}

TEST(Texts, AreReadWithoutBeingLoaded) {
    FigurePage page(kLoopShader);
    EXPECT_EQ(page.figure.ask("splitAtPaths", {{"text", "#include \"a.glsl\""}}),
              Json::array({"#include \"", "a.glsl", "\""}));
    const Json file = page.figure.ask("docComments", {{"text", "// One.\nfloat f(int n) {}"}});
    EXPECT_EQ(file.at("functions").at(0).at("example"), "f(n)");
}

TEST(Texts, FilesAreSortedAndTheFirstUselessOneIsNamed) {
    const auto file = [](const char* name, std::string_view text, double size = 9) {
        return FileStart{name, size, {{text.begin(), text.end()}}};
    };
    SortFiles request{{file("a.glsl", "float f;"), file("a.frag", "void main() {}"),
                       file("b.frag", "void main() {}"), file("a.png", "torn")}};
    request.files[1].spokenFor = true;
    const SortedFiles sorted = sortedFiles(request);
    using enum FileKind;
    EXPECT_EQ(sorted.kinds, (std::vector{Include, Shader, Shader, Image}));
    EXPECT_EQ(sorted.main, 2U);
    EXPECT_FALSE(sorted.refusal);

    const auto refusalOf = [](const FileStart& one) { return sortedFiles({{one}}).refusal; };
    EXPECT_EQ(refusalOf(file("a.frag", "void", 7e7)), "`a.frag` is larger than 64 MiB.");
    EXPECT_FALSE(refusalOf(file("a.json", R"({"fragscope": 2)", 7e7)));
    EXPECT_EQ(refusalOf(file("a.zip", {"PK\0", 3})),
              "`a.zip` is neither a shader, an image, nor an OBJ or glTF mesh.");
    EXPECT_EQ(
        sortedFiles({{file("a.bin", {"{\0", 2}), file("a.GLTF", "{}"), file("a.mtl", "Kd 1")}})
            .kinds,
        (std::vector{MeshCompanion, Mesh, MeshCompanion}));
}

TEST(Editor, GetsTheValuesOfTheLastGoodText) {
    FigurePage page(
        shaderDoing("float a = 2.0 * gl_FragCoord.x;\nif (a < 0.0)\na = 1.0;\ncolor = vec4(a);"));
    page.load("broken");
    EXPECT_EQ(page.figure.ask("valuedLines", {{"file", "a.frag"}}),
              parsed(R"({"file": 0, "lines": [4, 5, 6, 7, 8]})"));
    page.figure.ask("toggleLine", {{"file", "a.frag"}, {"line", 5}});
    Json lines =
        page.figure.ask("valuesBetween", {{"file", "a.frag"}, {"firstLine", 5}, {"lastLine", 7}});
    ASSERT_EQ(lines.size(), 3);
    EXPECT_EQ(lines[0]["chosen"], true);
    EXPECT_EQ(lines[0]["values"][0]["shown"]["text"], " 41.000");
    EXPECT_EQ(lines[1]["values"][0]["shown"]["mood"], "false");
    EXPECT_EQ(lines[2]["notRun"], true);
    page.figure.ask("toggleLine", {{"file", "a.frag"}, {"line", 5}});
    EXPECT_FALSE(page.view().contains("chosen"));

    const auto at = [](int line, std::uint32_t byte) {
        return Json{{"file", "a.frag"}, {"line", line}, {"byte", byte}};
    };
    EXPECT_EQ(page.figure.ask("valueAtByte", at(5, 29))["name"], "gl_FragCoord.x");
    EXPECT_EQ(page.figure.ask("valueAtByte", at(1, 0)), nullptr);
    EXPECT_EQ(page.figure.ask("valueAtByte", at(6, UINT32_MAX - 2)), nullptr);
    EXPECT_EQ(page.figure.failureOf("valueAtByte", at(0, 0)), "notFound");
    EXPECT_EQ(page.figure.failureOf("valueAtByte", at(99, 0)), "notFound");
    EXPECT_EQ(page.figure.failureOf("toggleLine", at(2, 0)), "notFound");
    EXPECT_EQ(page.figure.failureOf("valuedLines", {{"file", "b.frag"}}), "notFound");
}

TEST(Editor, LearnsOfAFileThatOnlyABufferReads) {
    FigurePage page;
    const std::string reading =
        "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }\n#pragma fragscope "
        "channel 0 ";
    page.figure.ask(
        "load",
        {{"main", "Image"},
         {"files", {{"Image", reading + "\"Buffer A\""}, {"Buffer A", reading + "bayer"}}}});
    page.figure.ask("setAttribute", {{"name", "textures"}, {"text", "@bayer=mine.png"}});
    EXPECT_EQ(page.figure.ask("bundleStatus")["readImages"], (Json{"mine.png", "Buffer A"}));
}

TEST(Editor, GetsWhatExportsNeed) {
    FigurePage page(shaderDoing("color = vec4(gain);", "uniform float gain; // @default 2"));
    EXPECT_EQ(page.figure.ask("passFeeds",
                              {{"withTexels", false}, {"files", Json::array()}})[0]["uniformWords"],
              Json{0x40000000});
    page.figure.ask("setAttribute", {{"name", "size"}, {"text", "8 8"}});
    page.load(shaderDoing("", "\n#include \"part.glsl\""));
    EXPECT_EQ(page.figure.ask("bundleStatus"),
              parsed(R"({"sized": true, "missingFiles": ["part.glsl"], "missingImages": [],
        "language": "glsl", "readImages": [], "meshFiles": []})"));

    const Json checker = page.figure.ask("builtinImage", {{"name", "checker"}});
    EXPECT_EQ(page.figure.bytesOf(checker["rgba"]), builtinImage("checker")->levels[0].bytes);
    EXPECT_EQ(checker["width"], builtinImage("checker")->levels[0].width);
    EXPECT_EQ(page.figure.failureOf("builtinImage", {{"name", "a.png"}}), "notFound");
}

}  // namespace
}  // namespace fragscope::api
