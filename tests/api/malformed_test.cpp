// Every request of a figure, damaged, with extreme numbers, and at the wrong time.

#include <algorithm>
#include <functional>

#include "script.h"

namespace fragscope::api {
namespace {

Json figureSamples() {
    return samplesOf(Engine::figureRoutes(), R"({
        "load": {"main": "a.frag", "files": {"a.frag": "broken"}},
        "setImage": {"name": "a.png", "file": {"picture": {"width": 1, "height": 1, "rgba": {"$bytes": 0}}}},
        "setAttribute": {"name": "line", "text": "12"},
        "resize": {"width": 4, "height": 4, "pixelRatio": 1},
        "update": {"seconds": 0, "budgetSeconds": 1},
        "updateValues": {"budgetSeconds": 1},
        "restore": {"settings": {"line": "12"}},
        "pointAt": {"position": [0.5, 0.5]},
        "pin": {"pixel": {"x": 1, "y": 1}},
        "chooseLine": {"line": "12"},
        "showGrey": {"grey": true},
        "computeInHalves": {"on": true},
        "lockRange": {"locked": true},
        "setWatch": {"watch": {"file": "", "line": 12, "expression": "1.0 < 2.0"}},
        "refusalOfWatch": {"watch": {"file": "", "line": 12, "expression": "1.0"}, "index": 0},
        "watches": null, "suggestWatch": null, "watchThumbnail": {"index": 0},
        "toggleWatch": {"index": 0}, "findWatch": {"index": 0}, "removeWatch": {"index": 1},
        "setRange": {"range": [-1, 1]},
        "showChannel": {"channel": 1},
        "revealListing": {"revealed": true},
        "dragSetsMouse": {"on": true},
        "setUniform": {"name": "gain", "values": [1]},
        "setTexture": {"sampler": "image", "image": "noise", "filter": "linear", "wrap": "clamp"},
        "setPlaying": {"playing": true},
        "holdInput": {"name": "gain", "held": true}, "standIns": null, "corners": null,
        "showPass": {"name": "Buffer A"}, "keepImageOnShow": {"on": true},
        "goToFrame": {"frame": 3}, "stopSeeking": null, "restart": null, "runAgain": null,
        "bringBackInput": null, "fixSize": {"size": [8, 4]},
        "setTime": {"seconds": 1},
        "zoom": {"factor": 2, "about": [1, 1]},
        "pointer": {"phase": "down", "id": 1, "point": [1, 1], "touch": false, "mayScroll": false,
                    "unfocused": false},
        "keyDown": {"key": "Right", "onPicture": false, "repeat": false},
        "keyUp": {"key": "Right"},
        "nudgeHandle": {"uniform": "spot", "offset": [1, 1]},
        "view": {"known": {"listing": 7, "uniforms": 7, "values": 7, "picture": 7}},
        "probe": {"x": 0, "y": 0},
        "read": {"name": "x", "line": 12},
        "operations": {"within": "scaled"},
        "highlight": {"text": "a", "firstLine": 1},
        "importShader": {"name": "", "text": "{}"},
        "openTool": {"name": "why", "ofChosen": false},
        "takeOption": {"list": "picker", "picker": 0, "index": 0},
        "listCall": {"path": [0]},
        "runInScope": {"path": [], "openLoops": [0]},
        "marksInCall": {"path": [0]},
        "expressionAt": {"path": [], "line": 12, "textBefore": ""},
        "describeLine": {"path": [], "line": 12, "unfolded": ["x"]},
        "chooseSite": {"path": [], "site": 0, "scalar": 0},
        "chooseLineIn": {"path": [], "line": 12},
        "pinIteration": {"path": [], "site": 0, "iteration": 0},
        "sortFiles": {"files": [{"name": "a", "size": 4, "start": {"$bytes": 0}, "spokenFor": false}]},
        "fitOfStages": {"fragment": "", "vertex": ""},
        "docComments": {"text": "// A.\nvoid f() {}"},
        "splitAtPaths": {"text": "#include \"a\""},
        "definitions": {"file": "a.frag", "line": 12, "names": ["x"]},
        "valuedLines": {"file": "a.frag"},
        "valuesBetween": {"file": "a.frag", "firstLine": 1, "lastLine": 20},
        "toggleLine": {"file": "a.frag", "line": 12},
        "valueAtByte": {"file": "a.frag", "line": 12, "byte": 10},
        "nameLinks": {"file": "a.frag", "line": 12},
        "fileText": {"file": "a.frag"},
        "opening": null, "keepHostShape": null,
        "builtinImage": {"name": "checker"},
        "passFeeds": {"withTexels": true, "files": []},
        "setMesh": {"name": "a.obj", "file": {"refusal": "is empty", "remarks": [], "companions": []}},
        "meshChoice": null,
        "draws": null,
        "drawThumbnail": {"number": 1, "side": 8},
        "capturedRun": null,
        "showDraw": {"number": 1},
        "textWithMesh": {"name": "cube"},
        "stockFile": {"name": "1f7dca9c.jpg"},
        "setDiagram": {"marks": "in gl_FragCoord; axes", "plot": "across x; curve x", "colors": "x"},
        "drawMarks": {"covered": [{"center": [5, 5], "size": [4, 4]}],
                      "pointed": {"path": [], "site": 3}},
        "drawPlot": {"size": [300, 180], "budgetSeconds": 1},
        "sketch": {"path": [], "site": 3},
        "bentSpaces": null, "channels": null, "histogram": null,
        "reset": null, "unpin": null, "resetCamera": null, "fullResolution": null, "save": null,
        "diagnostics": null, "problems": null, "variables": null, "overlay": null,
        "translate": {"main": "a.frag", "files": {"a.frag": "void main() {}"}},
        "ownAttributes": null, "bundleStatus": null, "functions": null, "libraryFiles": null})");
}

TEST(EveryRequest, IsMalformedWithAMemberMissingOrOfAnotherType) {
    const Json optional =
        parsed(R"(["load/files/a.frag", "setImage/file/picture", "setAttribute/text",
        "restore/settings/line", "chooseLine/line", "zoom/about", "view/known", "read/line",
        "operations/within", "openTool/name", "openTool/ofChosen", "takeOption/picker",
        "chooseSite/scalar", "pinIteration/iteration", "definitions/names",
        "drawMarks/pointed", "setRange/range", "showChannel/channel", "nameLinks/file",
        "refusalOfWatch/index", "fixSize/size", "setMesh/file",
        "translate/files/a.frag"])");
    FigurePage page(kLoopShader);
    page.figure.attachments = {{{1, 2, 3, 4}}};
    const Json samples = figureSamples();
    for (const auto& [name, sample] : samples.items()) {
        EXPECT_NE(page.figure.failureOf(name, sample), "malformed") << name;
        expectDamageIsMalformed(page.figure, name, sample, optional);
    }
    const Json engineSamples =
        samplesOf(Engine::routes(), R"({"useGpu": {}, "holdBack": {"held": false},
        "openFigure": {"live": false},
        "closeFigure": {"figure": 9}, "follow": {"follower": 1, "leader": 1},
        "wantsWorkers": null, "orderWorker": {"worker": 0}, "dismissWorker": {"worker": 0},
        "advanceBand": {"budgetSeconds": 0}, "beginBand": {"band": {"$bytes": 0}},
        "finishBand": {"worker": 0, "result": {"$bytes": 0}}})");
    for (const auto& [name, sample] : engineSamples.items()) {
        // Only a core can write a parcel, as in workers_test.cpp.
        const bool takesParcel = name == "beginBand" || name == "finishBand";
        page.page.attachments = {{ByteList(40, 0xFF)}};
        EXPECT_EQ(page.page.failureOf(name, sample), takesParcel ? "malformed" : "none") << name;
        expectDamageIsMalformed(page.page, name, sample, Json::array());
    }
}

