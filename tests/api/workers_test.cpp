// A page's Engine and its workers', with the script's part played here.

#include "script.h"

namespace fragscope::api {
namespace {

const std::string kSlowShader = R"(#version 300 es
precision highp float;
uniform sampler2D image; // @texture noise
uniform float gain; // @range 0 4 @default 1
out vec4 color;
void main() {
    color = texture(image, gl_FragCoord.xy / 90.0);
    for (int i = 0; i < 40000; i++) color = fract(color * 1.01 + gain * sin(color.yzwx));
})";

struct WorkerCore {
    Engine engine{nullptr, nullptr};
    Script script{engine};
};

struct SharedPage : FigurePage {
    SharedPage() {
        figure.ask("setAttribute", {{"name", "size"}, {"text", "2 2"}});
        load(kSlowShader);
        figure.ask("setAttribute", {{"name", "size"}, {"text", "32 96"}});
    }

    bool step() { return figure.ask("update", {{"seconds", 0}, {"budgetSeconds", 0}}); }
    void workUntilOffered() {
        while (page.ask("wantsWorkers") == false) ASSERT_TRUE(step());
    }
    /// Returns the parcel's size, or 0 if there was no band to give.
    std::size_t order(int number) {
        const Json order = page.ask("orderWorker", {{"worker", number}});
        if (!order.contains("band")) return 0;
        Script& worker = workers[number].script;
        worker.attachments = {{page.bytesOf(order["band"])}};
        worker.ask("beginBand", {{"band", {{"$bytes", 0}}}});
        return worker.attachments[0].data.size();
    }
    void report(int number) {
        Script& worker = workers[number].script;
        const Json result = worker.ask("advanceBand", {{"budgetSeconds", 3600}});
        page.attachments = {{worker.bytesOf(result)}};
        page.ask("finishBand", {{"worker", number}, {"result", {{"$bytes", 0}}}});
    }

    std::array<WorkerCore, 2> workers;
};

ByteList drawnAlone(double gain, const char* size) {
    SharedPage alone;
    alone.figure.ask("setAttribute", {{"name", "size"}, {"text", size}});
    alone.figure.ask("setUniform", {{"name", "gain"}, {"values", {gain}}});
    alone.settle();
    return alone.shown.fromCpu.rgba;
}

TEST(Workers, DrawThePictureThatThePageWouldAndGetEachImageOnce) {
    SharedPage shared;
    shared.workUntilOffered();
    const std::size_t first = shared.order(0);
    ASSERT_GT(shared.order(1), 0U);
    EXPECT_EQ(shared.order(1), 0U) << "it has one already";
    shared.report(1);
    shared.report(0);
    for (std::size_t size = shared.order(0); size > 0; size = shared.order(0)) {
        EXPECT_LT(size, first / 10);
        shared.report(0);
    }
    shared.step();
    EXPECT_EQ(shared.shown.fromCpu.rgba, drawnAlone(1, "32 96"));
}

TEST(Workers, ALateResultAndALostWorkerDoNoHarm) {
    SharedPage shared;
    shared.workUntilOffered();
    ASSERT_GT(shared.order(0), 0U);
    ASSERT_GT(shared.order(1), 0U);
    shared.figure.ask("setUniform", {{"name", "gain"}, {"values", {2}}});
    shared.figure.ask("setAttribute", {{"name", "size"}, {"text", "32 80"}});
    shared.step();
    shared.workUntilOffered();
    shared.report(0);
    shared.page.ask("dismissWorker", {{"worker", 1}});
    ASSERT_GT(shared.order(0), 0U);
    shared.page.ask("dismissWorker", {{"worker", 0}});
    shared.settle();
    EXPECT_EQ(shared.shown.fromCpu.rgba, drawnAlone(2, "32 80"));
}

}  // namespace
}  // namespace fragscope::api
