// The sample is the seven squares of tests/capture/scenes/bare.ts, as version 1 stored them.

#include "capture/capture.h"
#include "capture/read_capture.h"
#include "files/shader_file.h"
#include "fixture.h"

namespace fragscope {
namespace {

class Captures : public CommandLine {
protected:
    void SetUp() override {
        CommandLine::SetUp();
        saved_ = nlohmann::json::parse(
            readWholeFile(repositoryPath("tests/samples/capture_v1.fragscope.json")));
        save();
    }

    void save() { write("a.fragscope.json", saved_.dump()); }

    void edit(const std::string& from, const std::string& to) {
        std::string text = saved_["files"]["program1.frag"];
        saved_["files"]["program1.frag"] = text.replace(text.find(from), from.size(), to);
        save();
    }

    nlohmann::json checkOf(int draw, const std::string& pixel = "120,80") {
        return probe("a.fragscope.json --at " + pixel + " --draw " +
                     std::to_string(draw))["capture"];
    }

    nlohmann::json saved_;
};

TEST_F(Captures, OpenOnTheirOwnDrawAndBlendAsThePageDid) {
    const nlohmann::json report = probe("a.fragscope.json --at 120,80");
    EXPECT_EQ(report["color"], (nlohmann::json{0, 0, 1, 0.5}));
    EXPECT_EQ(report["capture"]["draw"], 5);
    EXPECT_EQ(report["capture"]["expected"], (nlohmann::json{0.25, 0, 0.75, 1}));
    EXPECT_NEAR(report["capture"]["page"][2].get<double>(), 0.75, 1.0 / 255);
}

TEST_F(Captures, GiveEachDrawItsVerdict) {
    const std::array verdicts{"untouched", "agrees", "hidden",   "untouched",
                              "agrees",    "hidden", "untouched"};
    for (int draw = 1; draw <= 7; ++draw)
        EXPECT_EQ(checkOf(draw)["verdict"], verdicts.at(draw - 1)) << draw;
    EXPECT_EQ(checkOf(7, "216,144")["verdict"], "agrees");
}

TEST_F(Captures, SayWhereAnEditDiffersFromThePage) {
    edit("color = paint;",
         "color = paint + vec4(0, gl_FragCoord.x < 120.0 ? 1.5 : 3.0, 0, 0) / 255.0;");
    EXPECT_EQ(checkOf(2, "119,80")["verdict"], "agrees");
    EXPECT_EQ(checkOf(2)["verdict"], "differs");
    EXPECT_EQ(run("inspect a.fragscope.json --draw 2 --tool page"), 0);
    EXPECT_NE(out_.find("Of the 9600 pixels that the draw wrote, 50%"), std::string::npos) << out_;

    edit("paint.a < 0.0", "paint.a > 0.0");
    EXPECT_EQ(checkOf(2)["message"],
              "On the page the draw reached this pixel, but here it is discarded.");
    EXPECT_EQ(checkOf(4)["message"], "On the page, the draw left this pixel alone.");
}

TEST_F(Captures, ListTheirDrawsAndThoseAtAPixel) {
    ASSERT_EQ(run("draws a.fragscope.json"), 0);
    EXPECT_EQ(std::ranges::count(out_, '\n'), 7);
    EXPECT_NE(out_.find("5: 2 × 2 triangles with program1.frag into the canvas, 240x160\n"),
              std::string::npos);
    ASSERT_EQ(run("inspect a.fragscope.json --tool draws --at 120,80 --json"), 0);
    std::vector<int> draws;
    const auto panel = nlohmann::json::parse(out_);
    for (const auto& item : panel["items"]) draws.push_back(item.value("draw", 0));
    EXPECT_EQ(draws, (std::vector{0, 2, 3, 4, 5, 6}));
}

TEST_F(Captures, RenderOneDrawAloneAtItsTargetsSize) {
    const std::vector<Floats> pixels = render("a.fragscope.json --draw 3 --cpu");
    ASSERT_EQ(pixels.size(), 240U * 160);
    EXPECT_EQ(std::ranges::count(pixels, Floats{0, 1, 0, 1}), 120 * 80);
}

TEST_F(Captures, RefuseWhatTheyCannotDo) {
    for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
             {"probe a.fragscope.json --at 1,1 --draw 8", "the capture has draws 1 to 7"},
             {"export a.fragscope.json --to wgsl", "cannot be exported"},
             {"draws a.frag", "capture"},
             {"probe a.frag --at 1,1 --draw 1", "capture"}}) {
        EXPECT_NE(run(line), 0) << line;
        EXPECT_TRUE(said(message)) << line << ": " << err_;
    }
}

TEST_F(Captures, ThatWereCutOrChangedOrAreNewerSaySo) {
    const std::string whole = saved_["images"]["frame.capture"];
    const auto expectRefusal = [&](const std::string& base64, const std::string& message) {
        saved_["images"]["frame.capture"] = base64;
        save();
        EXPECT_EQ(run("probe a.fragscope.json --at 1,1"), 1);
        EXPECT_TRUE(said("`frame.capture` " + message)) << err_;
    };
    expectRefusal(whole.substr(0, 400), "is damaged, or was cut short");
    expectRefusal(std::string(whole).replace(600, 4, "AAAA"), "is damaged, or was cut short");
    expectRefusal("RlNDUAIA" + whole.substr(8), "was made by a newer version of Fragscope");
    expectRefusal("AAAA", "is not a frame that Fragscope captured");
    // Its length is 4 GiB, less one byte.
    expectRefusal("RlNDUAEAAAAAAAAA/////w==", "holds more than the limit");
}

TEST_F(Captures, WithAnyOneNumberChangedAreRefusedOrRead) {
    const LoadedShader loaded = loadShader("a.fragscope.json");
    const std::string body(loaded.meshes->at("frame.capture").capture->bytes());
    const std::size_t headerLength = body.find("}]}", body.rfind("\"kind\"")) + 3;
    const nlohmann::json header = nlohmann::json::parse(body.substr(0, headerLength));
    const auto refusalWith = [&](const std::string& path, const nlohmann::json& value) {
        nlohmann::json changed = header;
        changed[nlohmann::json::json_pointer(path)] = value;
        std::string text = changed.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const MeshFile file = readCaptureBody(text + body.substr(headerLength), text.size());
        EXPECT_NE(file.refusal.empty(), !file.capture) << path;
        return file.refusal;
    };
    EXPECT_EQ(refusalWith("/steps/3/stencil", false), "");
    EXPECT_EQ(refusalWith("/steps/3/fates", 999), "is damaged: its `fates` makes no sense");
    EXPECT_EQ(refusalWith("/steps/3/mesh/vertices", 2), "is damaged: its `values` makes no sense");
    const nlohmann::json leaves = header.flatten();
    for (const auto& [path, value] : leaves.items()) {
        if (!value.is_number() || (path.starts_with("/steps") && !path.starts_with("/steps/3/")))
            continue;
        for (const double wrong : {-1.0, 3e9}) refusalWith(path, wrong);
    }
}

}  // namespace
}  // namespace fragscope
