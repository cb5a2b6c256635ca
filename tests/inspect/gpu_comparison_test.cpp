#include "inspect/gpu_comparison.h"

#include <nlohmann/json.hpp>

#include "inspect/gpu_run.h"
#include "inspect/probe_report.h"
#include "inspected.h"

namespace fragscope {
namespace {

/// A driver that is exact, but for being given its own value of the uniform `drift`.
GpuTrace driverRun(Inspected& run, double drift = 0) {
    Inputs inputs = run.inputs;
    if (drift != 0) {
        EXPECT_FALSE(setUniform(*run.shader, "drift", std::array{drift}, inputs));
    }
    const Trace trace = run.evaluator.probe(inputs, run.trace.pixel);
    GpuTrace gpu{.color = trace.color, .discarded = trace.discarded};
    FrameId frame = 1;
    for (EventId event = 0; event < trace.events.size(); ++event) {
        for (; frame < trace.frames.size() && trace.frames[frame].firstEvent <= event; ++frame) {
            if (isCall(run.outline.site(trace.frames[frame].site)))
                gpu.steps.push_back({trace.frames[frame].site});
        }
        const SiteId whole = run.outline.program().wholeOf(trace.events[event].site);
        if (!run.outline.site(whole).isStep()) continue;
        gpu.steps.push_back(
            {trace.events[event].site, {trace.valueOf(event).begin(), trace.valueOf(event).end()}});
    }
    return gpu;
}

TEST(GpuComparison, AllowsAThousandth) {
    Inspected run(
        "uniform float drift;\nvoid main() {\nfloat small = drift;\nfloat big = 1000.0 * (1.0 + "
        "drift);\no = vec4(small); }");
    EXPECT_EQ(compareWithGpu(run.outline, run.trace, driverRun(run, 0.0009)).summary, "GPU agrees");
    const GpuTrace gpu = driverRun(run, 0.0011);
    EXPECT_EQ(compareWithGpu(run.outline, run.trace, gpu).summary, "GPU differs at line 4");
    const auto json =
        nlohmann::json::parse(probeJson(run.outline, run.trace, {.gpu = &gpu}))["gpu"];
    EXPECT_EQ(
        json["firstDifference"],
        nlohmann::json::parse(
            R"({"file": "a.frag", "line": 4, "name": "small", "cpu": [0], "gpu": [0.0011], "cause": "precision"})"));
    EXPECT_EQ(json["steps"].size(), 3U);
    EXPECT_EQ(json["color"][0], 0.0011);
}

TEST(GpuComparison, NamesTheLikelyCause) {
    const std::vector<std::pair<std::string, DifferenceCause>> cases{
        {"float v = fract(sin(x) * 43758.5453);", DifferenceCause::SineHash},
        {"float s = sin(x);\nfloat v = fract(43758.5453 * s);", DifferenceCause::SineHash},
        {"float v = drift > 0.0 ? 4.0 : pow(-x, 2.0);", DifferenceCause::Undefined},
        {"float v = dFdx(gl_FragCoord.x * drift) * 1e4;", DifferenceCause::Derivative},
        {"bool v = x > 3.5;", DifferenceCause::Threshold},
        {"int v = int(7.5 - x);", DifferenceCause::Threshold},
        {"float v = (x - 3.5) * 1e4;", DifferenceCause::Precision}};
    for (const auto& [body, cause] : cases) {
        Inspected run("uniform float drift;\nvoid main() {\nfloat x = gl_FragCoord.x + drift;\n" +
                      body + "\n}");
        const GpuComparison comparison =
            compareWithGpu(run.outline, run.trace, driverRun(run, 1e-5));
        ASSERT_TRUE(comparison.difference) << body;
        EXPECT_EQ(run.outline.lineOf(comparison.difference->site), run.lineWith(" v = ")) << body;
        EXPECT_EQ(causeName(comparison.difference->cause), causeName(cause)) << body;
    }
}

TEST(GpuComparison, NeverClaimsMoreThanItCompared) {
    Inspected run("void main() {\nfloat a = 1.0;\nfloat b = 2.0;\no = vec4(a); }");
    const auto verdictAfter = [&](auto change) {
        GpuTrace gpu = driverRun(run);
        change(gpu);
        return compareWithGpu(run.outline, run.trace, gpu);
    };
    const GpuComparison cut = verdictAfter([](GpuTrace& gpu) {
        gpu.steps.pop_back();
        gpu.complete = false;
    });
    EXPECT_EQ(cut.verdict, GpuVerdict::AgreesSoFar);
    EXPECT_EQ(cut.detail, "The first 2 steps agree. The comparison stops at line 4.");
    EXPECT_EQ(verdictAfter([](GpuTrace& gpu) { gpu.steps.pop_back(); }).verdict,
              GpuVerdict::Differs);
    EXPECT_EQ(verdictAfter([](GpuTrace& gpu) { gpu.color[1] = 0; }).verdict,
              GpuVerdict::ColorDiffers);
    EXPECT_EQ(verdictAfter([](GpuTrace& gpu) { gpu.colorChanged = true; }).verdict,
              GpuVerdict::Unreliable);
    EXPECT_EQ(verdictAfter([](GpuTrace& gpu) { gpu.steps[1].value[0] = wordOf(INFINITY); }).verdict,
              GpuVerdict::Differs);
}

TEST(GpuComparison, FollowsTheGpuThroughItsOwnCallsAndLoops) {
    const std::string text = R"(
        uniform float drift;
        float twice(float x) { return 2.0 * x; }
        float sum(int n) {
            float total = 0.0;
            for (int i = 0; i < n; i++) {
                int j = 0;
                do {
                    total += twice(float(i)) + twice(1.0);
                } while (++j < 2);
                for (;;) { total += 1.0; if (int(total) % 3 == 0) break; }
            }
            return total;
        }
        float start = twice(0.5);
        void main() {
            float first = sum(drift > 0.0 ? 4 : 2);
            o = vec4(first + sum(1) + start);
        })";
    Inspected run(text);
    const Trace followed = traceOfGpu(run.outline, run.trace, driverRun(run, 1));
    ASSERT_FALSE(setUniform(*run.shader, "drift", std::array{1.0}, run.inputs));
    run.probe(run.trace.pixel);

    for (const std::vector<Pin>& pins : {std::vector<Pin>{},
                                         {{run.loopOn("int i"), 2}, {run.loopOn("do {"), 0}},
                                         {{run.siteAt("sum(1)")}}}) {
        const Occurrences expected(run.outline, run.trace, pins);
        const Occurrences actual(run.outline, followed, pins);
        for (const Outline::Entry& entry : run.outline.entries()) {
            if (entry.site == kNoSite || !run.outline.site(entry.site).isStep()) continue;
            EXPECT_EQ(siteValue(actual, entry.site).text(), siteValue(expected, entry.site).text())
                << entry.line.number;
            EXPECT_EQ(actual.labelOf(actual.eventOf(entry.site)),
                      expected.labelOf(expected.eventOf(entry.site)))
                << entry.line.number;
        }
    }
}

}  // namespace
}  // namespace fragscope
