#include "eval/fixture.h"
#include "languages/check.h"

namespace fragscope {
namespace {

TEST(Limits, AnEndlessLoopExhaustsOnlyItsOwnPixels) {
    Runnable run("void main() { while (gl_FragCoord.x < 4.0) {} color = vec4(1); }");
    run.inputs.operationBudget = 10'000;
    const Raster frame = run.render();
    EXPECT_EQ(frame.flags[frame.indexOf({3, 5})], kCovered | kExhausted);
    EXPECT_EQ(frame.values[frame.indexOf({3, 5})], Color{});
    EXPECT_EQ(frame.flags[frame.indexOf({4, 5})], kCovered);
    EXPECT_EQ(frame.values[frame.indexOf({4, 5})], (Color{1, 1, 1, 1}));
    EXPECT_TRUE(run.probe({3, 5}).exhausted);
    EXPECT_FALSE(run.probe({4, 5}).exhausted);
}

TEST(Limits, TheBudgetCountsScalarOperations) {
    // 1 to declare i; 101 tests of 2; 100 times 2 for i++, 8 for the sum and 1 to go round.
    Runnable run("void main() { for (int i = 0; i < 100; i++) color += 1.0; }");
    constexpr std::uint32_t kOperations = 1 + 101 * 2 + 100 * 11;
    run.inputs.operationBudget = kOperations;
    EXPECT_EQ(run.probe().operations, kOperations);
    EXPECT_EQ(run.render().flags[0], kCovered);
    --run.inputs.operationBudget;
    EXPECT_TRUE(run.probe().exhausted);
    EXPECT_EQ(run.render().flags[0], kCovered | kExhausted);
}

TEST(Limits, AFrameCanStopAtTheFirstExhaustedTile) {
    Runnable run("void main() { for (;;) {} }");
    run.inputs.operationBudget = 1000;
    const Raster frame = run.render({.stopWhenExhausted = true});
    EXPECT_EQ(frame.flags.front(), kCovered | kExhausted);
    EXPECT_EQ(frame.flags.back(), 0);
}

TEST(Limits, ALongTileIsTriedOnOnePixelFirst) {
    Runnable run("void main() { for (int i = 0; i < 200000; i++) color.x += 1.0; }");
    run.inputs.width = 32;
    run.inputs.height = 16;
    EXPECT_EQ(run.render({.stopWhenExhausted = true}).values[0][0], 200'000);
    run.inputs.operationBudget = 1'300'000;
    EXPECT_EQ(
        std::ranges::count(run.render({.stopWhenExhausted = true}).flags, kCovered | kExhausted),
        1);
}

TEST(Limits, WhatBuiltinsExpandToCountsTowardsAShadersSize) {
    std::string text = "void main() { mat4 m = mat4(gl_FragCoord.x);";
    for (int count = 0; count < 8000; ++count) text += "m = inverse(m);";
    const Checked checked = check({"a.frag", {{"a.frag", Runnable::withHeader(text + "}")}}});
    ASSERT_FALSE(checked.shader);
    EXPECT_NE(checked.diagnostics[0].message.find("limit of 2,000,000"), std::string::npos);
}

TEST(Limits, ADiscardEndsALoopEvenWhenTheLaneIsKeptForDerivatives) {
    Runnable run("void main() { color.x = dFdx(gl_FragCoord.x); for (;;) discard; }");
    EXPECT_EQ(run.render().flags[0], kCovered | kDiscarded);
}

TEST(Limits, ACallTreeThatExplodesIsExhaustedAndNotInlined) {
    std::string text = "float f0(float x) { return x + 1.0; }";
    for (int level = 1; level <= 60; ++level) {
        const std::string inner = "f" + std::to_string(level - 1);
        text += "float f" + std::to_string(level) + "(float x) { return " + inner + "(" + inner +
                "(x)); }";
    }
    Runnable run(text +
                 "void main() { color = vec4(gl_FragCoord.x < 4.0 ? f60(0.0) : f12(0.0)); }");
    run.inputs.operationBudget = 50'000;
    const Raster frame = run.render({.rect = Rect{3, 0, 2, 1}});
    EXPECT_EQ(frame.flags[0], kCovered | kExhausted);
    EXPECT_EQ(frame.values[1][0], 4096);
    EXPECT_TRUE(run.probe().exhausted);
}

TEST(Limits, DeepCallsInDeepBlocksFitTheStack) {
    std::string text = "float f0(float x) { return x; }";
    for (int level = 1; level <= 100; ++level) {
        text += "float f" + std::to_string(level) + "(float x) " + std::string(200, '{') +
                "return 1.0 + f" + std::to_string(level - 1) + "(x);" + std::string(200, '}');
    }
    Runnable run(text + "void main() { color = vec4(f100(gl_FragCoord.x)); }");
    EXPECT_EQ(run.probe().color[0], 103.5F);
}

TEST(Limits, ALongSumIsNotNesting) {
    std::string sum = "x";
    for (int term = 1; term < 20'000; ++term) sum += "+x";
    Runnable run("void main() { float x = gl_FragCoord.x; color = vec4(" + sum + "); }");
    EXPECT_EQ(run.render({.rect = Rect{3, 5, 1, 1}}).values[0][0], 70'000);
}

TEST(Limits, ALongTraceIsCutButKeepsItsLastValues) {
    Runnable run(R"(float next(float x) { float grown = x + 1.0; return grown; }
        void main() {
            float total = 0.0;
            for (int i = 0; i < 70000; i++) total = next(total);
            float late = sqrt(-next(0.0));
            color = vec4(total);
        })");
    const Trace trace = run.probe();
    EXPECT_EQ(trace.color[0], 70'000);
    ASSERT_TRUE(trace.truncated);
    EXPECT_EQ(trace.cut, kMaxTraceEvents);
    EXPECT_EQ(trace.runsBySite[run.declarationOf("grown")], 70'001U);
    std::vector<float> kept;
    std::vector<std::uint32_t> iterations;
    for (EventId event = trace.cut; event < trace.events.size(); ++event) {
        if (trace.events[event].site != run.declarationOf("grown")) continue;
        kept.push_back(floatOf(trace.valueOf(event)[0]));
        iterations.push_back(
            trace.frames[trace.frames[trace.events[event].frame].parent].iteration);
    }
    EXPECT_EQ(kept, (std::vector<float>{70'000, 1}));
    EXPECT_EQ(iterations, (std::vector<std::uint32_t>{69'999, 0}));
    ASSERT_EQ(trace.hazards.size(), 1U);
    EXPECT_EQ(trace.hazards[0].event, HazardEvent::kPastTheCut);
}

}  // namespace
}  // namespace fragscope
