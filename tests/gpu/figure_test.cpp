// A Figure that has a GPU to ask.

#include <gtest/gtest.h>

#include "driver/driver.h"
#include "driver/subject.h"
#include "figure/tool_view.h"
#include "figure/view.h"

namespace fragscope {
namespace {

struct AskingFigure : Figure {
    AskingFigure() : Figure(nullptr, &sharedGpu()) {
        load({{"a.frag", {{"a.frag", kTestHeader + std::string(R"(uniform float time;
void main() { float x = gl_FragCoord.x + time; color = vec4(x); })")}}}});
        apply(PinPixel{{3, 3}});
    }

    void awaitGpu(double seconds = 0) {
        do {
            update(seconds, Deadline::after(3600));
        } while (gpuStatus(*this).mood == GpuMood::Waiting);
    }
    [[nodiscard]] float x() const { return floatOf(readValue(*this, "x").value().words[0]); }
};

TEST(FigureWithGpu, ShowsTheGpusRunOnlyWhileItIsOfTheProbedPixel) {
    AskingFigure figure;
    figure.apply(OpenTool{{.tool = toolNamed("gpu"), .followGpu = true}});
    figure.awaitGpu();
    EXPECT_EQ(gpuStatus(figure).summary, "GPU agrees");
    EXPECT_TRUE(figure.showsGpuRun());
    EXPECT_EQ(figure.x(), 3.5F);

    figure.apply(PinPixel{{7, 3}});
    EXPECT_FALSE(figure.showsGpuRun());
    EXPECT_EQ(gpuStatus(figure).mood, GpuMood::Waiting);
    figure.awaitGpu();
    EXPECT_TRUE(figure.showsGpuRun());
    EXPECT_EQ(figure.x(), 7.5F);

    figure.apply(OpenTool{{toolNamed("why")}});
    EXPECT_FALSE(figure.showsGpuRun());
    figure.setGpu(nullptr);
    figure.awaitGpu();
    EXPECT_EQ(gpuStatus(figure).summary, "GPU not checked");
}

TEST(FigureWithGpu, AnAnswerThatTheClockHasPassedSaysWhenItWasAsked) {
    AskingFigure figure;
    figure.apply(OpenTool{{.tool = toolNamed("gpu"), .followGpu = true}});
    figure.apply(SetTime{2});
    figure.awaitGpu();
    figure.apply(SetPlaying{true});
    figure.awaitGpu(0.5);
    EXPECT_EQ(gpuStatus(figure).summary, "GPU agrees (at 2 s)");
    EXPECT_FALSE(figure.showsGpuRun());
    EXPECT_EQ(figure.x(), 6.0F);
}

}  // namespace
}  // namespace fragscope
