#include "inspect/gpu_comparison.h"

#include <nlohmann/json.hpp>

#include "inspect/hazards.h"
#include "inspect/probe_report.h"
#include "inspect/why.h"
#include "inspected.h"
#include "support/exact_driver.h"

namespace fragscope {
namespace {

/// A driver that is exact, but for being given its own value of the uniform `drift`.
GpuTrace driverRun(Inspected& run, double drift = 0) {
    Inputs inputs = run.inputs;
    if (drift != 0) {
        EXPECT_FALSE(setUniform(*run.shader, "drift", std::array{drift}, inputs));
    }
    return asGpuTrace(run.outline.program(), run.evaluator.probe(inputs, run.trace.pixel));
}

Trace replay(Inspected& run, const GpuTrace& gpu) {
    return run.evaluator.probe(run.inputs, run.trace.pixel, &gpu);
}

GpuComparison compare(Inspected& run, const GpuTrace& gpu) {
    return compareWithGpu(run.outline, run.trace, replay(run, gpu), gpu);
}

std::vector<GpuTrace::Record>& recordsOf(const Inspected& run, GpuTrace& gpu) {
    return gpu.records.at(laneInQuad(run.trace.pixel));
}

TEST(GpuComparison, AllowsAThousandth) {
    Inspected run(
        "uniform float drift;\nvoid main() {\nfloat small = 1.0 * drift;\nfloat big = 1000.0 * "
        "(1.0 + "
        "drift);\no = vec4(small); }");
    EXPECT_EQ(compare(run, driverRun(run, 0.0009)).summary, "GPU agrees");
    const GpuTrace gpu = driverRun(run, 0.0011);
    EXPECT_EQ(compare(run, gpu).summary, "GPU differs at line 4");
    const DriverRun both{gpu, replay(run, gpu)};
    const auto json =
        nlohmann::json::parse(probeJson(run.outline, run.trace, {.gpu = &both}))["gpu"];
    EXPECT_EQ(json["complete"], true);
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
        const GpuComparison comparison = compare(run, driverRun(run, 1e-5));
        ASSERT_TRUE(comparison.difference) << body;
        EXPECT_EQ(run.outline.lineOf(comparison.difference->site), run.lineWith(" v = ")) << body;
        EXPECT_EQ(causeName(comparison.difference->cause), causeName(cause)) << body;
    }
}

TEST(GpuComparison, NeverClaimsMoreThanItCompared) {
    Inspected run(
        "void main() {\nfloat a = gl_FragCoord.w * 0.5;\nfloat b = a + 1.0;\no = vec4(a * b); }");
    const auto after = [&](auto change) {
        GpuTrace gpu = driverRun(run);
        change(gpu, recordsOf(run, gpu));
        return compare(run, gpu);
    };
    const GpuComparison cut = after([](GpuTrace& gpu, auto& records) {
        records.pop_back();
        gpu.complete = false;
    });
    EXPECT_EQ(cut.verdict, GpuVerdict::AgreesSoFar);
    EXPECT_EQ(cut.detail,
              "The first 2 steps agree. The GPU's values stop at line 5, and the CPU worked out "
              "the rest from there.");
    const GpuComparison longer =
        after([](GpuTrace&, auto& records) { records.push_back(records.back()); });
    EXPECT_EQ(longer.verdict, GpuVerdict::AgreesSoFar);
    EXPECT_NE(longer.detail.find("could not follow"), std::string::npos);

    const GpuComparison changed = after([](GpuTrace& gpu, auto&) {
        gpu.color[1] = 0;
        gpu.colorChanged = true;
    });
    EXPECT_EQ(changed.verdict, GpuVerdict::ColorDiffers);
    EXPECT_FALSE(changed.gpuMadePixel);
    EXPECT_NE(changed.detail.find("Recording changed the GPU's colour"), std::string::npos);
    EXPECT_EQ(after([](GpuTrace& gpu, auto&) { gpu.colorChanged = true; }).verdict,
              GpuVerdict::Unreliable);
    EXPECT_EQ(
        after([](GpuTrace&, auto& records) { records[1].words[0] = wordOf(INFINITY); }).verdict,
        GpuVerdict::Differs);

    const GpuComparison lost = after([](GpuTrace& gpu, auto& records) {
        records.clear();
        gpu.complete = false;
        gpu.otherWinner = true;
    });
    EXPECT_EQ(lost.verdict, GpuVerdict::OtherWinner);
    EXPECT_FALSE(lost.gpuMadePixel);
}

TEST(GpuComparison, WarnsOnlyOfAColourThatVisiblyDepends) {
    Inspected run("uniform float drift;\nvoid main() { float v = 0.5 + drift; o = vec4(v); }");
    const GpuComparison slight = compare(run, driverRun(run, 3.0 / 255));
    EXPECT_EQ(slight.verdict, GpuVerdict::Differs);
    EXPECT_TRUE(slight.gpuMadePixel);
    EXPECT_FALSE(slight.cpuMadePixel || slight.colorDependsOnDriver);
    EXPECT_TRUE(compare(run, driverRun(run, 5.0 / 255)).colorDependsOnDriver);
}

TEST(Replay, TakesTheDriversBranchesInsideAnExpression) {
    Inspected run(R"(uniform float drift;
void main() {
    float red = gl_FragCoord.x * 0.1;
    float blue = gl_FragCoord.y * 0.1;
    float pick = fract(drift + 0.25) > 0.5 && red > 0.0 ? red : blue;
    o = vec4(pick);
})");
    const Trace replayed = replay(run, driverRun(run, 0.5));
    const Occurrences shown(run.outline, replayed);
    EXPECT_EQ(floatOf(siteValue(shown, run.siteAt("fract(")).words[0]), 0.75F);
    const std::vector<Line> lit = whyOutput(Dataflow(run.outline, replayed)).lines;
    EXPECT_EQ(std::ranges::count(lit, run.lineWith("float red")), 1);
    EXPECT_EQ(std::ranges::count(lit, run.lineWith("float blue")), 0);
}

TEST(Replay, FindsTheWinnerOfAMinThatTheDriverRoundedDifferently) {
    Inspected run(R"(uniform float drift;
void main() {
    float near = gl_FragCoord.x * 0.1;
    float far = gl_FragCoord.y + 9.0;
    o = vec4(min(far, near + drift));
})");
    const Trace replayed = replay(run, driverRun(run, 1e-6));
    const std::vector<Line> lit = whyOutput(Dataflow(run.outline, replayed)).lines;
    EXPECT_EQ(lit, (std::vector{run.lineWith("float near"), run.lineWith("o = vec4")}));
}

TEST(Replay, MarksANanThatOnlyTheDriverMade) {
    Inspected run("uniform float drift;\nvoid main() { o = vec4(sqrt(drift)); }");
    EXPECT_TRUE(run.trace.hazards.empty());
    const std::vector<HazardNote> notes = hazardNotes(run.outline, replay(run, driverRun(run, -1)));
    ASSERT_EQ(notes.size(), 1U);
    EXPECT_EQ(notes[0].kind, HazardKind::NotANumber);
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
    const Trace followed = replay(run, driverRun(run, 1));
    ASSERT_FALSE(setUniform(*run.shader, "drift", std::array{1.0}, run.inputs));
    run.probe(run.trace.pixel);

    for (const std::vector<Pin>& pins : {std::vector<Pin>{},
                                         {{run.loopOn("int i"), 2}, {run.loopOn("do {"), 0}},
                                         {{run.siteAt("sum(1)")}}}) {
        const Occurrences expected(run.outline, run.trace, pins);
        const Occurrences actual(run.outline, followed, pins);
        for (const Outline::Entry& entry : run.outline.entries()) {
            if (entry.site == kNoSite) continue;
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
