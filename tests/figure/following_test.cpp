#include <gtest/gtest.h>

#include "figure/rig.h"
#include "figure/tool_view.h"

namespace fragscope {
namespace {

constexpr const char* kSecondCallWins = R"(float ring(float radius) {
    float gap = abs(gl_FragCoord.x - radius);
    return gap;
}
void main() {
    float far = ring(2.0);
    float near = ring(20.0);
    float best = min(far, near);
    color = vec4(best);
})";

void takeOption(FigureRig& rig, const std::string& start) {
    rig.step();
    const ToolView view = toolView(rig.figure).value();
    for (const auto& options : {view.actions, view.items}) {
        for (const ToolOption& option : options) {
            if (option.label.starts_with(start)) return rig.figure.apply(TakeOption{option});
        }
    }
    FAIL() << "nothing starts with " << start;
}

ShownValue listedOn(FigureRig& rig, int number) {
    rig.step();
    for (const LineValues& line : listedValues(rig.figure)) {
        if (line.line.number == number) return line.values.at(0);
    }
    return {};
}

TEST(Following, GoesIntoTheCallThatMadeAValueAndBack) {
    FigureRig rig(kSecondCallWins, {{"line", "best"}});
    EXPECT_EQ(listedOn(rig, 6).text(), " 18.500");
    rig.figure.apply(OpenTool{{toolNamed("follow")}});
    takeOption(rig, "near = 0.5 · line 11");
    takeOption(rig, "ring(20.0) = 0.5 · line 7");
    takeOption(rig, "gap = 0.5 · line 6");
    EXPECT_EQ(rig.chosenLine(), 6);
    EXPECT_EQ(listedOn(rig, 6).text(), "  0.500");

    takeOption(rig, "Back");
    takeOption(rig, "Back");
    EXPECT_EQ(rig.chosenLine(), 11);
    takeOption(rig, "ring(");
    rig.figure.apply(OpenTool{});
    EXPECT_EQ(listedOn(rig, 6).text(), " 18.500");
}

TEST(Following, FromAnOperandGoesStraightToItsWrite) {
    FigureRig rig(kSecondCallWins);
    const auto offset = static_cast<std::uint32_t>(withPreamble(kSecondCallWins).find("far, near"));
    rig.figure.apply(ChooseSite{rig.figure.outline()->siteAt(0, offset)});
    rig.figure.apply(OpenTool{{toolNamed("follow")}});
    EXPECT_EQ(rig.chosenLine(), 10);
    takeOption(rig, "Back");
    EXPECT_EQ(rig.chosenLine(), 12);
}

TEST(Following, WhyListsWhatFedTheColourAndItsPictureMatches) {
    FigureRig rig(kSecondCallWins, {{"tool", "why"}, {"map", "grey"}});
    EXPECT_EQ(listedOn(rig, 6).text(), "  0.500");
    EXPECT_EQ(rig.read("gap"), std::vector{18.5}) << "what scripts read stays the usual one";
    rig.figure.apply(ChooseSite{rig.figure.outline()->siteOfLine({0, 6}), true});
    EXPECT_EQ(listedOn(rig, 6).text(), "  0.500");
    EXPECT_LT(rig.colorAt(20, 5)[0], rig.colorAt(2, 5)[0]);
}

TEST(Comparing, KeepsThePinnedPixelAsTheSecondColumn) {
    FigureRig rig(kSecondCallWins);
    rig.figure.apply(PinPixel{{3, 4}});
    rig.figure.apply(OpenTool{{toolNamed("compare")}});
    EXPECT_FALSE(rig.figure.state().pinned);
    rig.figure.resize({{80, 30}, 1});
    rig.figure.apply(PinPixel{{19, 4}});
    EXPECT_EQ(listedOn(rig, 10).text(), " 17.500");
    EXPECT_EQ(listedOn(rig, 10).other, "  1.500");

    FigureRig linked(kSecondCallWins);
    EXPECT_TRUE(linked.figure.apply(Restore{savedState(rig.figure)}).empty());
    EXPECT_EQ(listedOn(linked, 10).other, "  1.500");

    takeOption(rig, "Swap");
    EXPECT_EQ(listedOn(rig, 10).other, " 17.500");
    rig.figure.apply(OpenTool{{toolNamed("why")}});
    EXPECT_TRUE(listedOn(rig, 10).other);
    rig.figure.apply(OpenTool{});
    EXPECT_FALSE(listedOn(rig, 10).other);
}

TEST(Comparing, ShowsWhatAnEditChangedSinceAVersionWasKept) {
    const auto withEdge = [](const std::string& edge) {
        return "void main() {\nfloat lit = step(gl_FragCoord.x, " + edge +
               ");\ncolor = vec4(lit); }";
    };
    FigureRig rig(withEdge("20.0"), {{"tool", "changes"}});
    rig.load(withEdge("25.0"));
    while (rig.step()) {
    }
    EXPECT_EQ(listedOn(rig, 6).other, "  0.000");
    const ToolView view = toolView(rig.figure).value();
    EXPECT_NE(view.text.find("100 tinted pixels"), std::string::npos) << view.text;
    EXPECT_EQ(view.items.at(0).label, "First change at line 6: lit = 1, against 0");

    takeOption(rig, "Keep this version");
    EXPECT_FALSE(listedOn(rig, 6).differs);
    EXPECT_FALSE(overlayOf(rig.figure));
}

}  // namespace
}  // namespace fragscope
