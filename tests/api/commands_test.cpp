// The requests that change a figure, and those of the engine.

#include "script.h"

namespace fragscope::api {
namespace {

Json pointerAt(const char* phase, double x, double y) {
    return {{"phase", phase},     {"id", 1},           {"point", {x, y}}, {"touch", false},
            {"mayScroll", false}, {"unfocused", false}};
}

Json imageOf(int width, int height) {
    const Json picture{{"width", width}, {"height", height}, {"rgba", {{"$bytes", 0}}}};
    return {{"name", "a.png"}, {"file", {{"picture", picture}}}};
}

const std::string kImageShader = shaderDoing("color = texelFetch(image, ivec2(0), 0);",
                                             "uniform sampler2D image; // @texture a.png");

TEST(Load, DrawsThePictureAndNamesWhatIsMissing) {
    FigurePage page(kLoopShader);
    ASSERT_EQ(page.shown.fromCpu.width, 40);
    EXPECT_EQ(page.shown.fromCpu.rgba.at(4 * 39), 252);  // 39.5 / 40 of 255.
    EXPECT_EQ(page.load(kImageShader),
              parsed(R"({"files": [], "images": ["a.png"], "postponed": false})"));
    EXPECT_EQ(page.load(shaderDoing("", "\n#include \"part.glsl\""))["files"], Json{"part.glsl"});
}

TEST(Load, ASourceWithoutItsMainFileIsOnlyBroken) {
    FigurePage page;
    page.figure.ask("load", {{"main", "a.frag"}, {"files", Json::object()}});
    EXPECT_EQ(page.view()["broken"], true);
    EXPECT_EQ(page.figure.ask("diagnostics")[0]["severity"], "error");
}

TEST(SetImage, TakesTheTopRowFirstAndKeepsItThroughLoads) {
    FigurePage page;
    page.figure.attachments = {{{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255}}};
    page.figure.ask("setImage", imageOf(1, 3));
    page.load(kImageShader);
    EXPECT_EQ(page.load(kImageShader)["images"], Json::array());
    EXPECT_EQ(page.read("color"), (Json{0, 0, 1, 1}));

    page.figure.ask("setImage", {{"name", "a.png"}, {"file", {{"refusal", "is too large"}}}});
    page.load(kImageShader);
    EXPECT_EQ(page.view()["notices"][0]["text"],
              "The image `a.png` is too large, so its sampler reads (0, 0, 0, 1).");
    page.figure.ask("setImage", {{"name", "a.png"}, {"file", Json::object()}});
    page.load(kImageShader);
    EXPECT_EQ(page.view()["notices"][0]["text"],
              "The image `a.png` is missing, so its sampler reads (0, 0, 0, 1).");
}

TEST(SetImage, BytesMustFillTheSize) {
    FigurePage page;
    page.figure.attachments = {{{0, 255, 0, 255}}};
    page.figure.ask("setImage", imageOf(1, 1));
    EXPECT_EQ(page.figure.messageOf("setImage", imageOf(2, 1)),
              "the image `a.png` is 2 by 1, and so cannot have 4 bytes");
    for (const auto& [width, height] :
         {std::pair(0, 0), {-1, -1}, {8193, 1}, {65536, 65536}, {8192, 8192}}) {
        EXPECT_EQ(page.figure.failureOf("setImage", imageOf(width, height)), "malformed");
    }
    page.load(kImageShader);
    EXPECT_EQ(page.read("color"), (Json{0, 1, 0, 1})) << "the good image stays";
}

TEST(Attributes, ApplyAtOnceAndAgainAtAReset) {
    FigurePage page(kLoopShader);
    page.figure.ask("setAttribute", {{"name", "uniforms"}, {"text", "gain=1"}});
    EXPECT_EQ(page.read("sum"), Json{61.5});
    page.figure.ask("setUniform", {{"name", "gain"}, {"values", {4}}});
    EXPECT_EQ(page.read("sum"), Json{246});
    page.figure.ask("reset");
    EXPECT_EQ(page.read("sum"), Json{61.5});
    page.figure.ask("setAttribute", {{"name", "uniforms"}});
    EXPECT_EQ(page.read("sum"), Json{123});

    page.figure.ask("setAttribute", {{"name", "size"}, {"text", "0 0"}});
    const Json problems = page.figure.ask("problems");
    ASSERT_EQ(problems.size(), 1);
    EXPECT_EQ(problems[0]["name"], "size");
}

TEST(SetUniform, SaysWhatIsWrong) {
    FigurePage page(kLoopShader);
    EXPECT_EQ(page.figure.failureOf("setUniform", {{"name", "gain"}, {"values", {1, 2}}}),
              "refused");
    EXPECT_EQ(page.figure.failureOf("setUniform", {{"name", "gain"}, {"values", Json::array()}}),
              "refused");
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "`lost`",
                        page.figure.messageOf("setUniform", {{"name", "lost"}, {"values", {1}}}));
    EXPECT_EQ(page.read("gain"), Json{2});
}

TEST(SetTexture, TakesItsFilterAndWrapByName) {
    FigurePage page(kLoopShader);
    Json request{
        {"sampler", "image"}, {"image", "checker"}, {"filter", "nearest"}, {"wrap", "mirror"}};
    page.figure.ask("setTexture", request);
    EXPECT_EQ(page.view()["samplers"], parsed(R"([{"uniform": "image", "type": "sampler2D",
        "image": "checker", "filter": "nearest", "wrap": "mirror",
        "standIn": "", "live": false}])"));
    request["sampler"] = "gain";
    EXPECT_EQ(page.figure.failureOf("setTexture", request), "refused");
}

