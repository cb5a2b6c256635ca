// `half-precision` and `derivative-jump`: where they are raised, and in which words.

#include <algorithm>

#include "inspect/frame_scan.h"
#include "inspect/hazards.h"
#include "inspect/inspected.h"

namespace fragscope {
namespace {

using Texts = std::vector<std::string>;

/// "line kind: message" for each.
Texts hazardsOf(const Inspected& run) {
    Texts texts;
    for (const HazardNote& note : hazardNotes(run.outline, run.trace)) {
        if (!isFoundByTrial(note.kind)) continue;
        texts.push_back(std::to_string(note.line.number) + " " +
                        std::string(hazardName(note.kind)) + ": " + note.message);
    }
    return texts;
}

/// `body` starts on line 3. `late` is 3000.5, and 3000 in binary16.
std::string mediumShader(const std::string& body) {
    return "#version 300 es\nprecision mediump float; out vec4 o; uniform float late; // @default "
           "3000.5\n" +
           body;
}

TEST(HalfPrecision, IsOnTheFirstLineThatMatters) {
    Inspected run(mediumShader(R"(void main() {
        float unused = fract(late);
        float faint = late / 30005.0;
        float phase = fract(late);
        float doubled = 2.0 * phase;
        o = vec4(faint, doubled / 4.0, 0, 1);
    })"));
    const Texts expected{
        "6 half-precision: `phase` is 0.5 in 32 bits, but 0 in a phone's 16; the colour moves by "
        "64/255"};
    EXPECT_EQ(hazardsOf(run), expected);

    run.inputs.half = true;
    run.probe({3, 5});
    EXPECT_EQ(hazardsOf(run), expected);
    EXPECT_EQ(run.shown("float phase"), "0.000");
    EXPECT_EQ(run.shown("uniform float late"), "3000.0");
}

TEST(HalfPrecision, NeedsTheColourToMoveByOverFourLevels) {
    const auto raisesAt = [](const std::string& color) {
        return !hazardsOf(Inspected(mediumShader("void main() { o = vec4(" + color + "); }")))
                    .empty();
    };
    EXPECT_FALSE(raisesAt("fract(late) * 7.9 / 255.0"));
    EXPECT_TRUE(raisesAt("fract(late) * 8.1 / 255.0"));
    EXPECT_FALSE(raisesAt("fract(late) + 1.0")) << "both are shown as white";
}

TEST(HalfPrecision, NamesAnOverflowInTheCallThatHasIt) {
    const Inspected run(mediumShader(R"(vec2 squared(vec2 v) {
        vec2 square = v * v;
        return square;
    }
    void main() {
        highp vec2 small = squared(vec2(1, 2));
        highp vec2 large = squared(vec2(100, 300));
        o = vec4(small / 8.0, large / 180000.0);
    })"));
    EXPECT_EQ(hazardsOf(run), Texts{"4 half-precision: `square.y` is 90000 in 32 bits, but inf in "
                                    "a phone's 16; the colour moves by 128/255"});
    EXPECT_EQ(hazardMarks(Occurrences(run.outline, run.trace)).at(0).occurrence,
              "call 2 of 2, from `main`");
}

TEST(HalfPrecision, SaysWhenAPixelIsDiscardedOrNeverFinishes) {
    EXPECT_EQ(hazardsOf(Inspected(
                  mediumShader("void main() { if (late <= 3000.0) discard; o = vec4(0); }"))),
              Texts{"3 half-precision: the condition is false in 32 bits, but true in a phone's "
                    "16; that decides whether the pixel is discarded"});

    Inspected stalls(mediumShader(R"(void main() {
        o = vec4(1);
        for (float x = 3000.0; x < 3004.0; x += 0.5) {}
    })"));
    EXPECT_EQ(
        hazardsOf(stalls),
        Texts{"5 half-precision: a phone computes this in 16 bits; a loop then never finishes"});
}

TEST(HalfPrecision, CanBeAttachedToAnotherTraceOfThePixel) {
    const Inspected run(mediumShader("void main() { o = vec4(fract(late)); }"));
    Trace other = run.trace;
    other.hazards.clear();
    other.findings.clear();
    other.attach(run.trace.findings.at(0));
    EXPECT_EQ(hazardNotes(run.outline, other).at(0).message,
              hazardNotes(run.outline, run.trace).at(0).message);
}

TEST(HalfPrecision, HighpShadersAreNotTried) {
    for (const char* text :
         {"#version 300 es\nprecision highp float; out vec4 o; void main() { for (int i = 0; i < "
          "9; i++) o = vec4(int(float(i) * 0.1)); }",
          "#version 100\nprecision highp float; void main() { gl_FragColor = gl_FragCoord * 0.1; }",
          "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) * 0.1; }"}) {
        EXPECT_FALSE(Inspected(text).shader->hasHalves()) << text;
    }
}

TEST(DerivativeJump, NamesTheSeamAndBothSlopes) {
    const Inspected run(R"(#version 300 es
    precision highp float; out vec4 o;
    void main() {
        float ramp = fract((gl_FragCoord.x + 5.0) / 8.0);
        o = vec4(dFdx(ramp));
    })");
    EXPECT_EQ(hazardsOf(run), Texts{"5 derivative-jump: the operand jumps at the `fract` on line "
                                    "4, so dFdx gives -0.875 in place of 0.125"});
}

TEST(Trials, AScanFindsJustWhatEachProbeDoes) {
    // Columns 2, 3, 10 and 11 have the seam. The top half has one fault of precision, and the
    // bottom quarter another.
    Inspected run(mediumShader(R"(void main() {
        o = vec4(0, 0, 0, 1);
        o.r = fwidth(fract((gl_FragCoord.x + 5.0) / 8.0));
        if (gl_FragCoord.y > 20.0) o.g = fract(late);
        if (gl_FragCoord.y < 10.0) o.b = late - 3000.0;
    })"));
    run.inputs.height = 40;
    const auto job = run.evaluator.startFrame(run.inputs, {.scan = true});
    while (!job->advance(500)) {
    }
    const Scan& scan = job->scan();
    std::vector<std::pair<int, std::uint32_t>> counts;
    for (const FrameProblem& problem : problemsOf(run.outline, scan, run.inputs.frame()))
        counts.emplace_back(problem.line.number, problem.pixelCount);
    EXPECT_EQ(counts, (decltype(counts){{6, 320}, {5, 160}, {7, 160}}));

    for (int at = 0; at < 16 * 40; ++at) {
        run.probe({at % 16, at / 16});
        std::vector<SiteId> probed;
        probed.reserve(run.trace.hazards.size());
        for (const HazardEvent& hazard : run.trace.hazards) probed.push_back(hazard.site);
        std::vector<SiteId> scanned;
        for (std::uint32_t set = scan.hazardsByPixel[at]; set != 0; set = scan.hazardSets[set].rest)
            scanned.push_back(scan.hazards[scan.hazardSets[set].hazard].site);
        std::ranges::sort(probed);
        std::ranges::sort(scanned);
        ASSERT_EQ(probed, scanned) << at;
    }
}

}  // namespace
}  // namespace fragscope
