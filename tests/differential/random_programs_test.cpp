#include <gtest/gtest.h>

#include "differential/random_program.h"
#include "differential/thorough.h"
#include "driver/comparison.h"
#include "driver/driver.h"
#include "driver/subject.h"
#include "eval/evaluator.h"

namespace fragscope {
namespace {

/// Picks an occurrence that the traced pixel had, pinned to some of the frames around it.
Selector selectorWithin(const Trace& trace, unsigned seed) {
    const Event& event =
        trace.events[(seed * 7919 + trace.events.size() / 2) % trace.events.size()];
    Selector selector{event.site};
    for (FrameId id = event.frame; id != 0; id = trace.frames[id].parent, seed /= 2) {
        const TraceFrame& frame = trace.frames[id];
        if (seed % 2 == 1) selector.pins.push_back({frame.site, frame.iteration});
    }
    return selector;
}

class RandomProgram : public testing::TestWithParam<unsigned> {};

TEST_P(RandomProgram, AgreesBetweenQuadTilesAndDriver) {
    const std::string text = randomProgram(GetParam());
    const auto [shader, inputs] = Subject::ofText(text, 18, 10);
    Evaluator evaluator(shader);
    const Raster tiles = evaluator.render(inputs);
    EXPECT_EQ(compareRasters(tiles, drawOriginal(*shader, inputs), {}).first, "");
    EXPECT_EQ(compareRasters(tiles, drawInstrumented(shader, inputs), {}).first, "");

    for (const Pixel pixel : {Pixel{0, 0}, {5, 2}, {10, 7}, {17, 9}}) {
        const Trace quad = evaluator.probe(inputs, pixel);
        EXPECT_EQ(quad.color, tiles.values[tiles.indexOf(pixel)]);
        EXPECT_EQ(quad.discarded, (tiles.flags[tiles.indexOf(pixel)] & kDiscarded) != 0);
        const GpuTrace driver = traceInstrumented(shader, inputs, pixel, 600);
        EXPECT_EQ(compareTraces(*shader, quad, driver, {}), "");
        EXPECT_FALSE(driver.colorChanged);
    }

    const Selector selector = selectorWithin(evaluator.probe(inputs, {5, 2}), GetParam());
    const Raster picture = evaluator.render(inputs, {.selector = selector});
    EXPECT_NE(picture.flags[picture.indexOf({5, 2})] & kReached, 0);
    const Raster drawn = drawInstrumented(shader, inputs, {.selector = selector});
    // A float rounds a large integer, and drivers may round it either way.
    EXPECT_EQ(compareRasters(picture, drawn, {0, 1.2e-7}).first, "") << "site " << selector.site;
    if (HasFailure()) ADD_FAILURE() << text;
}

INSTANTIATE_TEST_SUITE_P(, RandomProgram, testing::Range(0U, thorough() ? 100U : 4U));

}  // namespace
}  // namespace fragscope