TEST(Resize, SetsTheFrameUnlessTheStageHasNoSize) {
    FigurePage page(kLoopShader);
    page.figure.ask("resize", {{"width", 30}, {"height", 10}, {"pixelRatio", 2}});
    for (const Json& width : parsed(R"([30, 0, -5, "nan", "inf"])")) {
        page.figure.ask("resize", {{"width", width}, {"height", 10}, {"pixelRatio", 2}});
        EXPECT_EQ(page.view()["frame"], (Json{60, 20})) << width;
    }
}

TEST(Probe, MovesPinsAndLetsGo) {
    FigurePage page(kLoopShader);
    page.figure.ask("pointAt", {{"position", {0.25, 9}}});
    EXPECT_EQ(page.view()["probe"]["stale"], true);
    EXPECT_EQ(page.figure.ask("updateValues", {{"budgetSeconds", "inf"}}), false);
    EXPECT_EQ(page.read("gl_FragCoord")[0], 10.5);
    EXPECT_EQ(page.read("gl_FragCoord")[1], 19.5);

    page.figure.ask("pin", {{"pixel", {{"x", 3}, {"y", 4}}}});
    page.figure.ask("pointer", pointerAt("move", 30.5, 2));
    EXPECT_EQ(page.read("x"), Json{3.5});
    EXPECT_EQ(page.view()["probe"]["pinned"], true);
    page.figure.ask("unpin");
    page.figure.ask("pointer", pointerAt("move", 30.5, 2));
    EXPECT_EQ(page.read("x"), Json{30.5});
}

TEST(Keys, MoveTheProbeAndHeldOnesMoveAUniform) {
    FigurePage page(kLoopShader);
    const auto press = [&](const char* key, bool onPicture) {
        return page.figure.ask("keyDown",
                               {{"key", key}, {"onPicture", onPicture}, {"repeat", false}});
    };
    EXPECT_EQ(press("Up", true), true);
    EXPECT_EQ(page.view()["probe"]["y"], 11);
    EXPECT_EQ(press("Q", true), false);

    EXPECT_EQ(press("Right", false), true);
    const Json halfSecond{{"seconds", 0.5}, {"budgetSeconds", "inf"}};
    EXPECT_EQ(page.figure.ask("update", halfSecond), true);
    const Json raised = page.read("gain");
    EXPECT_GE(raised[0], 3);  // A quarter of the range.
    page.figure.ask("keyUp", {{"key", "Right"}});
    page.figure.ask("update", halfSecond);
    EXPECT_EQ(page.read("gain"), raised);
}

