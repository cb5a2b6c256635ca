// What each command changes, and which parts of the view it leaves alone.

#include <functional>

#include "figure/rig.h"

namespace fragscope {
namespace {

constexpr const char* kDials = R"(uniform float gain; // @range 0 2 @default 1
uniform float bias; // @range 0 1
uniform float time;
uniform vec3 view; // @view
void main() {
  float u = gl_FragCoord.x / resolution.x;
  float level = u * gain + bias + time * view.z;
  color = vec4(level, 0.0, 0.0, 1.0);
})";

/// The parts that are new once `change` has been worked through.
std::string renewedBy(const std::function<void(FigureRig&)>& change) {
    FigureRig rig(kDials, {{"paused", ""}});
    const Revisions before = rig.figure.revisions();
    change(rig);
    rig.step();
    const Revisions after = rig.figure.revisions();
    std::string parts;
    if (after.source != before.source) parts += "source ";
    if (after.listing != before.listing) parts += "listing ";
    if (after.uniforms != before.uniforms) parts += "uniforms ";
    if (after.readouts != before.readouts) parts += "readouts ";
    if (after.values != before.values) parts += "values ";
    if (rig.pictureCount > 1) parts += "picture ";
    return parts;
}

template <typename Command>
std::string renewedByCommand(const Command& command) {
    return renewedBy([&](FigureRig& rig) { rig.figure.apply(command); });
}

TEST(Commands, RenewOnlyWhatFollowsFromThem) {
    EXPECT_EQ(renewedByCommand(PointAt{{0.51, 0.51}}), "");
    EXPECT_EQ(renewedByCommand(PointAt{{0.1, 0.1}}), "values ");
    EXPECT_EQ(renewedByCommand(SetTime{1}), "values picture ");
    EXPECT_EQ(renewedByCommand(SetUniform{"gain", {2}}), "uniforms values picture ");
    EXPECT_EQ(renewedByCommand(SetUniform{"gane", {2}}), "");
    EXPECT_EQ(renewedByCommand(ShowGrey{true}), "");
    EXPECT_EQ(renewedByCommand(SetLens{{{0.5, 0.5}, 2}}), "");
    EXPECT_EQ(renewedByCommand(RevealListing{true}), "listing values ");
    EXPECT_EQ(renewedByCommand(OpenTool{{toolNamed("problems")}}), "");
    EXPECT_EQ(renewedByCommand(OpenTool{{toolNamed("why")}}), "values ");
    EXPECT_EQ(renewedBy([](FigureRig& rig) { rig.set("line", "u"); }), "picture ");
    EXPECT_EQ(renewedBy([](FigureRig& rig) { rig.set("show", "u"); }), "readouts values ");
    EXPECT_EQ(renewedBy([](FigureRig& rig) { rig.load("?"); }), "source listing values ");
}

TEST(Commands, UnpinningStartsOnlyAClockThatPinningStopped) {
    FigureRig rig(kDials);
    rig.figure.apply(PinPixel{{1, 1}});
    rig.figure.apply(PinPixel{{2, 2}});
    EXPECT_FALSE(rig.step(1));
    rig.figure.apply(Unpin{});
    EXPECT_TRUE(rig.figure.state().playing);
    rig.figure.apply(SetPlaying{false});
    rig.figure.apply(PinPixel{{1, 1}});
    rig.figure.apply(Unpin{});
    EXPECT_FALSE(rig.figure.state().playing);
}

TEST(Commands, TheAuthorsRangeStaysWithTheAuthorsLine) {
    FigureRig rig(kDials, {{"line", "level"}, {"range", "0 8"}});
    const auto toggleLine = [&](int line) {
        rig.figure.apply(ToggleSite{rig.figure.outline()->siteOfLine({0, line}).value(), true});
    };
    toggleLine(10);
    EXPECT_FALSE(rig.figure.state().lockedRange);
    toggleLine(11);
    EXPECT_EQ(rig.figure.state().lockedRange, (ValueRange{0, 8}));
    toggleLine(11);
    EXPECT_EQ(rig.chosenLine(), 0);
}

TEST(Commands, ACameraGoesBackToTheAuthorsAndLeavesTheRest) {
    FigureRig rig(kDials, {{"uniforms", "view=1 2 4"}});
    rig.figure.apply(SetUniform{"gain", {0.5}});
    rig.figure.apply(MoveCamera{{.factor = 2}});
    EXPECT_EQ(rig.read("view"), (std::vector{1.0, 2.0, 8.0}));
    rig.figure.apply(ResetCamera{});
    EXPECT_EQ(rig.read("view"), (std::vector{1.0, 2.0, 4.0}));
    EXPECT_EQ(rig.read("gain"), std::vector{0.5});
}

TEST(Commands, AFollowerKeepsOnlyWhatTheAuthorsMadeDifferent) {
    FigureRig leader(kDials);
    FigureRig follower(kDials, {{"uniforms", "bias=0.25"}});
    leader.figure.apply(SetUniform{"gain", {2}});
    leader.figure.apply(SetUniform{"bias", {1}});
    leader.figure.apply(SetTime{3});
    leader.figure.apply(PinPixel{{9, 0}});
    follower.figure.apply(FollowFigure{leader.figure});
    EXPECT_EQ(follower.read("level"), std::vector<double>{9.5F / 40 * 2 + 0.25F + 3});
    EXPECT_FALSE(follower.figure.state().playing);
}

}  // namespace
}  // namespace fragscope