TEST(EveryRequest, WorksOrSaysNoShaderBeforeThereIsOne) {
    const Json needsOne = parsed(R"(["chooseLine", "setUniform", "setTexture", "probe", "read",
        "operations", "openTool", "takeOption", "listCall", "runInScope", "marksInCall",
        "expressionAt", "describeLine", "chooseSite", "chooseLineIn", "pinIteration", "valuedLines",
        "valuesBetween", "toggleLine", "valueAtByte", "setDiagram", "showChannel",
        "nameLinks", "fileText", "removeWatch", "toggleWatch", "findWatch", "showPass",
        "corners", "holdInput", "textWithMesh", "showDraw"])");
    const Json findsNone =
        parsed(R"(["overlay", "watchThumbnail", "drawThumbnail", "capturedRun"])");
    const Json samples = figureSamples();
    for (const auto& [name, sample] : samples.items()) {
        for (const bool triedOne : {false, true}) {
            FigurePage page;
            page.figure.attachments = {{{1, 2, 3, 4}}};
            if (triedOne) page.load("broken");
            const bool needs = std::ranges::count(needsOne, Json(name)) > 0;
            const bool isAbsent = std::ranges::count(findsNone, Json(name)) > 0;
            EXPECT_EQ(page.figure.failureOf(name, sample), isAbsent ? "notFound"
                                                           : needs  ? "noShader"
                                                                    : "none")
                << name;
            EXPECT_EQ(page.view()["hasShader"], false);
        }
    }
}

