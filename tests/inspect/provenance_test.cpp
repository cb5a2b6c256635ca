#include "inspect/provenance.h"

#include <gtest/gtest.h>

#include "inspect/inspected.h"
#include "inspect/why.h"

namespace fragscope {
namespace {

/// At pixel 3,5 the second call of `scene` is the nearer, and its box wins.
constexpr const char* kTwoLooks = R"(
vec2 nearer(vec2 a, vec2 b) { return a.x < b.x ? a : b; }
vec2 scene(float x) {
    vec2 hit = vec2(100.0, 0.0);
    hit = nearer(hit, vec2(abs(x - 50.0), 1.0));
    hit = nearer(hit, vec2(abs(x - 3.0), 2.0));
    hit = nearer(hit, vec2(abs(x - 90.0), 3.0));
    return hit;
}
void main() {
    vec2 far = scene(gl_FragCoord.x + 40.0);
    vec2 near = scene(gl_FragCoord.x);
    vec2 best = nearer(far, near);
    vec3 color = vec3(0.5, 0.5, 0.5);
    if (best.y > 1.5) color = vec3(1.0, 0.0, 0.0);
    float light = gl_FragCoord.y * 0.1;
    color *= light;
    o = vec4(color, 1.0);
})";

/// The line of the write behind what stands at this text, and its label.
std::string behind(const Inspected& run, const std::string& text,
                   std::optional<std::uint32_t> scalar = {}) {
    const Dataflow dataflow(run.outline, run.trace);
    const Occurrences shown(run.outline, run.trace);
    const EventId write =
        writeBehind(dataflow, strandOf(dataflow, shown.eventOf(run.siteAt(text)), scalar)).event;
    const std::string label = shown.labelOf(write);
    return describeEvent(run.outline, run.trace, write) + (label.empty() ? "" : "; " + label);
}

TEST(Provenance, FindsTheWriteInTheRightIteration) {
    const Inspected run(R"(void main() {
    float least = 99.0;
    for (int i = 0; i < 8; i++) least = min(least, abs(gl_FragCoord.x - float(i) - 0.25));
    o = vec4(least);
})");
    EXPECT_EQ(behind(run, "least);"), "least = 0.25; iteration 4 of 8");
}

TEST(Provenance, GoesThroughParametersAndOutArguments) {
    const Inspected run(R"(
void fill(float given, out float twice) { twice = 2.0 * given; }
void main() {
    float first = gl_FragCoord.x + 1.0;
    float result;
    fill(first, result);
    o = vec4(result + 0.0);
})");
    EXPECT_EQ(behind(run, "result + 0.0"), "twice = 9");
    EXPECT_EQ(behind(run, "given; }"), "first = 4.5");
}

TEST(Provenance, TellsTheComponentsOfAVectorApart) {
    const Inspected run(R"(void main() {
    vec2 p = gl_FragCoord.xy;
    p.y = 7.0 * p.x;
    o = vec4(p, 0.0, 1.0);
})");
    EXPECT_EQ(behind(run, "p, 0.0", 0), "p = (3.5, 5.5)");
    EXPECT_EQ(behind(run, "p, 0.0", 1), "p = (3.5, 24.5)");
}

TEST(Provenance, ThePathLeadsFromTheColourThroughItsConditionToTheWinner) {
    const Inspected run(kTwoLooks);
    const Dataflow dataflow(run.outline, run.trace);
    const std::vector<EventId> path = shortPathFrom(dataflow, strandOfOutput(dataflow));
    std::vector<Line> lines;
    lines.reserve(path.size());
    for (const EventId event : path)
        lines.push_back(run.outline.lineOf(run.trace.events[event].site));
    EXPECT_LE(lines.size(), 10U);
    EXPECT_EQ(lines.front(), run.lineWith("o = vec4(color"));
    auto at = lines.begin();
    for (const char* text : {"color *= light", "if (best.y", "x - 3.0"}) {
        at = std::find(at, lines.end(), run.lineWith(text));
        ASSERT_NE(at, lines.end()) << text;
    }
    EXPECT_EQ(Occurrences(run.outline, run.trace).labelOf(path[at - lines.begin()]),
              "call 2 of 2, from `main`");
}

TEST(Provenance, ANanLeadsToTheOperandThatIsOne) {
    const Inspected run(R"(void main() {
    float flow = sqrt(-gl_FragCoord.y);
    float phase = gl_FragCoord.x * 2.0;
    float wave = flow + phase;
    o = vec4(wave);
})");
    const Dataflow dataflow(run.outline, run.trace);
    const EventId last = shortPathFrom(dataflow, strandOfOutput(dataflow)).back();
    EXPECT_EQ(run.outline.lineOf(run.trace.events[last].site), run.lineWith("float flow"));
}

TEST(Provenance, BlackLeadsToTheFactorThatIsZeroAndOnToWhatWasClamped) {
    const Inspected run(R"(void main() {
    float facing = -gl_FragCoord.y;
    float light = max(facing, 0.0);
    vec3 color = vec3(0.5, 0.25, 0.1) * gl_FragCoord.x;
    o = vec4(color * light, 1.0);
})");
    const Dataflow dataflow(run.outline, run.trace);
    const std::vector<EventId> path = shortPathFrom(dataflow, strandOfOutput(dataflow));
    ASSERT_EQ(path.size(), 2U);
    EXPECT_EQ(describeEvent(run.outline, run.trace, path[1]), "light = 0");
    const std::vector<Source> sources = sourcesOf(dataflow, strandOf(dataflow, path[1]), true);
    ASSERT_EQ(sources.size(), 1U);
    EXPECT_EQ(describeEvent(run.outline, run.trace, sources[0].write.event), "facing = -5.5");
}

TEST(Provenance, LitLinesShowTheCallThatFedTheColour) {
    const Inspected run(kTwoLooks);
    Occurrences shown(run.outline, run.trace);
    const SiteId box = run.siteOn("x - 3.0");
    const SiteId loser = run.siteOn("x - 90.0");
    EXPECT_EQ(floatOf(siteValue(shown, box).words[0]), 6.5F);
    shown.prefer(whyOutput(Dataflow(run.outline, run.trace)).events, {}, kNoSite);
    for (const SiteId site : {box, loser}) {
        EXPECT_EQ(floatOf(siteValue(shown, site).words[0]), 0.5F);
        EXPECT_FALSE(siteValue(shown, site).elsewhere);
    }
}

TEST(Provenance, PinsLeaveOutTheLastIteration) {
    const Inspected run("void main() {\nfor (int i = 0; i < 3; i++)\no.x += gl_FragCoord.x;\n}");
    const SiteId site = run.siteOn("o.x +=");
    const Occurrences usual(run.outline, run.trace);
    EXPECT_TRUE(usual.fewestPinsTo(usual.eventOf(site)).empty());
    const std::vector<Pin> second{{run.loopOn("for"), 1}};
    EXPECT_EQ(usual.fewestPinsTo(Occurrences(run.outline, run.trace, second).eventOf(site)),
              second);
}

}  // namespace
}  // namespace fragscope