TEST(Handles, AreNudgedInStagePixels) {
    FigurePage page(kLoopShader);
    page.figure.ask("nudgeHandle", {{"uniform", "spot"}, {"offset", {2, -3}}});
    EXPECT_EQ(page.read("spot"), (Json{12, 8}));
    EXPECT_EQ(page.view()["handles"],
              parsed(R"([{"uniform": "spot", "label": "A", "point": [12, 12]}])"));
}

TEST(Clock, RunsOnlyWhilePlaying) {
    FigurePage page;
    page.load(shaderDoing("color = vec4(time);", "uniform float time;"));
    const Json second{{"seconds", 1}, {"budgetSeconds", "inf"}};
    page.figure.ask("setTime", {{"seconds", 2.5}});
    EXPECT_EQ(page.figure.ask("update", second), true);
    EXPECT_EQ(page.read("time"), Json{3.5});
    page.figure.ask("setPlaying", {{"playing", false}});
    page.figure.ask("update", second);
    EXPECT_EQ(page.view()["time"], 3.5);
    EXPECT_EQ(page.view()["playing"], false);
}

TEST(Mouse, IsDraggedOnRequest) {
    FigurePage page(shaderDoing("color = mouse.xyxy;", "uniform vec2 mouse;"));
    page.figure.ask("dragSetsMouse", {{"on", true}});
    page.figure.ask("pointer", pointerAt("down", 7.5, 19.5));
    page.figure.ask("pointer", pointerAt("up", 7.5, 19.5));
    EXPECT_EQ(page.read("mouse"), (Json{7, 0}));
    EXPECT_EQ(page.view()["dragSetsMouse"], true);
}

TEST(Mouse, IsDraggedByCtrlAndArrowsUntilCtrlIsLetGo) {
    FigurePage page(shaderDoing("color = iMouse;", "uniform vec4 iMouse;"));
    page.figure.ask("dragSetsMouse", {{"on", true}});
    page.figure.ask("setAttribute", {{"name", "pixel"}, {"text", "0.01 0.01"}});
    for (const char* arrow : {"Right", "Up"}) {
        page.figure.ask(
            "keyDown",
            {{"key", std::string("Ctrl+") + arrow}, {"onPicture", true}, {"repeat", false}});
        page.figure.ask("keyUp", {{"key", arrow}});
    }
    // As on Shadertoy, z is where the button went down, and is negative once it is up.
    EXPECT_EQ(page.read("iMouse")[0], 10);
    EXPECT_EQ(page.read("iMouse")[1], 10);
    EXPECT_EQ(page.read("iMouse")[2], 10);
    page.figure.ask("keyUp", {{"key", "Control"}});
    EXPECT_EQ(page.read("iMouse")[2], -10);
}

TEST(Zoom, MovesTheLensOrTheShadersCamera) {
    FigurePage page(kLoopShader);
    page.figure.ask("zoom", {{"factor", 2}, {"about", {0, 0}}});
    EXPECT_EQ(page.view()["origin"], (Json{0, 0}));
    EXPECT_EQ(page.view()["size"], (Json{80, 40}));
    EXPECT_EQ(page.figure.failureOf("zoom", {{"factor", 0}}), "malformed");
    page.figure.ask("resetCamera");
    EXPECT_EQ(page.view()["zoom"], 1);

    page.load(shaderDoing("color = view.xyzz;", "uniform vec3 view; // @view"));
    page.figure.ask("zoom", {{"factor", 4}});
    EXPECT_EQ(page.view()["camera"], "view");
    EXPECT_EQ(page.read("view"), (Json{0, 0, 4}));
}

TEST(FullResolution, GivesAPinnedFrameTheStagesSize) {
    FigurePage page(kLoopShader);
    page.figure.ask("pin", {{"pixel", {{"x", 3}, {"y", 4}}}});
    page.figure.ask("resize", {{"width", 80}, {"height", 40}, {"pixelRatio", 1}});
    EXPECT_EQ(page.view()["frame"], (Json{40, 20}));
    page.figure.ask("fullResolution");
    EXPECT_EQ(page.view()["frame"], (Json{80, 40}));
}