TEST(EveryRequest, CanBeMadeOfAVertexStage) {
    // The samples name this file and its line 12.
    const std::string vertex = "#version 300 es\nout float x;\nvoid main() {" +
                               std::string(9, '\n') +
                               "x = float(gl_VertexID & 1);\n"
                               "gl_Position = vec4(x, gl_VertexID >> 1, 0.0, 1.0); }";
    const Json sources{{"main", "b.frag"},
                       {"vertex", "a.frag"},
                       {"files",
                        {{"a.frag", vertex},
                         {"b.frag",
                          "#version 300 es\nprecision highp float;\nin float x;\nout vec4 color;\n"
                          "void main() { color = vec4(sqrt(-x)); }"}}}};
    FigurePage page;
    page.figure.ask("setAttribute", {{"name", "size"}, {"text", "4 4"}});
    page.figure.ask("setAttribute", {{"name", "pass"}, {"text", "Vertex 2"}});
    page.figure.attachments = {{{1, 2, 3, 4}}};
    const Json samples = figureSamples();
    for (const auto& [name, sample] : samples.items()) {
        page.figure.ask("load", sources);
        page.figure.ask("reset");
        page.settle();
        ASSERT_EQ(page.read("x"), Json{1}) << name;
        EXPECT_NE(page.figure.failureOf(name, sample), "malformed") << name;
        page.settle();
    }
}

TEST(EveryRequest, LeavesAFigureThatWorksWhateverItsNumbers) {
    const Json samples = figureSamples();
    for (const auto& [name, sample] : samples.items()) {
        const Json members = sample.flatten();
        if (std::none_of(members.begin(), members.end(), std::mem_fn(&Json::is_number))) continue;
        FigurePage page;
        page.figure.ask("setAttribute", {{"name", "size"}, {"text", "8 8"}});
        page.load(kLoopShader);
        page.figure.ask("setDiagram", samples["setDiagram"]);
        page.figure.attachments = {{{1, 2, 3, 4}}};
        for (const auto& [place, value] : members.items()) {
            if (!value.is_number()) continue;
            for (const double number :
                 {0.0, -1.0, -2147483648.0, 2147483647.0, 4294967295.0, 1e308}) {
                page.read("x");
                Json request = sample;
                request[Json::json_pointer(place)] = number;
                page.figure.send(name, request);
                Json probe = page.changes()["probe"];
                EXPECT_TRUE(probe["x"] >= 0 && probe["x"] < 8 && probe["y"] >= 0 && probe["y"] < 8)
                    << name << " " << request << ": " << probe;
            }
        }
    }
}

}  // namespace
}  // namespace fragscope::api
