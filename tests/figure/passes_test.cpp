#include "figure/passes_rig.h"

namespace fragscope {
namespace {

constexpr const char* kCounting = "c = SELF + vec4(gain, iMouse.z > 0.0 ? iMouse.x : 0.0, 0, 0);";
/// A NaN at pixel 2, 3 in frame 4, which moves right by one in each frame after.
constexpr const char* kSpreading = R"(c = texelFetch(iChannel0, max(ivec2(p) - ivec2(1, 0), 0), 0);
for (int i = 0; i < 3; i++) {
    float gap = distance(p, vec2(2.5, 3.5)) + abs(float(iFrame - 4)) + abs(float(i - 1));
    c.x += gap / gap;
})";

TEST(FigurePasses, ASlowFrameSkipsNoFrameAndAFastScreenAddsNone) {
    PassesRig rig(kCounting);
    for (int i = 0; i < 3; ++i) rig.step(0.4);
    EXPECT_EQ(rig.frame(), 3);
    EXPECT_EQ(rig.figure.probed()->trace.color[0], 4);
    for (int i = 0; i < 144; ++i) rig.step(1.0 / 144);
    EXPECT_NEAR(rig.frame(), 63, 1);
}

TEST(FigurePasses, FewerPixelsRestartWhatPlaysAndKeepAFrameThatWasAskedFor) {
    PassesRig rig(kCounting);
    rig.play(3);
    rig.figure.apply(SetPlaying{true});
    rig.figure.apply(RestartAtNewSize{});
    EXPECT_EQ(rig.figure.state().host.timing().number, 0);

    rig.figure.apply(GoToFrame{7});
    rig.figure.apply(RestartAtNewSize{});
    EXPECT_EQ(rig.figure.state().host.timing().number, 7);
    EXPECT_EQ(rig.colorAt(7)[0], 8);
}

TEST(FigurePasses, AFrameComesBackWithItsMouseKeysAndSliders) {
    PassesRig rig(kCounting + std::string("c.z += texelFetch(iChannel1, ivec2(32, 0), 0).x;"));
    rig.play(2);
    rig.figure.apply(FeedMouse{Pixel{5, 1}, true});
    EXPECT_TRUE(rig.gestures.keyDown("Space", true));
    rig.play(3);
    rig.figure.apply(FeedMouse{});
    rig.gestures.keyUp("Space");
    rig.figure.apply(SetUniform{"gain", {2}});
    rig.play(4);
    const std::array<float, 4> last{6 + 4 * 2, 3 * 5, 3, 1};
    EXPECT_EQ(rig.figure.probed()->trace.color, last);

    EXPECT_EQ(rig.colorAt(4), (std::array<float, 4>{5, 10, 2, 1}));
    EXPECT_EQ(rig.figure.valuesOf(*rig.figure.uniformNamed("gain"))[0], 1);
    rig.play(5);
    EXPECT_EQ(rig.figure.probed()->trace.color, last);

    // And in another figure, on a stage of another size, from the saved state.
    Settings saved = savedState(rig.figure);
    saved.erase("size");
    PassesRig other("c = vec4(0);");
    other.tabs = rig.tabs;
    other.figure.load({{"Image", rig.tabs}});
    other.figure.resize({{40, 40}, 1});
    EXPECT_TRUE(other.figure.apply(Restore{saved}).empty());
    EXPECT_EQ(other.colorAt(9), last);
    EXPECT_EQ(other.figure.frame(), glm::ivec2(16, 8));
    EXPECT_EQ(other.colorAt(4)[0], 5);
}

TEST(FigurePasses, ASliderStartsWhereTheInputLeftIt) {
    PassesRig rig(kCounting, {{"frame", "5"}, {"paused", ""}, {"input", "3 set gain 0.5"}});
    EXPECT_EQ(rig.colorAt(5)[0], 3 + 3 * 0.5);
    EXPECT_EQ(rig.figure.valuesOf(*rig.figure.uniformNamed("gain"))[0], 0.5);
    EXPECT_EQ(rig.colorAt(2)[0], 3);
    EXPECT_EQ(rig.figure.valuesOf(*rig.figure.uniformNamed("gain"))[0], 1);
}

TEST(FigurePasses, ASliderThatOnlyImageReadsIsNotRecorded) {
    PassesRig rig(kCounting);
    rig.play(5);
    rig.figure.apply(SetUniform{"tint", {3}});
    EXPECT_EQ(rig.colorAt(1)[2], 3);
    EXPECT_EQ(framesView(rig.figure).furthest, 5);
}

TEST(FigurePasses, AnEditKeepsTheBuffersAndSaysSo) {
    PassesRig rig(kCounting, {{"frame", "10"}, {"paused", ""}});
    rig.edit("Image", "c = 2.0 * SELF;");
    rig.edit("Buffer A", kCounting + std::string(" // Only a comment."));
    EXPECT_EQ(rig.colorAt(3)[0], 8);
    EXPECT_EQ(rig.noticesText(), "");

    rig.colorAt(10);
    rig.edit("Buffer A", "c = SELF + 100.0;");
    EXPECT_EQ(rig.colorAt(11)[0], 2 * (10 + 200));
    EXPECT_TRUE(rig.noticesText().starts_with("The frames before 10 came from other text"));
    EXPECT_EQ(rig.colorAt(2)[0], 2 * (10 + 100));
    EXPECT_EQ(rig.frame(), 10);
    EXPECT_EQ(savedState(rig.figure).at("input"), "size 16 8; edited 10");

    rig.figure.apply(RunAgain{});
    EXPECT_EQ(rig.colorAt(10)[0], 2 * 1100);
    EXPECT_EQ(rig.noticesText(), "");
    rig.figure.apply(Restart{});
    rig.settle();
    EXPECT_EQ(rig.figure.probed()->trace.color[0], 200);
}

TEST(FigurePasses, ATabThatIsAddedOrRemovedLeavesTheOthersBuffers) {
    PassesRig rig(kCounting, {{"frame", "10"}, {"paused", ""}});
    rig.edit("Buffer B", "c = oops;");
    EXPECT_FALSE(rig.figure.apply(ShowPass{"Buffer B"}));
    EXPECT_EQ(rig.figure.checked().files[0].name(), "Buffer B");
    rig.edit("Buffer B", "c = -SELF;");
    EXPECT_EQ(rig.colorAt(10)[0], -11);
    rig.tabs.erase("Buffer B");
    rig.edit("Image", "c = SELF;");
    EXPECT_EQ(rig.figure.state().pass, "");
    EXPECT_EQ(rig.colorAt(10)[0], 11);
}

TEST(FigurePasses, AResizeLeavesTheBuffersUntilRestart) {
    PassesRig rig(kCounting);
    rig.play(3);
    rig.figure.resize({{30, 30}, 2});
    EXPECT_EQ(rig.colorAt(3)[0], 4);
    EXPECT_EQ(rig.figure.frame(), glm::ivec2(16, 8));
    EXPECT_EQ(rig.noticesText(), "");

    rig.figure.apply(FixSize{glm::ivec2(4, 4)});
    EXPECT_EQ(rig.colorAt(3)[0], 4);
    EXPECT_TRUE(rig.noticesText().starts_with("The size changed"));
    rig.figure.apply(FixSize{});
    EXPECT_EQ(rig.figure.frame(), glm::ivec2(60, 60));
    rig.colorAt(3);
    rig.figure.resize({{20, 20}, 1});
    rig.figure.apply(Restart{});
    EXPECT_EQ(rig.figure.frame(), glm::ivec2(20, 20));
}

TEST(FigurePasses, ADrawingKeepsItsPlaceAtAnotherSize) {
    PassesRig rig(kCounting, {{"input", "2 down 7 3; 3 up"}});
    EXPECT_EQ(rig.colorAt(5)[1], 7);
    rig.figure.apply(FixSize{glm::ivec2(48, 8)});
    EXPECT_EQ(rig.colorAt(5)[1], 21);
    rig.figure.apply(FixSize{glm::ivec2(5, 5)});
    rig.settle();
    rig.figure.apply(FixSize{});
    EXPECT_EQ(rig.colorAt(5)[1], 7);
}

TEST(FigurePasses, LookingAtAnEarlierFrameLosesNoInput) {
    PassesRig rig(kCounting + std::string("c.z += texelFetch(iChannel1, ivec2(32, 0), 0).x;"),
                  {{"input", "6 down 7 3; 7 up; 8 set gain 3"}});
    rig.colorAt(2);
    const Pixel before = rig.figure.pixel();
    rig.gestures.keyDown("Right", true);
    rig.gestures.keyUp("Right");
    EXPECT_EQ(rig.figure.pixel().x, before.x + 1);
    EXPECT_EQ(rig.colorAt(9), (std::array<float, 4>{8 + 2 * 3, 7, 0, 1}));

    // At the record's end a plain key is the shader's, and one that moves the probe is not.
    rig.gestures.keyDown("Shift+Space", true);
    EXPECT_EQ(rig.colorAt(9)[2], 0);
    rig.gestures.keyDown("Space", true);
    rig.gestures.keyUp("Space");
    EXPECT_EQ(rig.colorAt(9)[2], 1);

    // A slider takes the place of its own later moves, and of nothing else.
    rig.colorAt(2);
    rig.figure.apply(SetUniform{"gain", {2}});
    EXPECT_EQ(rig.colorAt(9), (std::array<float, 4>{2 + 8 * 2, 7, 1, 1}));
    EXPECT_EQ(rig.noticesText(), "");
}

TEST(FigurePasses, AnyElementOfASamplerArrayMayReadTheKeyboard) {
    PassesRig rig("", {{"textures", "layers[1]=keyboard"}});
    rig.figure.load(
        {{"Image",
          {{"Image", "uniform sampler2D layers[2];\n" +
                         PassesRig::tabOf("c = texelFetch(layers[1], ivec2(32, 0), 0);")}}}});
    rig.figure.apply(Reset{});
    rig.settle();
    EXPECT_EQ(rig.figure.probed()->trace.color[0], 0);
    rig.gestures.keyDown("Space", true);
    rig.play(1);
    EXPECT_EQ(rig.figure.probed()->trace.color[0], 1);
}

TEST(FigurePasses, WhatNewInputReplacedCanBeBroughtBack) {
    PassesRig rig(kCounting, {{"input", "6 down 7 3; 7 up"}});
    for (const int frame : {4, 1}) {
        rig.colorAt(frame);
        rig.figure.apply(FeedMouse{Pixel{frame, 0}, true});
        rig.figure.apply(FeedMouse{});
        EXPECT_EQ(rig.colorAt(9)[1], frame);
    }
    EXPECT_EQ(rig.noticesText(), "Your input in frame 1 replaced what was recorded after it.");
    for (const int x : {4, 7}) {
        rig.figure.apply(BringBackInput{});
        EXPECT_EQ(rig.colorAt(9)[1], x);
    }
    EXPECT_EQ(rig.noticesText(), "");
}

TEST(FigurePasses, UndoingAnEditInItsFrameBringsHistoryBack) {
    PassesRig rig(kCounting, {{"frame", "10"}, {"paused", ""}});
    rig.edit("Buffer A", "c = SELF + 100.0;");
    rig.edit("Buffer A", "c = SELF + 200.0;");
    rig.edit("Buffer A", kCounting);
    EXPECT_EQ(rig.noticesText(), "");
    EXPECT_EQ(rig.colorAt(10)[0], 11);
    EXPECT_EQ(rig.colorAt(3)[0], 4);

    rig.edit("Buffer A", "c = SELF + 100.0;");
    rig.colorAt(4);
    rig.edit("Buffer A", kCounting);
    EXPECT_EQ(rig.colorAt(4)[0], 3 + 100 + 1);
    EXPECT_EQ(framesView(rig.figure).first, 4);
}

TEST(FigurePasses, WhyCarriesOnInTheChannelsThatWereUsed) {
    PassesRig rig("c.r = iTime;\nc.g = gain;\nc.b = iMouse.x;\nc.a = iDate.x;",
                  {{"frame", "3"}, {"paused", ""}, {"tool", "why"}});
    rig.edit("Image", "c = vec4(SELF.r + SELF.a);");
    rig.press("← Buffer A");
    const ToolView view = toolView(rig.figure).value();
    EXPECT_NE(view.text.find("`iTime`"), std::string::npos);
    EXPECT_NE(view.text.find("`iDate`"), std::string::npos);
    EXPECT_EQ(view.text.find("`gain`"), std::string::npos);
    EXPECT_EQ(view.text.find("`iMouse`"), std::string::npos);
    EXPECT_EQ(view.pickers.at(0).options.back().label, "ra");
}

TEST(FigurePasses, GoingFarShowsProgressAndCanBeStopped) {
    PassesRig rig(kCounting);
    rig.figure.apply(GoToFrame{500'000});
    for (int i = 0; i < 20; ++i) rig.figure.update(0, Deadline());
    const Seek seek = framesView(rig.figure).seek.value();
    EXPECT_GT(seek.running, 0);
    EXPECT_NEAR(seek.progress, seek.running / 500'000.0, 1e-5);
    EXPECT_TRUE(rig.figure.stale());
    rig.figure.apply(StopSeeking{});
    rig.settle();
    EXPECT_EQ(rig.frame(), seek.running);
    EXPECT_EQ(rig.figure.probed()->trace.color[0], seek.running + 1);
}

TEST(FigurePasses, TheDateOfAFrameIsTheSameEachTime) {
    PassesRig rig("c = vec4(iDate.w);", {{"date", "2026 1 2 1000"}, {"time", "2"}, {"paused", ""}});
    EXPECT_EQ(rig.colorAt(120)[0], 1002);
    EXPECT_EQ(rig.colorAt(30)[0], 1000.5);
    EXPECT_EQ(savedState(rig.figure).at("date"), "2026 1 2 1000");
    EXPECT_EQ(rig.noticesText(), "");
}

TEST(FigurePasses, OriginGoesToTheOperationInOneStepAndBackReturns) {
    PassesRig rig(kSpreading, {{"frame", "14"}, {"paused", ""}});
    rig.figure.apply(PinPixel{{12, 3}});
    rig.settle();
    EXPECT_TRUE(meetsNonFinite(rig.figure.probed()->trace));
    rig.figure.apply(OpenTool{{toolNamed("origin")}});
    rig.settle();
    EXPECT_EQ(rig.figure.situation().place, (Place{"Buffer A", 4, 0, {2, 3}}));
    EXPECT_EQ(chosenTitle(rig.figure).value().line.number, 5);
    EXPECT_EQ(floatOf(readValue(rig.figure, "gap").value().words[0]), 0);
    EXPECT_EQ(
        toolView(rig.figure)->text,
        "It was born in Buffer A, frame 4, pixel 2, 3, at line 5: division of 0 by zero. From "
        "here it spread to Image, frame 14, pixel 12, 3.");
    rig.press("Back");
    EXPECT_EQ(rig.figure.situation().place, (Place{"Image", 14, 0, {12, 3}}));
    rig.press("Go there");
    EXPECT_EQ(rig.frame(), 4);
}

TEST(FigurePasses, OriginStopsWhereOtherTextDrew) {
    PassesRig rig(kSpreading, {{"frame", "8"}, {"paused", ""}});
    rig.edit("Buffer A", kSpreading + std::string("c.y = 1.0;"));
    rig.figure.apply(GoToFrame{10});
    rig.figure.apply(PinPixel{{8, 3}});
    rig.settle();
    rig.figure.apply(OpenTool{{toolNamed("origin")}});
    rig.settle();
    EXPECT_EQ(rig.figure.situation().place, (Place{"Buffer A", 8, 0, {6, 3}}));
    EXPECT_NE(toolView(rig.figure)->text.find("that other text drew"), std::string::npos);
}

TEST(FigurePasses, ATexelLeadsToTheRunThatWroteIt) {
    PassesRig rig(kSpreading, {{"frame", "2"}, {"paused", ""}, {"tool", "texels c"}});
    rig.figure.apply(PinPixel{{7, 5}});
    rig.figure.apply(OpenTool{{toolNamed("texels"), rig.figure.outline()->siteOfLine({0, 2})}});
    rig.settle();
    rig.press("← Buffer A, frame 2, pixel 7, 5");
    rig.press("← Buffer A, frame 1, pixel 6, 5");
    rig.press("← Buffer A, frame 0, pixel 5, 5");
    EXPECT_EQ(rig.figure.probed()->trace.color[0], 3);
    EXPECT_TRUE(toolView(rig.figure)->text.ends_with("the zeros that a buffer starts with."));
    for (int i = 0; i < 3; ++i) rig.press("Back");
    EXPECT_EQ(rig.figure.situation().place, (Place{"Image", 2, 0, {7, 5}}));
    EXPECT_EQ(rig.figure.state().tool.tool, toolNamed("texels"));
}

TEST(FigurePasses, TheHighestAndLowestFramesAreOfCurvesThatMove) {
    PassesRig rig("c = vec4(0.0, iFrame == 5 ? 1.0 : iFrame == 7 ? 0.0 : 0.5, 0.0, 1.0);",
                  {{"frame", "9"}, {"paused", ""}, {"pass", "Buffer A"}, {"tool", "frames"}});
    const ToolView view = toolView(rig.figure).value();
    ASSERT_EQ(view.items.size(), 2U);
    EXPECT_EQ(view.items[0].label, "Highest g, 1, in frame 5");
    EXPECT_EQ(view.items[0].place.value().frame, 5);
    EXPECT_EQ(view.items[1].label, "Lowest g, 0, in frame 7");
}

TEST(FigurePasses, AValueIsPlottedOverFramesAndFollowsTheInput) {
    PassesRig rig("float sum = SELF.x + gain;\nc = vec4(sum);",
                  {{"frame", "200"}, {"paused", ""}, {"pass", "Buffer A"}, {"tool", "frames sum"}});
    const auto plotted = [&](int frame) {
        const ToolView view = toolView(rig.figure).value();
        return view.plot->points.at(frame - view.plotFrames.value()[0])[0];
    };
    EXPECT_EQ(plotted(81), 82);
    EXPECT_EQ(plotted(200), 201);
    rig.figure.apply(SetUniform{"gain", {5}});
    rig.play(2);
    EXPECT_EQ(plotted(199), 200);
    EXPECT_EQ(plotted(202), 215);
}

TEST(FigurePasses, AWatchStaysWithItsPass) {
    PassesRig rig(kCounting, {{"paused", ""}, {"pass", "Buffer A"}, {"watch", "2:c.x"}});
    rig.figure.apply(ShowPass{"Image"});
    EXPECT_EQ(savedState(rig.figure).at("watch"), "Buffer A:2:c.x");
    EXPECT_FALSE(savedState(rig.figure).contains("pass"));
    rig.figure.apply(ShowPass{"Buffer A"});
    EXPECT_EQ(savedState(rig.figure).at("watch"), "2:c.x");
    EXPECT_EQ(savedState(rig.figure).at("pass"), "Buffer A");
}

TEST(FigurePasses, PostponesAllButPlainTextsWhileHeldBack) {
    Figure figure;
    figure.holdBack(true);
    const auto load = [&](const std::string& text) {
        return figure.load({{.main = "a", .files = {{"a", text}}}});
    };
    EXPECT_FALSE(load("void main() { gl_FragColor = vec4(1.0); }"));
    const GoodShader* plain = figure.good();
    ASSERT_TRUE(plain);

    const std::string desktop = "#version 330\nout vec4 c;\nvoid main() { c = vec4(1); }";
    EXPECT_TRUE(load(desktop));
    EXPECT_TRUE(load("void main() { gl_FragColor = colour; }"));
    EXPECT_EQ(load("#include \"b\"\n").value_or(Postponed()).missingFiles,
              std::vector<std::string>{"b"});
    EXPECT_EQ(figure.good(), plain);
    EXPECT_FALSE(figure.broken());

    figure.holdBack(false);
    EXPECT_FALSE(load(desktop));
    EXPECT_EQ(figure.shader()->fragment->dialect, Dialect::Desktop);
}

TEST(FigurePasses, ShowsNothingWhileHeldBack) {
    PassesRig rig(kCounting, {{"frame", "6"}, {"paused", ""}});
    rig.figure.holdBack(true);
    rig.step(0);
    EXPECT_TRUE(rig.figure.waitsForDeferred());
    EXPECT_FALSE(rig.figure.probed());
    rig.figure.holdBack(false);
    EXPECT_EQ(rig.colorAt(6)[0], 7);
}

}  // namespace
}  // namespace fragscope
