#include "inspect/two_runs.h"

#include <gtest/gtest.h>

#include "inspect/inspected.h"
#include "inspect/text_match.h"

namespace fragscope {
namespace {

std::optional<Line> branchAgainst(Inspected& run, Pixel pixel) {
    const Trace other = run.evaluator.probe(run.inputs, pixel);
    const auto pair = firstBranch(run.outline, run.trace, {run.outline, other, run.inputs});
    return pair ? std::optional(run.outline.lineOf(run.trace.events[pair->own].site))
                : std::nullopt;
}

TEST(TwoPixels, PartAtTheFirstConditionThatGoesTheOtherWay) {
    Inspected run(R"(void main() {
    vec2 p = gl_FragCoord.xy;
    if (p.x > 100.0 && p.y > 0.0) discard;
    switch (int(p.x)) { case 9: o.x = 1.0; break; default: o.x = 2.0; }
    for (int i = 0; i < int(p.y); i++) o.y += 1.0;
    o.z = p.x < 5.0 ? 1.0 : 2.0;
})");
    EXPECT_EQ(branchAgainst(run, {4, 5}), std::nullopt);
    EXPECT_EQ(branchAgainst(run, {9, 6}), run.lineWith("switch"));
    EXPECT_EQ(branchAgainst(run, {8, 6}), run.lineWith("for ("));
    EXPECT_EQ(branchAgainst(run, {8, 5}), run.lineWith("o.z"));
}

TEST(TwoPixels, FindTheJumpBehindASeamAndNotOneThatCancels) {
    Inspected run(R"(void main() {
    vec2 p = (gl_FragCoord.xy - vec2(500.0, 6.0)) / 500.0;
    float smoothly = floor(p.y) + fract(p.y);
    float angle = atan(p.y, p.x);
    float stripes = 0.5 + 0.1 * angle;
    o = vec4(vec3(stripes + smoothly), 1.0);
})");
    const std::vector<Parting> partings =
        partingsBehindColor(run.outline, run.trace, run.evaluator.probe(run.inputs, {3, 6}));
    ASSERT_EQ(partings.size(), 1U);
    EXPECT_EQ(partings[0].kind, Parting::Kind::Jump);
    EXPECT_EQ(run.outline.lineOf(run.trace.events[partings[0].at.own].site), run.lineWith("atan"));
    EXPECT_TRUE(partingsBehindColor(run.outline, run.trace, run.evaluator.probe(run.inputs, {4, 5}))
                    .empty());
}

TEST(TwoPixels, FindTheBranchThatChoseTheColourPastOneThatDidNotMatter) {
    Inspected run(R"(void main() {
    float spare = 0.0;
    if (gl_FragCoord.x > 4.0) spare = 1.0;
    vec3 color = vec3(0.0, 0.0, 1.0);
    if (gl_FragCoord.x < 3.75) color = vec3(1.0, 0.0, 0.0);
    o = vec4(0.5 * color, 1.0);
})");
    const std::vector<Parting> partings =
        partingsBehindColor(run.outline, run.trace, run.evaluator.probe(run.inputs, {4, 5}));
    ASSERT_FALSE(partings.empty());
    EXPECT_EQ(partings[0].kind, Parting::Kind::Branch);
    EXPECT_EQ(run.outline.lineOf(run.trace.events[partings[0].at.own].site), run.lineWith("3.75"));
}

TEST(TwoPixels, FindAnotherMaterialAndTheSeamBeforeAThreshold) {
    Inspected run(R"(void main() {
    float material = 1.0;
    if (gl_FragCoord.x > 4.0) material = 2.0;
    float unused = floor(gl_FragCoord.y * 0.01 - 0.06);
    float angle = mod(gl_FragCoord.y * 0.01 - 0.06, 6.0);
    float shade = 0.1 * material;
    if (angle > 3.0) shade += 0.5 * angle;
    else shade -= angle;
    o = vec4(shade);
})");
    const auto lineAgainst = [&](Pixel pixel, Parting::Kind kind) {
        const Trace other = run.evaluator.probe(run.inputs, pixel);
        const std::vector<Parting> partings =
            earlyPartings(run.outline, run.trace, {run.outline, other, run.inputs});
        EXPECT_EQ(partings.size(), 1U);
        EXPECT_EQ(partings.at(0).kind, kind);
        return run.outline.lineOf(run.trace.events[partings.at(0).at.own].site);
    };
    EXPECT_EQ(lineAgainst({4, 5}, Parting::Kind::Constant), run.lineWith("material = 1.0"));
    EXPECT_EQ(lineAgainst({3, 6}, Parting::Kind::Jump), run.lineWith("mod("));
}

TEST(TwoPixels, NameBothIterationsWhereTheirLoopsEndApart) {
    Inspected run(R"(void main() {
    for (int i = 0; i < int(gl_FragCoord.x); i++)
        o = vec4(i);
})");
    const Trace other = run.evaluator.probe(run.inputs, {7, 5});
    const Occurrences shown(run.outline, run.trace);
    std::vector<LineValues> lines =
        lineValues(shown, run.inputs, 0, run.lineWith("o = vec4").number);
    addOtherValues(lines, shown, {run.outline, other, run.inputs});
    EXPECT_EQ(lines.at(0).label(shown), "iteration 3 of 3, against iteration 7 of 7");
}

TEST(TwoVersions, LinesKeepTheirPlacesThroughEdits) {
    const SourceFile before("a", "one\ntwo = 2;\nthree\nfour\nfive", FileRole::Author);
    const SourceFile after("a", "new\n  one\nother\ntwo = 22;\nthree\nfive\nsix", FileRole::Author);
    EXPECT_EQ(matchLines(before, after), (std::vector{2, 4, 5, 5, 6}));
}

TEST(TwoVersions, ShowEachLinesOldValueAndTheFirstChange) {
    const Inspected kept("void main() {\nfloat a = 1.0;\nfloat b = a + 1.0;\no = vec4(b); }");
    const Inspected run(
        "void main() {\nfloat c = 7.0;\nfloat a = 1.0;\nfloat b = a + c;\no = vec4(b); }");
    const std::vector<SiteId> sites = matchSites(run.outline, kept.outline);
    const OtherRun other{kept.outline, kept.trace, kept.inputs, sites};
    EXPECT_EQ(run.trace.events[firstChange(run.outline, run.trace, other).value().own].site,
              run.siteOn("float b"));

    const Occurrences shown(run.outline, run.trace);
    std::vector<LineValues> lines =
        lineValues(shown, run.inputs, 0, run.lineWith("float c").number);
    addOtherValues(lines, shown, other);
    EXPECT_EQ(lines.at(0).values.at(0).other, "new");
    EXPECT_FALSE(lines.at(1).values.at(0).differs);
    EXPECT_EQ(lines.at(2).values.at(0).other, "  2.000");
    EXPECT_TRUE(lines.at(2).values.at(0).differs);
}

}  // namespace
}  // namespace fragscope