TEST(ChooseLine, ShowsALinesPictureInGreyOrWithItsRangeLocked) {
    FigurePage page(kLoopShader);
    page.figure.ask("chooseLine", {{"line", "dist"}});
    page.figure.ask("showGrey", {{"grey", true}});
    page.settle();
    page.figure.ask("lockRange", {{"locked", true}});
    EXPECT_EQ(page.view()["chosen"], parsed(R"({"line": 19, "place": "Line 19", "name": "dist",
        "channel": "", "occurrence": "", "canBeGrey": true, "grey": true, "hasRange": true,
        "hasHistogram": true, "locked": true})"));
    EXPECT_EQ(page.view()["legend"]["ramp"].front(), (Json{0, 0, 0}));
    EXPECT_EQ(page.view()["legend"]["ramp"].back(), (Json{255, 255, 255}));

    for (const char* line : {"2", "0", "-1", "999", "99999999999", "lost", ""}) {
        EXPECT_EQ(page.figure.failureOf("chooseLine", {{"line", line}}), "notFound") << line;
    }
    EXPECT_EQ(page.view()["chosen"]["line"], 19);
    page.figure.ask("chooseLine", Json::object());
    EXPECT_FALSE(page.view().contains("chosen"));
}

TEST(Listing, IsRevealedOnRequest) {
    FigurePage page(kLoopShader);
    page.figure.ask("setAttribute", {{"name", "lines"}, {"text", "main"}});
    EXPECT_EQ(page.view()["listing"]["lines"][8]["display"], "folded");
    page.figure.ask("revealListing", {{"revealed", true}});
    EXPECT_EQ(page.view()["listing"]["lines"][8]["display"], "shown");
}

TEST(State, IsSavedAndRestoredInAnotherFigure) {
    FigurePage page(kLoopShader);
    page.figure.ask("setUniform", {{"name", "gain"}, {"values", {0.5}}});
    page.figure.ask("pin", {{"pixel", {{"x", 1}, {"y", 1}}}});
    Json saved = page.figure.ask("save");
    EXPECT_EQ(saved["uniforms"], "gain=0.5");

    FigurePage other(kLoopShader);
    EXPECT_EQ(other.figure.ask("restore", {{"settings", saved}}), Json::array());
    EXPECT_EQ(other.read("sum"), Json{2.25});
    saved["line"] = "999";
    EXPECT_EQ(other.figure.ask("restore", {{"settings", saved}})[0]["name"], "line");
}

TEST(Figures, FollowEachOtherUntilOneIsClosed) {
    FigurePage page(kLoopShader);
    const FigureNumber number = page.page.ask("openFigure", {{"live", false}});
    Script leader(page.engine, number);
    leader.ask("load", {{"main", "b.frag"}, {"files", {{"b.frag", kLoopShader}}}});
    leader.ask("pointAt", {{"position", {0, 0}}});
    EXPECT_EQ(page.read("x"), Json{20.5});
    const Json pair{{"follower", page.number}, {"leader", number}};
    page.page.ask("follow", pair);
    EXPECT_EQ(page.read("x"), Json{0.5});

    page.page.ask("closeFigure", {{"figure", number}});
    EXPECT_EQ(leader.messageOf("save"), "the figure has been closed");
    EXPECT_EQ(page.page.failureOf("follow", pair), "notFound");
    EXPECT_NE(page.page.ask("openFigure", {{"live", false}}), number);
    EXPECT_EQ(page.page.failureOf("save"), "malformed") << "it names no figure";
}

TEST(Figures, LiveOnesUseTheGpuWhileThereIsOne) {
    FigurePage page(true);
    ASSERT_EQ(page.page.ask("useGpu", {{"canvas", "any"}}), true);
    page.load(shaderDoing("color = vec4(1.0);"));
    page.settle();
    EXPECT_GT(page.shown.fromGpu, 0);
    EXPECT_EQ(page.shown.fromCpu.width, 0);
    EXPECT_EQ(page.view()["inspection"]["gpu"]["mood"], "whole");

    EXPECT_EQ(page.page.ask("useGpu", Json::object()), false);
    page.settle();
    EXPECT_EQ(page.shown.fromCpu.width, 40);
}

}  // namespace
}  // namespace fragscope::api
