#include <gtest/gtest.h>

#include <algorithm>

#include "figure/frame_commands.h"
#include "inspect/format.h"
#include "session/session.h"

namespace fragscope {
namespace {

constexpr const char* kStepped = R"(#version 300 es
precision highp float; out vec4 color;
float twice(float v) {
  float sum = v + v;
  return sum;
}
void paint() { color = vec4(0.5); }
void main() {
  float total = 1.0;
  for (int i = 0; i < 2; i++) {
    float next = twice(total);
    total = next + 1.0;
  }
  if (total < 0.0)
    total = 0.0;
  paint();
}
)";

class Debugging : public testing::Test {
protected:
    void load(const std::string& text) {
        session.figure.load({{"a.frag", {{"a.frag", text}}}, {}});
        settle();
    }
    void settle() { session.updateValues(Deadline::after(60)); }
    /// Zero at the end of the run.
    [[nodiscard]] int line() const { return debugger.line().value_or(Line()).number; }
    std::vector<int> linesOfSteps(StepKind kind, bool backwards, int count) {
        std::vector<int> lines;
        while (count-- > 0) {
            debugger.step(kind, backwards);
            settle();
            lines.push_back(line());
        }
        return lines;
    }
    [[nodiscard]] std::string locals() const {
        std::string text;
        for (const ShownValue& value : debugger.locals()) {
            text += value.name + "=" + formatBrief(value.type, value.words) + " ";
        }
        return text;
    }

    Session session{nullptr, nullptr};
    Debugger& debugger = session.debugger;
};

using Lines = std::vector<int>;

TEST_F(Debugging, StepsIntoEveryStatementForwardsAndBackwards) {
    load(kStepped);
    Lines run{9, 10, 10, 11, 4, 5, 12, 10, 10, 11, 4, 5, 12, 10, 10, 14, 16, 7};
    EXPECT_EQ(linesOfSteps(StepKind::Into, false, 18), run);
    EXPECT_EQ(linesOfSteps(StepKind::Into, false, 2), (Lines{0, 0}));
    std::ranges::reverse(run);
    run.push_back(9);
    EXPECT_EQ(linesOfSteps(StepKind::Into, true, 19), run);
}

TEST_F(Debugging, StepsOverAndOutOfCalls) {
    load(kStepped);
    EXPECT_EQ(linesOfSteps(StepKind::Over, false, 5), (Lines{9, 10, 10, 11, 12}));
    EXPECT_EQ(linesOfSteps(StepKind::Over, true, 1), Lines{11});
    EXPECT_EQ(linesOfSteps(StepKind::Into, false, 1), Lines{4});
    EXPECT_EQ(linesOfSteps(StepKind::Out, false, 1), Lines{12});
    EXPECT_EQ(linesOfSteps(StepKind::Into, true, 1), Lines{5});
    EXPECT_EQ(linesOfSteps(StepKind::Out, true, 1), Lines{11});
}

TEST_F(Debugging, LocalsAreThoseInScopeJustBeforeTheStep) {
    load(kStepped);
    EXPECT_EQ(locals(), "total=7 color=(0.5, 0.5, 0.5, 0.5) ");
    debugger.runTo({0, 12});
    EXPECT_EQ(locals(), "total=1 i=0 next=2 ");
    debugger.runTo({0, 11});
    EXPECT_EQ(locals(), "total=3 i=1 ");
    debugger.runTo({0, 5});
    EXPECT_EQ(locals(), "v=3 sum=6 ");
    ASSERT_EQ(debugger.stack().size(), 2U);
    EXPECT_EQ(debugger.stack()[0].function->name, "twice");
    debugger.selectEntry(1);
    EXPECT_EQ(line(), 11);
    EXPECT_EQ(locals(), "total=3 i=1 ");
    debugger.runTo({0, 14});
    EXPECT_EQ(locals(), "total=7 ");
    EXPECT_FALSE(debugger.runTo({0, 15}));
    EXPECT_EQ(line(), 14);
}

TEST_F(Debugging, TheValuesBesideTheCodeAreOfTheSameIteration) {
    load(kStepped);
    const auto sum = [&] {
        const SiteId site = *session.figure.outline()->siteOfLine({0, 4});
        return floatOf(siteValue(*session.figure.occurrences(), site).words[0]);
    };
    EXPECT_EQ(sum(), 6);
    debugger.runTo({0, 4});
    EXPECT_EQ(sum(), 2);
    EXPECT_TRUE(session.figure.state().pinned);
    debugger.stop();
    EXPECT_EQ(sum(), 6);
    EXPECT_FALSE(session.figure.state().pinned);
}

TEST_F(Debugging, KeepsItsPlaceAtAnotherPixel) {
    load("void mainImage(out vec4 color, vec2 at) {\n float x = at.x;\n color = vec4(x);\n}");
    debugger.runTo({0, 3});
    session.figure.apply(PinPixel{{7, 2}});
    settle();
    EXPECT_EQ(line(), 3);
    EXPECT_EQ(debugger.stack().size(), 1U);
    EXPECT_NE(locals().find("x=7.5 "), std::string::npos) << locals();
}

TEST_F(Debugging, AnEditEndsTheSteppingAndAnErrorLeavesNothingToStep) {
    load(kStepped);
    debugger.runTo({0, 5});
    load("void main() { oops }");
    EXPECT_FALSE(debugger.stepping());
    EXPECT_FALSE(debugger.canStep());
    EXPECT_TRUE(debugger.locals().empty());
}

constexpr const char* kCounting = R"(precision highp float;
uniform sampler2D u_doubleBuffer0;
void main() {
  float count = texture2D(u_doubleBuffer0, vec2(0.5)).x;
#ifdef DOUBLE_BUFFER_0
  count += 1.0;
#endif
  gl_FragColor = vec4(count);
}
)";

TEST_F(Debugging, WaitsForAFrameKeepsItsPlaceInAnotherAndEndsInAnotherPass) {
    const auto runFrames = [&] {
        while (session.update(0, Deadline::after(60))) {
        }
    };
    const auto count = [&] { return debugger.locals().at(0).text(); };
    load(kCounting);
    session.figure.apply(FixSize{glm::ivec2(4, 4)});
    session.figure.apply(GoToFrame{2});
    ASSERT_FALSE(session.figure.hasFrame());
    debugger.step(StepKind::Into, false);
    EXPECT_FALSE(debugger.stepping());

    session.showPass("DOUBLE_BUFFER_0");
    runFrames();
    ASSERT_TRUE(debugger.runTo({0, 8}));
    EXPECT_EQ(std::stod(count()), 3);
    session.stepFrame(1);
    runFrames();
    EXPECT_EQ(line(), 8);
    EXPECT_EQ(std::stod(count()), 4);

    // With no call between them to tell the debugger.
    session.figure.apply(Restart{});
    debugger.step(StepKind::Over, true);
    EXPECT_FALSE(debugger.canStep());
    runFrames();
    EXPECT_EQ(line(), 8);
    EXPECT_EQ(std::stod(count()), 1);
    session.figure.apply(ShowPass{"Image"});
    debugger.step(StepKind::Over, true);
    EXPECT_FALSE(debugger.stepping());
}

}  // namespace
}  // namespace fragscope
