#include "inspect/why.h"

#include <algorithm>

#include "inspect/hazards.h"
#include "inspect/probe_report.h"
#include "inspect/whole_run.h"
#include "inspected.h"
#include "support/files.h"

namespace fragscope {
namespace {

/// Each line of why/*.frag that ends in `// lit` fed the output at pixel (3, 5), and no other did.
TEST(Why, LightsTheMarkedLines) {
    for (const auto& path : filesUnder("tests/inspect/why", ".frag")) {
        const Inspected run(readWholeFile(path));
        const Why why = whyOutput(Dataflow(run.outline, run.trace));
        const SourceFile& file = run.shader->files[0];
        for (int number = 1; number <= file.lineCount(); ++number) {
            EXPECT_EQ(std::ranges::binary_search(why.lines, Line{0, number}),
                      file.lineText(number).ends_with("// lit"))
                << path.filename() << ": " << file.lineText(number);
        }
    }
}

/// Each hazard in hazards/*.frag is on a line that ends in `// KIND: message`.
TEST(Hazards, AreMarkedWithTheirValues) {
    for (const auto& path : filesUnder("tests/inspect/hazards", ".frag")) {
        const Inspected run(readWholeFile(path));
        const SourceFile& file = run.shader->files[0];
        std::vector<std::string> found(file.lineCount() + 1);
        for (const HazardNote& note : hazardNotes(run.outline, run.trace)) {
            found[note.line.number] +=
                "// " + std::string(hazardName(note.kind)) + ": " + note.message;
        }
        for (int number = 1; number <= file.lineCount(); ++number) {
            const std::string_view line = file.lineText(number);
            EXPECT_EQ(found[number], line.substr(std::min(line.find("// "), line.size()))) << line;
        }
    }
}

TEST(Why, NamesTheShapeUnderThePointerHoweverTheUnionIsSpelt) {
    const std::vector<std::string> spellings{
        "best.x = min(best.x, @);",
        "best = unite(best, vec2(@, 1.0));",
        "best = pick(vec2(@, 1.0), best);",
        "keep(best.x, @);",
        "best.x = mix(best.x, 0.0, step(@, 0.0));",
        "{ float d = @;\n if (d < best.x) best = vec2(d, 1.0); }"};
    for (const std::string& spelling : spellings) {
        std::string text = R"(
            vec2 unite(vec2 a, vec2 b) { return a.x < b.x ? a : b; }
            vec2 pick(vec2 a, vec2 b) { if (a.x > b.x) return b; return a; }
            void keep(inout float best, float d) { best = min(best, d); }
            void main() { vec2 best = vec2(100.0);)";
        const auto shape = [](int i) {
            return "abs(gl_FragCoord.x - " + std::to_string(i) + ".5) - 0.25";
        };
        for (int i = 0; i < 10; ++i)
            text += "\n" + std::string(spelling).replace(spelling.find('@'), 1, shape(i));
        Inspected run(text + "\no = vec4(best.x); }");
        for (int x = 0; x < 10; ++x) {
            run.probe({x, 0});
            const Why why = whyOutput(Dataflow(run.outline, run.trace));
            for (int i = 0; i < 10; ++i) {
                EXPECT_EQ(std::ranges::binary_search(why.lines, run.lineWith(shape(i))), i == x)
                    << spelling << " shape " << i << " at " << x;
            }
        }
    }
}

TEST(Why, StartsFromAChannelOrAnyValue) {
    const Inspected run(R"(
        uniform float gain;
        void main() {
            float r = gain;
            float g = 0.5;
            vec2 both = vec2(0.0, g);
            both.x = r;
            o = vec4(both, 0, 1);
        })");
    const Dataflow dataflow(run.outline, run.trace);
    const auto lines = [&](std::initializer_list<const char*> texts) {
        std::vector<Line> all;
        for (const char* text : texts) all.push_back(run.lineWith(text));
        return all;
    };
    EXPECT_EQ(whyOutput(dataflow, 0b01).lines, lines({"float r", "both.x", "o = "}));
    EXPECT_EQ(whyOutput(dataflow, 0b01).givens.at(0)->name, "gain");
    EXPECT_EQ(whyOutput(dataflow, 0b10).lines, lines({"float g =", "vec2 both", "o = "}));
    EXPECT_TRUE(whyOutput(dataflow, 0b10).givens.empty());
    const EventId store = Occurrences(run.outline, run.trace).eventOf(run.siteOn("both.x"));
    EXPECT_EQ(whyValue(dataflow, store).lines,
              lines({"float r", "float g =", "vec2 both", "both.x"}));
}

TEST(Hazards, ComeOnceASiteWithThoseThatReachTheOutputFirst) {
    const Inspected run(R"(
        void main() {
            float x = gl_FragCoord.x - 4.0, last;
            float unused = log(x);
            float soft = smoothstep(1.0, x, 0.0);
            for (int i = 0; i < 5; i++) last = sqrt(x - float(i));
            o = vec4(soft, last, 0, 1);
        })");
    const std::vector<HazardNote> notes = hazardNotes(run.outline, run.trace);
    ASSERT_EQ(notes.size(), 3U);
    EXPECT_EQ(notes[0].message, "square root of -4.5");
    EXPECT_EQ(hazardName(notes[1].kind), "reversed-edges");
    EXPECT_EQ(notes[2].message, "logarithm of -0.5");
    EXPECT_FALSE(notes[2].reachesOutput);
}

TEST(Truncation, KeepsLastValuesAndSaysThatTheRestIsPartial) {
    const Inspected run(R"(
        float next(float x) { return x + 1.0; }
        void main() {
            float sum = 0.0;
            for (int i = 0; i < 90000; i++) {
                sum = next(sum);
            }
            o = vec4(sum, sqrt(-sum), 0, 1);
        })");
    ASSERT_TRUE(run.trace.truncated);
    EXPECT_EQ(run.shown("sum = next"), "90000");
    EXPECT_EQ(run.label("float next"), "one of 90000 calls, from `main`");
    const Occurrences pinned(run.outline, run.trace, std::array{Pin{run.loopOn("int i"), 89'000}});
    EXPECT_TRUE(siteValue(pinned, run.siteOn("sum = next")).partial);
    EXPECT_TRUE(loopRuns(pinned, 0).at(0).partial);
    EXPECT_TRUE(whyOutput(Dataflow(run.outline, run.trace)).partial);
    const std::string text = probeText(run.outline, run.trace, run.inputs);
    EXPECT_NE(text.find("other answers are partial"), std::string::npos);
    EXPECT_NE(text.find("hazard: result is not a number"), std::string::npos);
}

}  // namespace
}  // namespace fragscope
