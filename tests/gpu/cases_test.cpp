// Each shader in cases/ says what pixel 3,2 of an 8×8 frame is, after `expect:`.

#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "driver/comparison.h"
#include "driver/driver.h"
#include "driver/subject.h"
#include "eval/evaluator.h"
#include "support/files.h"

namespace fragscope {
namespace {

constexpr Pixel kCasePixel{3, 2};

class Case : public testing::TestWithParam<std::filesystem::path> {
protected:
    Subject subject_ = Subject::ofFile(GetParam(), 8, 8);
    Evaluator evaluator_{subject_.shader};
};

TEST_P(Case, DrawsWhatItExpects) {
    const std::string text = readWholeFile(GetParam());
    std::istringstream numbers(text.substr(text.find("expect:") + 7));
    std::array<float, 4> expected{};
    for (float& number : expected) ASSERT_TRUE(numbers >> number);

    const Raster drawn = drawInstrumented(subject_.shader, subject_.inputs);
    EXPECT_EQ(drawn.values[drawn.indexOf(kCasePixel)], expected);
    EXPECT_EQ(compareRasters(evaluator_.render(subject_.inputs), drawn, {}).first, "");
}

TEST_P(Case, TracesAsTheCpuDoes) {
    for (const Pixel pixel : {kCasePixel, Pixel{4, 7}}) {
        const GpuTrace gpu = traceInstrumented(subject_.shader, subject_.inputs, pixel);
        const Trace cpu = evaluator_.probe(subject_.inputs, pixel);
        EXPECT_EQ(compareTraces(*subject_.shader, cpu, gpu, {}), "");
        EXPECT_EQ(gpu.color, cpu.color);
        EXPECT_EQ(gpu.discarded, cpu.discarded);
        EXPECT_TRUE(gpu.complete);
        EXPECT_FALSE(gpu.colorChanged);
        const Trace replayed = evaluator_.probe(subject_.inputs, pixel, &gpu);
        EXPECT_TRUE(replayed.replay.value().whole);
        EXPECT_EQ(replayed.words, cpu.words);
    }
}

INSTANTIATE_TEST_SUITE_P(, Case, testing::ValuesIn(filesUnder("tests/gpu/cases", ".frag")),
                         [](const auto& file) { return file.param.stem().string(); });

TEST(Picture, OfEachPartWrittenMatchesTheCpu) {
    const auto [shader, inputs] =
        Subject::ofFile(repositoryPath("tests/gpu/cases/parts_written.frag"), 8, 8);
    Evaluator evaluator(shader);
    // At kCasePixel, in the order of the text.
    const std::vector<std::array<float, 4>> expected{
        {3.5, 2.5, 0.5, 0},   {7, 5, 0.5, 0}, {1}, {3},
        {0.25, 0.5, 0.75, 0}, {1, 2, 2.5, 0}, {6}, {3.5}};
    std::vector<std::array<float, 4>> drawn;
    for (SiteId site = 0; site < shader->fragment->sites.size(); ++site) {
        if (shader->fragment->sites[site].kind != SiteKind::Part) continue;
        const Raster gpu = drawInstrumented(shader, inputs, {.selector = Selector{site}});
        drawn.push_back(gpu.values[gpu.indexOf(kCasePixel)]);
        const Raster cpu = evaluator.render(inputs, {.selector = Selector{site}});
        EXPECT_EQ(compareRasters(cpu, gpu, {}).first, "");
    }
    EXPECT_EQ(drawn, expected);
}

TEST(Picture, OfEverySiteMatchesTheCpu) {
    const auto [shader, inputs] =
        Subject::ofFile(repositoryPath("tests/gpu/cases/calls_and_loops.frag"), 8, 8);
    Evaluator evaluator(shader);
    const Trace trace = evaluator.probe(inputs, kCasePixel);
    std::set<SiteId> sites;
    for (const Event& event : trace.events) sites.insert(event.site);
    EXPECT_GT(sites.size(), 70U);
    for (const SiteId site : sites) {
        const GpuFrameRequest request{.selector = Selector{site}};
        const Span span = shader->fragment->sites[site].span;
        const std::string text = shader->files[0].text().substr(span.begin, span.end - span.begin);
        SCOPED_TRACE(text);
        if (text == "p[i++]") {
            // It is both written and read, and cannot be evaluated twice. The CPU draws it.
            EXPECT_EQ(sharedGpu().startFrame(shader, inputs, request)->finish(), GpuStatus::Failed);
            continue;
        }
        const Raster cpu = evaluator.render(inputs, {.selector = request.selector});
        EXPECT_EQ(compareRasters(cpu, drawInstrumented(shader, inputs, request), {}).first, "");
    }
}

}  // namespace
}  // namespace fragscope
