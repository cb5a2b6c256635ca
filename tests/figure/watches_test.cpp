#include <gtest/gtest.h>

#include "figure/rig.h"
#include "figure/watch_view.h"

namespace fragscope {
namespace {

constexpr const char* kWatched = R"(#define TWICE(x) (2.0 * (x))
float calls = 0.0;
float field(float x) {
    calls += 1.0;
    return x *= 3.0;
}
void leave() { discard; }
void main() {
    float x = gl_FragCoord.x;
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        sum += field(x + float(i));
    }
    if ((x += 1.0) > 100.0)
        sum = -1.0;

    switch (int(x)) { default: break; }
    color = vec4(sum, calls, 0.0, 1.0);
})";

/// The shader's lines start at 5, and the probe is where `gl_FragCoord.x` is 20.5.
std::string watched(FigureRig& rig, int line, const std::string& expression) {
    rig.set("watch", std::to_string(line) + ":" + expression);
    rig.step();
    const WatchRow row = watchRows(rig.figure).at(0);
    if (!row.value) return "error: " + row.flaw;
    const std::string text = row.value->text();
    return text.substr(text.find_first_not_of(' '));
}

TEST(Watches, AreWorkedOutJustAfterAnyLine) {
    FigureRig rig(kWatched);
    const std::vector<std::tuple<int, std::string, std::string>> cases{
        {13, "TWICE(x)", "41.000"},
        {16, "i", "3"},
        {15, "i", "4"},
        {17, "sum", "264.00"},
        {7, "x", "23.500"},
        {9, "x", "70.500"},
        {10, "calls", "4.000"},
        {18, "x", "21.500"},
        {19, "x", "not run"},
        {20, "x > 21.0", "true"},
        {21, "x", "21.500"},
        {22, "color.y", "4.000"},
        {6, "resolution.x", "40.000"},
        {13, "dFdx(x * x)", "42.000"},
        {13, "1.5", "1.500"},
    };
    for (const auto& [line, expression, expected] : cases)
        EXPECT_EQ(watched(rig, line, expression), expected) << line << ":" << expression;
}

TEST(Watches, RunOnALineWithAnIfWhicheverWayItGoes) {
    FigureRig rig(R"(void main() {
    float x = gl_FragCoord.x;
    if (x < 0.0) x = 1.0;
    if (x > 0.0) x += 1.0;
    for (int i = 0; i < 3; i++)
        if (i == 0) x += 1.0;
    if (x < 0.0) x = 2.0;
    else if (x > 0.0) x += 1.0; else x = 3.0;
    if (x > 0.0) { color = vec4(x); return; }
})");
    for (const auto& [line, expected] : {std::pair{7, "20.500"},
                                         {8, "21.500"},
                                         {10, "22.500"},
                                         {11, "22.500"},
                                         {12, "23.500"},
                                         {13, "23.500"}})
        EXPECT_EQ(watched(rig, line, "x"), expected) << line;
    EXPECT_EQ(watched(rig, 10, "i"), "2");
}

TEST(Watches, GoBackToALineThatUndoBringsBack) {
    const std::string whole = "void main() {\nfloat a = 1.0;\nfloat b = 2.0;\ncolor = vec4(a);\n}";
    FigureRig rig(whole, {{"watch", "7:b"}});
    rig.load("void main() {\nfloat a = 1.0;\ncolor = vec4(a);\n}");
    rig.load(whole);
    EXPECT_EQ(savedState(rig.figure).at("watch"), "7:b");
}

TEST(Watches, CannotChangeTheRun) {
    FigureRig rig(kWatched);
    // Were `calls` not put back each time round, the last would see 7.
    EXPECT_EQ(watched(rig, 16, "calls + 0.0 * field(x)"), "5.000");
    EXPECT_EQ(rig.read("calls"), std::vector{4.0});
    EXPECT_EQ(watched(rig, 13, "x++"), "error: a watch cannot change `x`");
    EXPECT_EQ(watched(rig, 14, "modf(x, sum)"), "error: a watch cannot change `sum`");
    EXPECT_EQ(watched(rig, 13, "(leave(), x)"),
              "error: a watch cannot call `leave`, which may discard the pixel");
}

