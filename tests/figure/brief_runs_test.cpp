#include "figure/rig.h"
#include "figure/tool_view.h"
#include "figure/watch_view.h"

namespace fragscope {
namespace {

constexpr const char* kLongRun = R"(void main() {
    float sum = gl_FragCoord.x;
    for (int i = 0; i < 4000; i++) sum += 2.0 * 0.5;
    color = vec4(sqrt(-sum));
})";

struct MovingPointer : FigureRig {
    explicit MovingPointer(const std::string& body = kLongRun) : FigureRig(body) {
        figure.allowBriefRuns(true);
    }
    /// The rest is counted from the move, and the run starts at once.
    void moveTo(double x) {
        gestures.pointer({PointerPhase::Move, 1, {x, 5}});
        figure.updateValues(Deadline::after(3600));
    }
    [[nodiscard]] float sum() const { return floatOf(readValue(figure, "sum")->words[0]); }
};

TEST(BriefRuns, GiveTheLinesValuesWhileThePointerMovesAndTheRestOnceItRests) {
    MovingPointer rig;
    rig.moveTo(3.5);
    ASSERT_FALSE(rig.figure.hasWholeRun());
    EXPECT_FALSE(rig.figure.stale());
    EXPECT_EQ(rig.sum(), 4003.5);
    const SiteId operand = rig.figure.outline()->program().exprs.back().site;
    EXPECT_EQ(siteValue(*rig.figure.occurrences(), operand).text(), "unknown");

    while (rig.step()) EXPECT_FALSE(rig.figure.stale());
    EXPECT_TRUE(rig.figure.hasWholeRun());
    EXPECT_EQ(rig.sum(), 4003.5);
    EXPECT_EQ(rig.figure.inspector().findings().hazards.size(), 1U);
}

TEST(BriefRuns, AreNotForShortRunsOrForATool) {
    MovingPointer light("void main() { color = gl_FragCoord; }");
    light.moveTo(3.5);
    EXPECT_TRUE(light.figure.hasWholeRun());

    MovingPointer asking;
    asking.moveTo(3.5);
    EXPECT_EQ(suggestedWatch(asking.figure).line, 8);
    asking.set("tool", "why");
    EXPECT_EQ(toolView(asking.figure)->text, "Running this pixel…");
    asking.figure.updateValues(Deadline::after(3600));
    EXPECT_TRUE(asking.figure.hasWholeRun());
    asking.moveTo(9.5);
    EXPECT_TRUE(asking.figure.hasWholeRun());
}

}  // namespace
}  // namespace fragscope
