// What is marked on a line belongs to the call and the iteration that its values are of.

#include "figure/rig.h"
#include "figure/tool_view.h"

namespace fragscope {
namespace {

struct MarksRig : FigureRig {
    using FigureRig::FigureRig;

    LineMarks marks() {
        while (step() && figure.inspector().findings().pending) {
        }
        return lineMarks(figure);
    }
    LineMarks marksOfCallOn(int line) {
        marks();
        const Outline& outline = *figure.outline();
        return lineMarks(figure,
                         openCall(outline, callsOn(outline, {0, line}).at(0), figure.state().pins));
    }
    void pin(SiteKind kind, int line, std::uint32_t iteration = 0) {
        const Outline& outline = *figure.outline();
        for (SiteId id = 0; id < outline.program().sites.size(); ++id) {
            const Site& site = outline.site(id);
            if (site.kind == kind && (kind == SiteKind::Loop || isCall(site)) &&
                outline.lineOf(id) == Line{0, line}) {
                figure.apply(SetPins{{{id, iteration}}});
            }
        }
    }
};

std::string notesOf(const LineMarks& marks) {
    std::string text;
    for (const LineNote& note : marks.notes) {
        if (note.line.file == 0) text += std::to_string(note.line.number) + " " + note.text + "\n";
    }
    return text;
}

constexpr const char* kTwoCalls = R"(float f(float x) {
    if (x > 9.0) x = x * x + 1.0;
    return sqrt(x);
}
void main() {
    float good = f(16.0);
    float bad = f(-1.0);
    color = vec4(bad);
})";

TEST(LineMarks, AnOpenCallHasOnlyItsOwnHazard) {
    MarksRig rig(kTwoCalls);
    EXPECT_EQ(notesOf(rig.marksOfCallOn(10)), "");
    EXPECT_EQ(notesOf(rig.marksOfCallOn(11)), "7 square root of -1\n");
    EXPECT_EQ(notesOf(rig.marks()), "7 square root of -1 (call 2 of 2, from `main`)\n");
    // The workbench's stepper pins the call that it is in.
    rig.pin(SiteKind::Expression, 10);
    EXPECT_EQ(notesOf(rig.marks()), "");
    EXPECT_EQ(notesOf(rig.marksOfCallOn(11)), "7 square root of -1\n");
    rig.pin(SiteKind::Expression, 11);
    EXPECT_EQ(notesOf(rig.marks()), "7 square root of -1\n");
}

TEST(LineMarks, AnOpenCallHasOnlyItsOwnLitLinesAndCosts) {
    MarksRig rig(kTwoCalls, {{"tool", "why"}});
    EXPECT_EQ(rig.marksOfCallOn(10).lit, std::vector<Line>());
    EXPECT_EQ(rig.marksOfCallOn(11).lit.value().back(), (Line{0, 7}));

    rig.set("tool", "cost");
    // A comparison and a test; and where that holds, a product, a sum and a store.
    EXPECT_EQ(rig.marksOfCallOn(10).costs.at(0).operations, 5);
    EXPECT_EQ(rig.marksOfCallOn(11).costs.at(0).operations, 2);
    EXPECT_EQ(rig.marks().costs.at(0).operations, 7);
}

TEST(LineMarks, APinnedIterationHasOnlyItsOwnHazard) {
    MarksRig rig(R"(void main() {
    color = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        color += sqrt(float(i) - 2.0);
    }
})");
    EXPECT_EQ(notesOf(rig.marks()), "8 square root of -2 (iteration 1 of 4)\n");
    rig.pin(SiteKind::Loop, 7, 1);
    EXPECT_EQ(notesOf(rig.marks()), "8 square root of -1\n");
    rig.pin(SiteKind::Loop, 7, 2);
    EXPECT_EQ(notesOf(rig.marks()), "");
}

TEST(LineMarks, EachLineThatLeadsToAHazardInTheLibraryIsMarked) {
    MarksRig rig(R"(#include <sdf2d.glsl>
void main() {
    float huge = 1e30 * resolution.x;
    float sound = sdCircle(vec2(1.0), 1.0);
    float first = sdCircle(vec2(huge), 1.0);
    float second = sdCircle(vec2(huge), 2.0);
    color = vec4(sound, first, second, 1.0);
})");
    std::vector<int> lines;
    for (const LineNote& note : rig.marks().notes) {
        if (note.line.file == 0) lines.push_back(note.line.number);
    }
    EXPECT_EQ(lines, (std::vector{9, 10}));
    EXPECT_TRUE(rig.marksOfCallOn(8).notes.empty());
}

TEST(ChosenPart, IsNamedDrawnAndSaved) {
    const std::string body = R"(struct Hit { float t; vec3 color; };
void main() {
    Hit hit = Hit(4.0, vec3(0.0));
    hit.color = vec3(0.2, 0.4, 0.6);
    color = vec4(hit.t);
})";
    MarksRig rig(body, {{"line", "hit.color"}});
    EXPECT_EQ(chosenTitle(rig.figure).value().name, "hit.color");
    EXPECT_EQ(rig.colorAt(1, 1), (std::array{51, 102, 153}));
    EXPECT_EQ(readValue(rig.figure, "hit", 8).value().words.size(), 4U);

    const SiteId declared = rig.figure.outline()->siteOfLine({0, 7}).value();
    for (const auto& [scalar, name] :
         std::vector<std::pair<std::optional<std::uint32_t>, std::string>>{
             {{}, "hit"}, {0, "hit.t"}, {1, "hit.color"}}) {
        rig.figure.apply(ChooseSite{declared, false, scalar});
        MarksRig opened(body);
        EXPECT_TRUE(opened.figure.apply(Restore{savedState(rig.figure)}).empty());
        EXPECT_EQ(chosenTitle(opened.figure).value().name, name);
    }
    rig.figure.apply(OpenTool{{toolNamed("why"), declared, 1}});
    rig.marks();
    EXPECT_EQ(toolView(rig.figure).value().title, "Why `hit.color` has this value");
}

}  // namespace
}  // namespace fragscope
