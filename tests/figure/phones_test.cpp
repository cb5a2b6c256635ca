// Half mode and the Texels tool, as a figure has them.

#include "figure/rig.h"
#include "figure/tool_view.h"

namespace fragscope {
namespace {

constexpr const char* kPulse = R"(uniform mediump float time;
void main() {
  mediump float phase = fract(time);
  color = vec4(phase, 0, 0, 1);
})";

ToolView settledView(FigureRig& rig) {
    while (rig.step() && rig.figure.inspector().busy()) {
    }
    return toolView(rig.figure).value();
}

TEST(HalfMode, IsOfferedByItsHazardAndLabelledWhileOn) {
    FigureRig rig(kPulse, {{"time", "3000.5"}, {"paused", ""}});
    EXPECT_EQ(rig.colorAt(3, 3), (std::array{128, 0, 0}));
    EXPECT_TRUE(notices(rig.figure).empty());
    const LineNote note = lineMarks(rig.figure).notes.at(0);
    EXPECT_EQ(note.line.number, 7);
    EXPECT_TRUE(note.offersHalf);

    rig.figure.apply(ComputeInHalves{true});
    EXPECT_EQ(rig.read("phase"), std::vector{0.0});
    EXPECT_EQ(rig.colorAt(3, 3), (std::array{0, 0, 0}));
    EXPECT_EQ(notices(rig.figure).at(0).action, NoticeAction::LeaveHalf);
    EXPECT_EQ(lineMarks(rig.figure).notes.at(0).text, note.text);
    EXPECT_FALSE(lineMarks(rig.figure).notes.at(0).offersHalf);

    FigureRig restored(kPulse);
    EXPECT_TRUE(restored.figure.apply(Restore{savedState(rig.figure)}).empty());
    EXPECT_EQ(restored.read("phase"), std::vector{0.0});
}

TEST(HalfMode, FindProblemsListsTheHazardAndTurnsItOn) {
    FigureRig rig(kPulse, {{"time", "3000.5"}, {"tool", "problems"}});
    const ToolView view = settledView(rig);
    EXPECT_TRUE(view.items.at(0).label.ends_with("800 pixels, 100%")) << view.items.at(0).label;
    rig.figure.apply(TakeOption{view.actions.at(0)});
    EXPECT_EQ(rig.read("phase"), std::vector{0.0});
    rig.figure.apply(TakeOption{settledView(rig).actions.at(0)});
    EXPECT_EQ(rig.read("phase"), std::vector{0.5});
}

TEST(Texels, ShowsEachReadOfALine) {
    FigureRig rig(R"(uniform highp sampler2D image; // @texture checker
uniform highp sampler2D none;
void main() {
  vec2 p = vec2(10.75, 20.5) / 256.0;
  vec4 sum = texture(image, p) + texture(none, p) + (p.x > 1.0 ? texelFetch(image, ivec2(0), 0) : vec4(0));
  color = sum;
})",
                  {{"tool", "texels sum"}});
    const ToolView view = settledView(rig);
    EXPECT_EQ(view.text,
              "`image` is read at (0.04199, 0.08008), at mipmap level 0, between four texels.");
    ASSERT_EQ(view.texels.size(), 1U);
    EXPECT_EQ(view.texels[0].caption, "Level 0, 256×256");
    std::string cells;
    for (const TexelCell& cell : view.texels[0].cells)
        cells += cell.place + ": " + cell.weight + "; ";
    EXPECT_EQ(cells, "10, 21: 0%; 11, 21: 0%; 10, 20: 75%; 11, 20: 25%; ");

    rig.figure.apply(TakeOption{view.pickers.at(0).options.at(1)});
    EXPECT_EQ(settledView(rig).text, "`none` has no image, and so reads (0, 0, 0, 1).");
    rig.figure.apply(TakeOption{view.pickers.at(0).options.at(2)});
    EXPECT_EQ(settledView(rig).text, "This pixel's run has no such read.");

    rig.set("tool", "texels p");
    EXPECT_EQ(attributeProblems(rig.figure).size(), 1U);
}

}  // namespace
}  // namespace fragscope
