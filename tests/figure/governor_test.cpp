#include "figure/governor.h"

#include <gtest/gtest.h>

namespace fragscope {
namespace {

constexpr DrawingPace kSlowFrame{true, 0.3, 1, true};
constexpr DrawingPace kQuickFrame{true, 0.01, 1, true};

TEST(Governor, WaitsForThreeSlowFramesInARow) {
    Governor governor;
    for (const DrawingPace& pace : {kSlowFrame, kSlowFrame, kQuickFrame, kSlowFrame, kSlowFrame})
        governor.observe(pace);
    EXPECT_EQ(governor.coarseness(), 1);
    governor.observe(kSlowFrame);
    EXPECT_EQ(governor.coarseness(), 2);
}

TEST(Governor, GivesUpOnAStillOnlyIfItIsUnderHalfDoneAfterThreeSeconds) {
    const std::pair<DrawingPace, int> cases[]{{{false, 2.9, 0.01}, 1},
                                              {{false, 3.1, 0.6}, 1},
                                              {{false, 3.1, 0.4}, 2},
                                              {{false, 3.1, 0.01}, 4},
                                              {{true, 9, 1}, 1}};
    for (const auto& [pace, coarseness] : cases) {
        Governor governor;
        governor.observe(pace);
        EXPECT_EQ(governor.coarseness(), coarseness) << pace.seconds << " " << pace.progress;
    }
}

TEST(Governor, AShaderOnTheBorderSettles) {
    Governor governor;
    std::vector<int> history;
    for (int frame = 0; frame < 100; ++frame) {
        governor.observe(governor.coarseness() == 1 ? kSlowFrame : kQuickFrame);
        history.push_back(governor.coarseness());
    }
    EXPECT_EQ(history[3], 1);
    EXPECT_EQ(std::vector(history.begin() + 50, history.end()), std::vector(50, 2));
}

TEST(Governor, HasALimitAndYieldsToTheReaderUntilTheNextShader) {
    constexpr DrawingPace kHopeless{false, 10, 0};
    Governor governor;
    for (int i = 0; i < 10; ++i) governor.observe(kHopeless);
    EXPECT_EQ(governor.coarseness(), 32);
    governor.restart(true);
    EXPECT_EQ(governor.coarseness(), 32);
    governor.insist();
    governor.observe(kHopeless);
    EXPECT_EQ(governor.coarseness(), 1);
    governor.restart(false);
    governor.observe(kHopeless);
    EXPECT_EQ(governor.coarseness(), 4);
}

}  // namespace
}  // namespace fragscope
