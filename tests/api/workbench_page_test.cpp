// The workbench as a page drives it. It draws on a context with no window.

#include "script.h"
#include "workbench/web/page.h"

namespace fragscope::api {
namespace {

struct Bench : testing::Test {
    Bench() { script.ask("start", {{"canvas", "#screen"}}); }

    static Json workOf(const std::string& main, const std::string& text) {
        const Json work{{"title", "Mine"},
                        {"main", main},
                        {"files", {{main, text}}},
                        {"state", Json::object()}};
        return {{"work", work}, {"images", Json::object()}, {"meshes", Json::object()}};
    }
    /// Draws until the input has been taken in, and returns the report.
    Json draw() {
        script.ask("report");
        for (int frame = 0; frame < 3 || script.ask("inputWaits") == true; ++frame) {
            lastFrame = script.ask(
                "frame", {{"width", 1000}, {"height", 700}, {"pixelRatio", 1}, {"seconds", 0.1}});
        }
        return parsed(script.ask("report"));
    }
    void moveTo(const std::string& name) {
        const std::vector<double> box = draw().at(name).at("box");
        script.ask("movePointer",
                   {{"point", {box[0] + box[2] / 2, box[1] + box[3] / 2}}, {"touch", false}});
    }

    WorkbenchPage page{openEgl};
    Script script{page};
    Json lastFrame;
};

TEST(BenchStart, ComesFirstAndMayFail) {
    WorkbenchPage page(
        [](const char* /*canvas*/) { return GlContext::Opened{nullptr, "no WebGL2"}; });
    Script script(page);
    EXPECT_EQ(script.send("start", {{"canvas", "#screen"}})["failure"],
              (Json{{"kind", "refused"}, {"message", "no WebGL2"}}));
    EXPECT_EQ(script.messageOf("status"), "the workbench has not started");
}

TEST_F(Bench, OpensAShaderWithItsStateAndImages) {
    EXPECT_EQ(script.failureOf("work", {{"exported", false}}), "noShader");
    const std::string text = shaderDoing(
        "color = texture(a, vec2(0)) + texture(b, vec2(0));",
        "uniform sampler2D a; // @texture a.png\nuniform sampler2D b; // @texture b.png");
    Json request = workOf("a.frag", text);
    request["work"]["state"]["size"] = "4 4";
    request["images"]["a.png"]["picture"] = {
        {"width", 1}, {"height", 2}, {"rgba", {{"$bytes", 0}}}};
    script.attachments = {{{1, 2, 3, 4}}};
    EXPECT_EQ(script.failureOf("open", request), "malformed");
    EXPECT_EQ(script.ask("status")["kind"], "none");

    request["images"]["a.png"]["picture"]["height"] = 1;
    script.ask("open", request);
    script.ask("rename", {{"title", "Ours"}});
    EXPECT_EQ(script.ask("missing"), Json{"b.png"});
    Json work = script.ask("work", {{"exported", false}})["work"];
    EXPECT_EQ(work["title"], "Ours");
    EXPECT_EQ(work["files"]["a.frag"], text);
    EXPECT_EQ(work["state"]["size"], "4 4");
    script.ask("close");
    EXPECT_EQ(script.ask("status")["kind"], "none");
}

TEST_F(Bench, OpensLessonsAndGraphs) {
    EXPECT_EQ(script.ask("openLesson", {{"path", "lost.frag"}}), false);
    EXPECT_EQ(script.ask("openLesson", {{"path", "circle.frag"}}), true);
    EXPECT_EQ(script.ask("status")["lesson"], "circle.frag");
    const Json size{{"width", 4}, {"height", 2}};
    EXPECT_EQ(script.ask("drawGraph", size), nullptr);

    EXPECT_EQ(script.failureOf("open", workOf("a.json", R"({"nodes": )")), "refused");
    script.ask(
        "open",
        workOf("a.json", R"({"version": 1, "output": 1, "nodes": [{"id": 1, "type": "circle"}]})"));
    EXPECT_EQ(script.ask("work", {{"exported", false}})["work"]["main"], "graph.json");
    EXPECT_PRED_FORMAT2(
        testing::IsSubstring, "void main",
        script.ask("work", {{"exported", true}})["work"]["files"]["graph.frag"].get<std::string>());
    // It gives up after a while, as it may on a busy machine.
    Json picture;
    for (int tries = 0; tries < 100 && picture.is_null(); ++tries)
        picture = script.ask("drawGraph", size);
    EXPECT_EQ(script.bytesOf(picture.at("rgba")).size(), 4 * 4 * 2);
    EXPECT_EQ(script.failureOf("drawGraph", {{"width", 0}, {"height", 60'000}}), "malformed");

    script.ask("openNewGraph");
    EXPECT_EQ(script.ask("status")["kind"], "graph");
    const std::string text =
        script.ask("work", {{"exported", false}})["work"]["files"]["graph.json"];
    EXPECT_EQ(parsed(text)["nodes"], Json::array());
}

TEST_F(Bench, TakesKeysAndTextAndKnowsWhatIsUnsaved) {
    script.ask("setFocus", {{"focused", true}});
    script.ask("openNewGraph");
    const auto press = [&](const char* name) {
        for (const bool down : {true, false})
            script.ask("setKey", {{"name", name}, {"down", down}});
        EXPECT_EQ(script.ask("inputWaits"), true);
        draw();
    };
    draw();
    press("A");
    ASSERT_EQ(script.ask("status")["typing"], true);
    script.ask("type", {{"text", "circle"}});
    press("Enter");
    const auto graph = [&] {
        return parsed(script.ask("work", {{"exported", false}})["work"]["files"]["graph.json"]);
    };
    EXPECT_EQ(graph()["nodes"][0]["type"], "circle");
    EXPECT_EQ(script.ask("status")["unsaved"], true);
    script.ask("markSaved");
    EXPECT_EQ(script.ask("status")["unsaved"], false);

    script.ask("setModifiers", {{"control", true}, {"shift", false}});
    press("Z");
    EXPECT_EQ(graph()["nodes"], Json::array());
}

TEST_F(Bench, TakesThePointerAndTheWheel) {
    moveTo("lesson circle.frag");
    draw();
    EXPECT_EQ(lastFrame["cursor"], "default");
    EXPECT_EQ(script.ask("wheelScrolls", {{"direction", -1}}), false);
    EXPECT_EQ(script.ask("wheelScrolls", {{"direction", 1}}), true);
    script.ask("turnWheel", {{"notches", {0, -1}}});
    draw();
    EXPECT_EQ(script.ask("wheelScrolls", {{"direction", -1}}), true);
    script.ask("turnWheel", {{"notches", {0, 1}}});
    script.ask("losePointer");
    draw();
    EXPECT_EQ(script.ask("wheelScrolls", {{"direction", 1}}), false);

    moveTo("lesson circle.frag");
    for (const bool down : {true, false})
        script.ask("setButton", {{"button", "left"}, {"down", down}});
    draw();
    EXPECT_EQ(script.ask("status")["lesson"], "circle.frag");
    EXPECT_EQ(script.ask("status")["opened"], 1);
}

TEST_F(Bench, ShowsAProblemAndHandsOverWhatIsCopied) {
    script.ask("showProblem", {{"problem", "It broke."}});
    EXPECT_EQ(draw()["problem"]["text"], "It broke.");
    ImGui::SetClipboardText("1.5");
    const Json frame{{"width", 100}, {"height", 100}, {"pixelRatio", 1}, {"seconds", 0}};
    EXPECT_EQ(script.ask("frame", frame)["copied"], "1.5");
    EXPECT_FALSE(script.ask("frame", frame).contains("copied"));
}

TEST_F(Bench, RefusesEveryDamagedRequest) {
    const Json samples = samplesOf(WorkbenchPage::routes(), R"({
        "start": {"canvas": "#screen"},
        "open": {"work": {"title": "a", "main": "a", "files": {}, "state": {}}, "images": {},
                 "meshes": {}},
        "openLesson": {"path": "a"},
        "rename": {"title": "a"},
        "drawGraph": {"width": 1, "height": 1},
        "work": {"exported": true},
        "frame": {"width": 1, "height": 1, "pixelRatio": 1, "seconds": 0},
        "showProblem": {"problem": "a"},
        "movePointer": {"point": [1, 1], "touch": true},
        "setButton": {"button": "middle", "down": true},
        "turnWheel": {"notches": [1, 1]},
        "wheelScrolls": {"direction": 1},
        "setFocus": {"focused": true},
        "type": {"text": "a"},
        "setModifiers": {"control": true, "shift": true},
        "setKey": {"name": "A", "down": true},
        "fitOfStages": {"fragment": "", "vertex": ""},
        "sortFiles": {"files": []},
        "openNewGraph": null, "close": null, "missing": null, "status": null, "markSaved": null,
        "report": null, "losePointer": null, "inputWaits": null})");
    for (const auto& [name, sample] : samples.items()) {
        EXPECT_EQ(script.failureOf(name, sample) == "malformed", name == "start") << name;
        expectDamageIsMalformed(script, name, sample, Json::array());
    }
    for (const char* member : {"width", "height", "pixelRatio"}) {
        Json frame = samples["frame"];
        frame[member] = 0;
        EXPECT_EQ(script.failureOf("frame", frame), "malformed");
    }
}

}  // namespace
}  // namespace fragscope::api
