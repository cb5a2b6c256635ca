// A Figure that has a GPU to ask.

#include <gtest/gtest.h>

#include "driver/driver.h"
#include "driver/subject.h"
#include "figure/tool_view.h"
#include "figure/view.h"

namespace fragscope {
namespace {

constexpr const char* kPlain = R"(uniform float time;
void main() { float x = gl_FragCoord.x + time; color = vec4(x); })";

/// No two reductions of so large an angle agree, so the branch depends on the driver.
constexpr const char* kHashed = R"(uniform float time;
void main() {
    float x = fract(sin((gl_FragCoord.x + time) * 3.1e9) * 43758.5453);
    if (x > 0.5) {
        color = vec4(1, 0, 0, 1);
    } else {
        color = vec4(0, 0, 1, 1);
    }
})";

struct AskingFigure : Figure {
    explicit AskingFigure(const char* body) : Figure(nullptr, &sharedGpu()) {
        load({{"a.frag", {{"a.frag", kTestHeader + std::string(body)}}}});
        apply(PinPixel{{3, 3}});
    }

    void awaitGpu(double seconds = 0) {
        do {
            update(seconds, Deadline::after(3600));
        } while (gpuStatus(*this).mood == GpuMood::Waiting);
    }

    /// Pins a pixel at which the driver takes the other branch than the CPU. Returns its red.
    float pinWhereTheyPart() {
        const Raster drawn = drawInstrumented(shader(), inputs(), {Rect{0, 0, 64, 2}});
        for (int x = 0; x < 64; ++x) {
            if (evaluator().probe(inputs(), {x, 0}).color[0] == drawn.values[x][0]) continue;
            apply(PinPixel{{x, 0}});
            return drawn.values[x][0];
        }
        ADD_FAILURE() << "the driver's hash is the CPU's";
        return 0;
    }

    [[nodiscard]] float x() const { return floatOf(readValue(*this, "x").value().words[0]); }
};

TEST(FigureWithGpu, ShowsTheGpusRunUnaskedWhileItIsOfTheProbedPixel) {
    AskingFigure figure(kPlain);
    figure.awaitGpu();
    EXPECT_EQ(gpuStatus(figure).summary, "GPU's values");
    EXPECT_TRUE(figure.showsGpuRun());
    EXPECT_EQ(figure.x(), 3.5F);

    figure.apply(PinPixel{{7, 3}});
    figure.updateValues(Deadline::after(3600));
    EXPECT_EQ(gpuStatus(figure).summary, "CPU's values");
    EXPECT_EQ(figure.x(), 7.5F);
    figure.awaitGpu();
    EXPECT_TRUE(figure.showsGpuRun());
    EXPECT_EQ(figure.x(), 7.5F);

    figure.apply(OpenTool{{.tool = toolNamed("gpu"), .showsCpu = true}});
    EXPECT_FALSE(figure.showsGpuRun());
    figure.setGpu(nullptr);
    figure.awaitGpu();
    EXPECT_EQ(gpuStatus(figure).summary, "CPU's values");
}

TEST(FigureWithGpu, WhyFollowsTheBranchThatTheGpuTook) {
    AskingFigure figure(kHashed);
    const bool red = figure.pinWhereTheyPart() == 1;
    figure.apply(OpenTool{{toolNamed("why")}});
    figure.awaitGpu();
    EXPECT_EQ(gpuStatus(figure).mood, GpuMood::Warning);
    EXPECT_EQ(figure.x() > 0.5F, red);
    std::string lit;
    const LineMarks marks = lineMarks(figure);
    for (const Line line : marks.lit.value())
        lit += figure.shader()->files[0].lineText(line.number);
    EXPECT_EQ(lit.find("vec4(1, 0, 0, 1)") != std::string::npos, red);
    EXPECT_EQ(lit.find("vec4(0, 0, 1, 1)") != std::string::npos, !red);
}

TEST(FigureWithGpu, WhileTheClockRunsTheCpusValuesServeIfTheGpuAgreed) {
    AskingFigure figure(kPlain);
    figure.apply(SetTime{2});
    figure.awaitGpu();
    figure.apply(SetPlaying{true});
    figure.awaitGpu(0.5);
    EXPECT_EQ(gpuStatus(figure).summary, "CPU's values");
    EXPECT_EQ(figure.x(), 6.0F);
}

TEST(FigureWithGpu, WhileTheClockRunsTheGpuIsAskedAgainIfItDiffered) {
    AskingFigure figure(kHashed);
    figure.pinWhereTheyPart();
    figure.awaitGpu();
    const float first = figure.x();
    figure.apply(SetPlaying{true});
    figure.awaitGpu(0.5);
    EXPECT_TRUE(gpuStatus(figure).summary.starts_with("GPU's values at 0 s"));
    EXPECT_EQ(figure.x(), first);

    const auto answer = figure.gpuOpinion().answer;
    while (figure.gpuOpinion().answer == answer) figure.update(0.001, Deadline::after(3600));
    EXPECT_GT(figure.gpuOpinion().earlierTime.value(), 0.4);
}

}  // namespace
}  // namespace fragscope
