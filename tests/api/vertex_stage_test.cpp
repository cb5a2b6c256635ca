#include "api/script.h"

namespace fragscope::api {
namespace {

/// One triangle over the bottom left half of the frame. `tint` is an attribute that nothing feeds.
Json stagedSources() {
    return {{"main", "a.frag"},
            {"files",
             {{"a.frag", R"(#version 300 es
#pragma fragscope vertex "a.vert"
#pragma fragscope mesh 3
precision highp float;
in float across, up;
out vec4 color;
void main() { color = vec4(across, up, 0.0, 1.0); })"},
              {"a.vert", R"(#version 300 es
in float tint;
out float across, up;
void main() {
    across = float(gl_VertexID == 1);
    up = float(gl_VertexID == 2) + tint;
    gl_Position = vec4(2.0 * across - 1.0, 2.0 * up - 1.0, 0.0, 1.0);
})"}}}};
}

struct StagedPage : FigurePage {
    StagedPage() : FigurePage(shaderDoing("")) {
        figure.ask("load", stagedSources());
        figure.ask("resize", {{"width", 200}, {"height", 100}, {"pixelRatio", 1}});
        figure.ask("pin", {{"pixel", {{"x", 47}, {"y", 22}}}});
    }
    Json settledView() {
        settle();
        return view();
    }
    std::vector<std::string> kindsOfMarks() {
        settledView();
        std::vector<std::string> kinds;
        const Json drawing = figure.ask("drawMarks", {{"covered", Json::array()}});
        for (const Json& mark : drawing["marks"]) kinds.push_back(mark["kind"]);
        return kinds;
    }
};

TEST(Stages, AVaryingOpensIntoItsCornersAndEachIntoItsRun) {
    StagedPage page;
    Json view = page.settledView();
    EXPECT_EQ(view["passes"], parsed(R"([{"name": "Vertex", "file": "a.vert"},
                                         {"name": "Image", "file": "a.frag"}])"));
    EXPECT_EQ(entryWith(view["values"]["lines"], "number", 5)["values"][1]["varying"], "up");
    EXPECT_EQ(page.kindsOfMarks(), std::vector<std::string>{"winner"});

    page.figure.ask("openTool", {{"name", "corners"}, {"of", "up"}});
    EXPECT_EQ(page.kindsOfMarks(),
              (std::vector<std::string>{"winner", "corner", "corner", "corner"}));
    page.figure.ask("takeOption", {{"list", "items"}, {"index", 2}});
    view = page.settledView();
    EXPECT_EQ(view["pass"], "Vertex");
    EXPECT_EQ(view["chosen"]["name"], "up");
    EXPECT_EQ(page.figure.ask("read", {{"name", "up"}})["value"], Json{1});
    // The pixel's centre is 47.5 of 200 across, and 22.5 of 100 up.
    EXPECT_EQ(page.figure.ask("corners"),
              parsed(R"({"weights": ["54%", "24%", "23%"], "shown": 2, "vertex": "vertex 2"})"));

    page.figure.ask("takeOption", {{"list", "actions"}, {"index", 0}});
    view = page.settledView();
    EXPECT_EQ(view["pass"], "Image");
    EXPECT_EQ(view["inspection"]["tool"]["name"], "corners");
}

TEST(Stages, NameTheirStandInsWhichCanBeHeld) {
    StagedPage page;
    page.figure.ask("showPass", {{"name", "Vertex 2"}});
    EXPECT_EQ(entryWith(page.settledView()["values"]["lines"], "number", 2)["values"][0]["standIn"],
              "tint");
    const Json pointed =
        page.figure.ask("valueAtByte", {{"file", "a.vert"}, {"line", 6}, {"byte", 36}});
    EXPECT_EQ(pointed["shown"]["standIn"], "tint");
    EXPECT_EQ(page.figure.prewritten(page.figure.ask("probe", {{"x", 9}, {"y", 4}}))["standIns"],
              Json{"tint"});

    page.figure.ask("holdInput", {{"name", "tint"}, {"held", true}});
    EXPECT_EQ(page.settledView()["controls"][0]["form"]["held"], true);
    EXPECT_EQ(page.figure.ask("standIns"), Json::array());
    EXPECT_EQ(page.figure.failureOf("showPass", {{"name", "Vertex 4"}}), "refused");
}

TEST(Stages, MarksAndPlotsReadAVertexsVariables) {
    StagedPage page;
    page.figure.ask("setAttribute", {{"name", "pass"}, {"text", "Vertex 2"}});
    page.settledView();
    const Json facts = page.figure.ask(
        "setDiagram",
        {{"marks", ""}, {"plot", "over t from 0 to 1; curve t * across"}, {"colors", "up"}});
    EXPECT_EQ(facts["problems"], Json::array());
    const Json plot = page.figure.ask("drawPlot", {{"size", {300, 100}}, {"budgetSeconds", 60}});
    EXPECT_FALSE(entryWith(plot["marks"], "kind", "curve")["shapes"].empty());
}

}  // namespace
}  // namespace fragscope::api