TEST(Watches, SayWhatIsWrongAndLeaveTheOthersWorking) {
    FigureRig rig(kWatched, {{"watch", "13:sum; 13:x) + (x; 99:x; 13:x +; 14:x + sum"}});
    rig.step();
    const std::vector<WatchRow> rows = watchRows(rig.figure);
    ASSERT_EQ(rows.size(), 5U);
    EXPECT_NE(rows[0].flaw.find("sum"), std::string::npos);
    EXPECT_EQ(rows[1].flaw, "it is not one expression");
    EXPECT_EQ(rows[2].flaw, "there is no line 99");
    EXPECT_FALSE(rows[3].flaw.empty());
    EXPECT_EQ(floatOf(rows[4].value.value().words[0]), 20.5F);
}

TEST(Watches, FollowPinsEditsAndSavedStates) {
    FigureRig rig(kWatched, {{"watch", "16:i"}});
    const auto& sites = rig.figure.outline()->program().sites;
    const auto loop = std::ranges::find(sites, SiteKind::Loop, &Site::kind) - sites.begin();
    rig.figure.apply(SetPins{{{static_cast<SiteId>(loop), 1}}});
    rig.step();
    EXPECT_EQ(watchRows(rig.figure).at(0).value.value().words[0], 1U);

    rig.load("// A new line.\n" + std::string(kWatched) + "\n// And another.");
    const Settings saved = savedState(rig.figure);
    EXPECT_EQ(saved.at("watch"), "17:i");
    FigureRig other("// A new line.\n" + std::string(kWatched));
    EXPECT_TRUE(other.figure.apply(Restore{saved}).empty());
    other.step();
    EXPECT_EQ(watchRows(other.figure).at(0).value.value().words[0], 1U);
}

TEST(Watches, FindThePixelsWhereAConditionHolds) {
    FigureRig rig(kWatched, {{"watch", "13:x == 7.5 && gl_FragCoord.y < 3.0"}});
    while (rig.step()) {
    }
    const WatchRow row = watchRows(rig.figure).at(0);
    EXPECT_TRUE(row.note.starts_with("true at 3 pixels")) << row.note;
    ASSERT_TRUE(row.thumbnail);
    EXPECT_GT(row.thumbnail->rgba[4 * 7], row.thumbnail->rgba[4 * 8]);

    EXPECT_FALSE(rig.figure.apply(FindWatch{0}));
    EXPECT_EQ(rig.figure.pixel(), (Pixel{7, 2}));
    EXPECT_GT(rig.colorAt(7, 0)[0], rig.colorAt(8, 0)[0]);
    rig.figure.apply(FindWatch{0});
    EXPECT_EQ(rig.figure.pixel(), (Pixel{7, 0}));
}

TEST(Watches, WaitWhileTheCoreIsHeldBack) {
    FigureRig rig(kWatched);
    rig.figure.holdBack(true);
    rig.set("watch", "13:x");
    rig.step();
    EXPECT_TRUE(rig.figure.watches().empty());
    rig.figure.holdBack(false);
    rig.step();
    EXPECT_TRUE(watchRows(rig.figure).at(0).value);
}

TEST(Watches, AreWorkedOutAfterAnyLineOfWgsl) {
    FigureRig rig(kWatched);
    rig.figure.load({{"a.wgsl", {{"a.wgsl", R"(var<private> calls = 0.0;
fn field(x: f32) -> f32 {
    calls += 1;
    return x * 3;
}
fn leave() -> f32 { discard; return 0; }
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let x = at.x;
    var sum = 0.0;
    for (var i = 0; i < 4; i++) {
        sum += field(x + f32(i));
    }
    if x > 100 { sum = -1; }
    else if x > 0 { sum += 1; }

    switch i32(x) { default: { break; } }
    var turns = 0;
    loop {
        continuing { turns++;
            break if turns == 3; }
    }
    return vec4f(sum, calls, 0, 1);
})"}}}});
    const std::vector<std::tuple<int, std::string, std::string>> cases{
        {8, "2 * x", "41.000"},
        {11, "i", "3"},
        {10, "i", "4"},
        {12, "sum", "264.00"},
        {4, "x", "23.500"},
        {14, "sum", "265.00"},
        {15, "x > 21", "false"},
        {16, "x", "20.500"},
        {20, "turns", "3"},
        {22, "field(1) + calls", "8.000"},
        {11, "field(0) + calls", "5.000"},
        {8, "dpdy(at.y)", "1.000"},
        {8, "1.5", "1.500"},
        {8, "leave()", "error: a watch cannot call `leave`, which may discard the pixel"},
    };
    for (const auto& [line, expression, expected] : cases)
        EXPECT_EQ(watched(rig, line, expression), expected) << line << ":" << expression;
    EXPECT_TRUE(watched(rig, 8, "float(x)").starts_with("error: "));
}

}  // namespace
}  // namespace fragscope
