// What the host feeds: the clock, the date, and the sizes and the rows of images.

#include "figure/rig.h"
#include "hosts/shadertoy_export.h"

namespace fragscope {
namespace {

using Readings = std::vector<double>;

constexpr const char* kClockReader = R"(uniform int iFrame;
uniform float iTimeDelta;
uniform vec4 iDate;
void main() { color = iDate + float(iFrame) + iTimeDelta; })";

/// Half past eleven at night, and a second later each time that it is asked.
Date lateEvening() {
    static float seconds = 84'600;
    return {2026, 11, 29, seconds++};
}

TEST(Clock, TheFrameFollowsTimeHoweverThatIsSet) {
    FigureRig rig(kClockReader, {{"time", "3600"}});
    EXPECT_EQ(rig.read("iFrame"), Readings{216'000});
    rig.step(0.5);
    EXPECT_EQ(rig.read("iFrame"), Readings{216'030});
    EXPECT_EQ(rig.read("iTimeDelta"), Readings{1.0F / 60});
    rig.figure.apply(SetTime{4.1});
    EXPECT_EQ(rig.read("iFrame"), Readings{246});
    Settings state = savedState(rig.figure);
    state["time"] = "2";
    rig.figure.apply(Restore{state});
    EXPECT_EQ(rig.read("iFrame"), Readings{120});
}

TEST(Clock, AStoredFrameHoldsUntilTimeMoves) {
    FigureRig rig(kClockReader);
    rig.figure.apply(Restore{{{"time", "1.5"}, {"frame", "45 0.25"}, {"paused", ""}}});
    EXPECT_EQ(rig.read("iFrame"), Readings{45});
    EXPECT_EQ(savedState(rig.figure).at("frame"), "45 0.25");
    rig.figure.apply(SetTime{2});
    EXPECT_EQ(rig.read("iFrame"), Readings{120});
}

TEST(Clock, TheDateIsTheWallClockWhilePlayingAndAStateKeepsIt) {
    FigureRig rig(kClockReader, {{"time", "3600"}}, lateEvening);
    const Readings first = rig.read("iDate");
    EXPECT_NEAR(first[3], 84'600, 5);
    rig.step(100);
    const Readings later{2026, 11, 29, first[3] + 1};
    EXPECT_EQ(rig.read("iDate"), later);
    rig.figure.apply(SetPlaying{false});
    rig.figure.apply(SetTime{90'000.1});
    EXPECT_EQ(rig.read("iDate"), later);

    FigureRig receiver(kClockReader, {}, lateEvening);
    EXPECT_TRUE(receiver.figure.apply(Restore{savedState(rig.figure)}).empty());
    receiver.step(1);
    EXPECT_EQ(receiver.read("iDate"), later);
    EXPECT_EQ(FigureRig(kClockReader, savedState(rig.figure), lateEvening).read("iDate"), later);
}

TEST(Clock, AStillHasTheCommandLinesDate) {
    EXPECT_EQ(FigureRig(kClockReader, {{"time", "7"}}).read("iDate"), (Readings{0, 0, 0, 0}));
}

TEST(Clock, SwitchingAnAnimationOnStartsIt) {
    FigureRig rig(R"(uniform bool on;
uniform float swing; // @range 0 1 @animate 0.25 while on
void main() { color = vec4(swing); })");
    rig.figure.apply(PinPixel{{1, 1}});
    rig.figure.apply(SetUniform{"on", {1}});
    rig.step(1);
    EXPECT_EQ(rig.read("swing"), Readings{0.25});
}

TEST(Images, ASamplersResolutionIsFedUnlessItIsTheAuthors) {
    FigureRig rig(R"(uniform sampler2D a; // @texture checker
uniform sampler2D b; // @texture checker
uniform vec2 aResolution;
uniform vec2 bResolution; // @default 3 4
uniform vec2 cResolution;
void main() { color = vec4(aResolution, bResolution + cResolution); })");
    EXPECT_EQ(rig.read("aResolution"), (Readings{256, 256}));
    EXPECT_EQ(rig.read("bResolution"), (Readings{3, 4}));
    EXPECT_EQ(rig.read("cResolution"), (Readings{0, 0}));
    rig.figure.load({rig.figure.bundle().sources,
                     {{"wide.png", makeMipmaps({2, 1, std::vector<std::uint8_t>(8)})}}});
    rig.set("textures", "a=wide.png");
    EXPECT_EQ(rig.read("aResolution"), (Readings{2, 1}));
}

/// A figure of Shadertoy's JSON whose one channel has this VFlip. `body` sets `float answer`.
double answerWithVflip(const std::string& vflip, const std::string& body,
                       const std::string& textures = "") {
    const ImportedShader imported = importShadertoy(
        R"({"renderpass": [{"type": "image", "inputs": [{"type": "texture", "channel": 0, "sampler": {"filter": "nearest", "vflip": )" +
        vflip + R"(}}], "code": "void mainImage(out vec4 c, vec2 p) { )" + body +
        R"( c = vec4(answer); }"}]})");
    Figure figure;
    // A file whose top row is white.
    figure.load(
        {imported.sources, {{"top.png", makeMipmaps({1, 2, {0, 0, 0, 0, 255, 255, 255, 255}})}}});
    if (!textures.empty()) figure.setAttribute("textures", &textures);
    figure.apply(Restore{savedState(figure)});
    figure.update(0, Deadline::after(3600));
    return floatOf(readValue(figure, "answer").value().words[0]);
}

TEST(Images, NoiseRepeatsAtTheOffsetThatItsVflipGivesOnShadertoy) {
    const auto mismatchAt = [](const std::string& offset) {
        return "float answer = 0.0; for (int i = 0; i < 9; i++) answer += "
               "abs(texelFetch(iChannel0, ivec2(i, 5), 0).r - "
               "texture(iChannel0, (vec2(i, 5) + vec2(" +
               offset + ") + 0.5) / 256.0).g);";
    };
    for (const char* on : {"\"true\"", "true"}) {
        EXPECT_EQ(answerWithVflip(on, mismatchAt("37, 239")), 0);
        EXPECT_GT(answerWithVflip(on, mismatchAt("37, 17")), 1);
    }
    EXPECT_EQ(answerWithVflip("\"false\"", mismatchAt("37, 17")), 0);
}

TEST(Images, WithoutVflipAFilesTopRowComesFirst) {
    const std::string first = "float answer = texelFetch(iChannel0, ivec2(0), 0).r;";
    EXPECT_EQ(answerWithVflip("true", first, "iChannel0=top.png"), 0);
    EXPECT_EQ(answerWithVflip("true", first, "iChannel0=top.png vflip"), 0);
    EXPECT_EQ(answerWithVflip("true", first, "iChannel0=top.png noflip"), 1);
}

}  // namespace
}  // namespace fragscope
