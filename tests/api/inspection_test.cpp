// Tools, and the requests that look into loops, calls and the parts of values.

#include "api/inspection.h"

#include "script.h"

namespace fragscope::api {
namespace {

struct Inside : testing::Test {
    static Json in(const Json& path, Json request = Json::object()) {
        request["path"] = path;
        return request;
    }
    Json describe(int line, const Json& unfolded = Json::array()) {
        return figure.ask("describeLine", in(top, {{"line", line}, {"unfolded", unfolded}}));
    }
    Json run(const Json& path, const Json& openLoops = Json::array()) {
        return figure.ask("runInScope", in(path, {{"openLoops", openLoops}}));
    }
    Json tool() {
        page.settle();
        return page.view()["inspection"]["tool"];
    }

    FigurePage page{kLoopShader};
    Script& figure = page.figure;
    Json top = Json::array();
    Json call = Json::array({describe(15)["calls"][0]["site"]});
    Json loop = run(top)["loops"][0]["site"];
};

TEST_F(Inside, ACallHasItsOwnCodeAndValues) {
    EXPECT_EQ(figure.ask("listCall", in(top)),
              parsed(R"({"file": 0, "fileName": "a.frag", "lines": [], "callLines": [15]})"));
    Json listing = figure.ask("listCall", in(call));
    ASSERT_EQ(listing["lines"].size(), 3);
    EXPECT_EQ(listing["lines"][0]["number"], 8);
    EXPECT_EQ(run(call)["lines"][1]["values"][0]["text"], " 41.000");

    figure.ask("chooseLineIn", in(call, {{"line", 9}}));
    EXPECT_EQ(page.view()["chosen"]["name"], "return");
    EXPECT_TRUE(figure.ask("save").contains("pins"));
    figure.ask("pinIteration", in(top, {{"site", call[0]}}));
    EXPECT_FALSE(figure.ask("save").contains("pins"));
}

TEST_F(Inside, ACallHasItsOwnMarks) {
    page.load(shaderDoing("color = vec4(root(4.0), root(-1.0), 0, 1);",
                          "float root(float x) { return sqrt(x); }"));
    page.settle();
    Json calls = describe(5)["calls"];
    const auto notesIn = [&](const Json& site) {
        return figure.ask("marksInCall", in(Json::array({site})))["notes"];
    };
    EXPECT_EQ(notesIn(calls[0]["site"]), Json::array());
    EXPECT_EQ(notesIn(calls[1]["site"])[0]["kind"], "hazard");
    EXPECT_EQ(notesIn(calls[1]["site"])[0]["line"], (Json{{"file", 0}, {"number", 3}}));
    EXPECT_EQ(figure.failureOf("marksInCall", in(top)), "notFound");
}

TEST_F(Inside, ALoopIsCountedChartedAndPinned) {
    EXPECT_EQ(run(top)["loops"][0]["count"], 3);
    EXPECT_EQ(run(top)["loops"][0]["series"], Json::array());
    EXPECT_EQ(run(top, Json::array({loop}))["loops"][0]["series"][0],
              parsed(R"({"line": 15, "name": "sum",
                         "plot": {"low": "41", "high": "123", "curves": [[0, 500, 1000]]}})"));
    figure.ask("pinIteration", in(top, {{"site", loop}, {"iteration", 1}}));
    EXPECT_EQ(run(top)["loops"][0]["iteration"], 1);
    EXPECT_EQ(figure.ask("read", {{"name", "sum"}, {"line", 15}})["value"], Json{82});
    figure.ask("pinIteration", in(top, {{"site", loop}}));
    EXPECT_FALSE(run(top)["loops"][0].contains("iteration"));
}

TEST_F(Inside, AnExpressionIsFoundByTheTextBeforeIt) {
    const auto after = [&](int line, const std::string& text) {
        return figure.ask("expressionAt", in(top, {{"line", line}, {"textBefore", text}}));
    };
    Json found = after(15, "        sum += sca");
    EXPECT_EQ(found["before"], "        sum += ");
    EXPECT_EQ(found["through"], "        sum += scaled(x)");
    EXPECT_EQ(found["value"]["text"], " 41.000");
    EXPECT_EQ(after(15, ""), nullptr);
    EXPECT_EQ(after(14, std::string(50, ' ')), nullptr) << "it would be on the next line";
}

TEST_F(Inside, AValueUnfoldsIntoPartsThatCanBeChosen) {
    const Json site = page.siteOf(17, "m");
    figure.ask("chooseSite", in(top, {{"site", site}}));
    Json chosen = describe(17, {"m"})["chosen"];
    EXPECT_EQ(chosen["exact"], "mat2(1.0, 2.0, 3.0, 123.0)");
    EXPECT_EQ(chosen["parts"][1]["exact"], "vec2(3.0, 123.0)");
    figure.ask("chooseSite", in(top, {{"site", site}, {"scalar", chosen["parts"][1]["scalar"]}}));
    EXPECT_EQ(page.view()["chosen"]["name"], "m[1]");
    EXPECT_EQ(figure.failureOf("chooseSite", in(top, {{"site", site}, {"scalar", 4}})), "notFound");
    EXPECT_FALSE(describe(19).contains("chosen"));
}

TEST_F(Inside, WhatDoesNotExistIsNotFound) {
    const Json value = page.siteOf(19, "dist");
    for (const Json& site : {value, loop, Json(100'000), Json(UINT32_MAX)}) {
        EXPECT_EQ(figure.failureOf("listCall", in(Json::array({call[0], site}))), "notFound");
    }
    for (const Json& site : {value, call[0], Json(100'000)}) {
        EXPECT_EQ(figure.failureOf("pinIteration", in(top, {{"site", site}, {"iteration", 0}})),
                  "notFound");
    }
    for (const Json& site : {loop, Json(100'000)}) {
        EXPECT_EQ(figure.failureOf("chooseSite", in(top, {{"site", site}})), "notFound");
    }
    for (const int line : {0, -1, 999}) {
        const Json request = in(top, {{"line", line}, {"textBefore", ""}, {"unfolded", top}});
        for (const char* name : {"expressionAt", "describeLine", "chooseLineIn"}) {
            EXPECT_EQ(figure.failureOf(name, request), "notFound") << name << " " << line;
        }
    }
    page.load(kLoopShader);
    EXPECT_EQ(figure.failureOf("listCall", in(top)), "noValues");
    page.load("broken");
    EXPECT_EQ(figure.failureOf("listCall", in(top)), "noShader");
}

TEST_F(Inside, EverySiteIsEitherShownOrRefused) {
    figure.ask("resize", {{"width", 2}, {"height", 2}, {"pixelRatio", 1}});
    int shown = 0;
    for (int site = 0; site < 200; ++site) {
        const std::string failure = figure.failureOf("chooseSite", in(top, {{"site", site}}));
        if (failure == "notFound") continue;
        ASSERT_EQ(failure, "none");
        page.settle();
        const Json line = page.changes()["chosen"]["line"];
        EXPECT_EQ(describe(line)["chosen"]["site"], site);
        ++shown;
    }
    EXPECT_GT(shown, 40);
}

TEST_F(Inside, EveryOfferedToolOpensOnAFloat) {
    figure.ask("chooseLine", {{"line", "dist"}});
    EXPECT_EQ(describe(19)["chosen"]["tools"], (Json{"why", "plot", "distance", "follow"}));
    // Texels is offered only where a texture is read.
    std::string reading = kLoopShader;
    reading.insert(reading.find("float dist = ") + 13, "texture(image, vec2(0)).r + ");
    figure.ask("load", {{"main", "a.frag"}, {"files", {{"a.frag", reading}}}});
    page.settle();
    figure.ask("chooseLine", {{"line", "dist"}});
    EXPECT_EQ(describe(19)["chosen"]["tools"],
              (Json{"why", "plot", "texels", "distance", "follow"}));
    for (const OfferedTool& offered : offeredTools()) {
        figure.ask("chooseLine", {{"line", "dist"}});
        const bool ofChosen = toolNamed(offered.name)->needsSubject;
        figure.ask("openTool", {{"name", offered.name}, {"ofChosen", ofChosen}});
        EXPECT_EQ(tool()["name"], offered.name);
        EXPECT_NE(tool()["title"], "");
    }
    figure.ask("openTool", Json::object());
    EXPECT_EQ(tool(), nullptr);
    EXPECT_EQ(figure.failureOf("openTool", {{"name", "lost"}}), "notFound");
    EXPECT_EQ(figure.failureOf("openTool", {{"name", "plot"}}), "refused") << "it has no subject";
}

TEST_F(Inside, APlotHasAPointForEachPixelOfTheRow) {
    figure.ask("chooseLine", {{"line", "x"}});
    figure.ask("openTool", {{"name", "plot"}, {"ofChosen", true}});
    Json plot = tool()["plot"];
    EXPECT_EQ(plot["high"], "39.5");
    ASSERT_EQ(plot["curves"][0].size(), 40);
    EXPECT_EQ(plot["curves"][0][13], 333);
}

TEST_F(Inside, AnOptionIsTakenByItsPlace) {
    const Json firstItem{{"list", "items"}, {"index", 0}};
    EXPECT_EQ(figure.failureOf("takeOption", firstItem), "notFound") << "no tool is open";
    page.load(shaderDoing("color = vec4(sqrt(gl_FragCoord.x + gl_FragCoord.y - 1.5));"));
    figure.ask("openTool", {{"name", "problems"}});
    EXPECT_EQ(tool()["items"][0]["line"]["number"], 5);
    figure.ask("takeOption", firstItem);
    EXPECT_EQ(page.read("gl_FragCoord")[0], 0.5) << "only the corner has the NaN";

    page.load(kLoopShader);
    figure.ask("setAttribute", {{"name", "tool"}, {"text", "distance dist"}});
    const std::size_t last = tool()["pickers"][0]["options"].size() - 1;
    figure.ask("takeOption", {{"list", "picker"}, {"picker", 0}, {"index", last}});
    EXPECT_EQ(tool()["pickers"][0]["options"][last]["selected"], true);
    for (const Json& request : parsed(R"([{"list": "picker", "picker": 0, "index": 99},
             {"list": "picker", "picker": 9, "index": 0}, {"list": "picker", "index": 0},
             {"list": "actions", "index": 99}, {"list": "items", "index": 99}])")) {
        EXPECT_EQ(figure.failureOf("takeOption", request), "notFound") << request;
    }
}

TEST_F(Inside, TheOverlayIsFetchedWhenItsNumberChanges) {
    EXPECT_EQ(figure.failureOf("overlay"), "notFound");
    page.load(shaderDoing("color = vec4(sqrt(gl_FragCoord.y - 1.0));"));
    figure.ask("openTool", {{"name", "problems"}});
    page.settle();
    const Json number = page.view()["inspection"].at("overlay");
    const Json overlay = figure.ask("overlay");
    const ByteList rgba = figure.bytesOf(overlay["rgba"]);
    ASSERT_EQ(rgba.size(), 4 * 40 * 20);
    EXPECT_EQ(rgba[3], 0) << "the top row has no problem";
    EXPECT_GT(rgba.back(), 0) << "the bottom row is tinted";
    EXPECT_EQ(page.view()["inspection"]["overlay"], number);

    figure.ask("openTool", {{"name", "cost"}});
    EXPECT_TRUE(tool().contains("legend"));
    EXPECT_NE(page.view()["inspection"].at("overlay"), number);
}

}  // namespace
}  // namespace fragscope::api
