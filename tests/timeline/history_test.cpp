#include "timeline/playhead.h"

#include <gtest/gtest.h>

#include "draw/texel_storage.h"
#include "languages/check.h"

namespace fragscope {
namespace {

/// One texel that adds the mouse's x, and 1, to itself in each frame.
struct Counter : Crew {
    explicit Counter(std::size_t budgetBytes) {
        const auto shader = check({"a",
                                   {{"a", R"(void mainImage(out vec4 c, vec2 p) {
            c = texelFetch(iChannel0, ivec2(0), 0) + vec4(1, iMouse.x, 0, 0); })"}},
                                   "Buffer A"})
                                .shader;
        Inputs inputs = defaultInputs(*shader);
        inputs.width = inputs.height = 1;
        inputs.liveReads = {
            {inputs.uniforms[findUniform(*shader, "iChannel0")->offset], "Buffer A"}};
        history = std::make_shared<History>(
            Plan{{{"Buffer A", shader, std::make_shared<Evaluator>(shader), inputs, {1, 1}}}},
            InputRecord(), Machines{.crew = this});
        history->setBudget(budgetBytes);
        playhead.emplace(history);
    }

    std::unique_ptr<FrameJob> start(Evaluator& evaluator, const Inputs& inputs,
                                    FrameRequest request) override {
        ++framesRun;
        return evaluator.startFrame(inputs, std::move(request));
    }

    Texel at(int frame) {
        EXPECT_TRUE(playhead->advanceTo(frame, {INFINITY}));
        return texelOf(*playhead->buffersFor(1)[0].latest, 0, 0, 0, 0);
    }

    int framesRun = 0;
    std::shared_ptr<History> history;
    std::optional<Playhead> playhead;
};

TEST(History, StaysWithinItsBudgetAndStillReachesEveryFrame) {
    const std::size_t budget = InputRecord().bytes() + 8 * sizeof(Texel);
    Counter counter(budget);
    for (int frame = 0; frame < 2000; ++frame) {
        counter.at(frame);
        ASSERT_LE(counter.history->bytes(), budget);
    }
    EXPECT_EQ(counter.framesRun, 2000);
    for (const int frame : {1998, 3, 1500, 0, 2100}) EXPECT_EQ(counter.at(frame)[0], frame + 1);
}

TEST(History, StepsBackThroughAllFramesInAFewRunsOfEach) {
    Counter counter(InputRecord().bytes() + 8 * sizeof(Texel));
    for (int frame = 1000; frame >= 0; --frame) ASSERT_EQ(counter.at(frame)[0], frame + 1);
    // From frame 0 each time it would be 500,000.
    EXPECT_LT(counter.framesRun, 25'000);
}

TEST(History, InputInThePastChangesTheFramesFromThereOnForEveryPlayhead) {
    Counter counter(1 << 20);
    Playhead other(counter.history);
    EXPECT_TRUE(other.advanceTo(4, {INFINITY}));
    EXPECT_EQ(counter.at(50)[1], 0);
    counter.history->setInput(41, {.mouse = {{3, 0}}});
    EXPECT_TRUE(other.isAt(4));
    EXPECT_FALSE(counter.playhead->isAt(50));
    EXPECT_EQ(counter.at(50)[1], 30);
    EXPECT_EQ(counter.at(40)[1], 0);
}

}  // namespace
}  // namespace fragscope
