// A line that writes a member, an element or a column shows that part, and structs name fields.

#include "inspect/format.h"
#include "inspect/gpu_comparison.h"
#include "inspect/probe_report.h"
#include "inspect/ray_march.h"
#include "inspect/whole_run.h"
#include "inspect/why.h"
#include "inspected.h"
#include "support/exact_driver.h"

namespace fragscope {
namespace {

constexpr const char* kParts = R"(
    struct Hit { float t; vec3 point; vec3 color; vec3 glow; };
    #define LAST(v) weights[5] = v
    float fill(out vec3 place) { place = vec3(7, 8, 9); return 0.25; }
    void main() {
        float weights[6];
        weights[5] = 0.7;
        int i = int(gl_FragCoord.x);
        weights[i++] = 2.0;
        weights[i - 1]++;
        LAST(0.5);
        mat3 m;
        m[2] = vec3(4, 5, 6);
        m[2].y *= 2.0;
        Hit hit = Hit(4.0, vec3(5.0), vec3(0.0), vec3(0.0));
        hit.color = vec3(0.1, 0.2, 0.3);
        hit.glow = vec3(0.5);
        float filled = fill(hit.point);
        o = vec4(hit.color * weights[5] + hit.glow, filled);
    })";

bool holds(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

TEST(PartsWritten, AreShownAndDrawn) {
    struct Row {
        const char* line;
        const char* name;
        const char* text;
        std::array<float, 4> drawn;
        bool isColor = false;
    };
    Inspected run(kParts);
    const Occurrences occurrences(run.outline, run.trace);
    for (const Row& row : std::vector<Row>{
             {"weights[5] = 0.7", "weights[5]", "0.700", {0.7F}},
             {"weights[i++]", "weights[i++]", "4; 2.000", {2}},
             {"weights[i - 1]", "weights[i - 1]", "3.000", {3}},
             {"LAST(0.5)", "weights[5]", "0.500", {0.5}},
             {"m[2] =", "m[2]", "4.000 5.000 6.000", {4, 5, 6}},
             {"m[2].y", "m[2]", "4.000 10.000 6.000", {4, 10, 6}},
             {"hit.color =", "hit.color", "0.100 0.200 0.300", {0.1F, 0.2F, 0.3F}, true},
             {"hit.glow =", "hit.glow", "0.500 0.500 0.500", {0.5, 0.5, 0.5}, true}}) {
        SCOPED_TRACE(row.line);
        const SiteId site = run.siteOn(row.line);
        EXPECT_EQ(run.shown(row.line), row.text);
        EXPECT_EQ(siteValue(occurrences, site).name, row.name);
        EXPECT_EQ(colorMapFor(run.outline, site).kind == MapKind::Color, row.isColor);
        const Raster picture = run.evaluator.render(run.inputs, {.selector = Selector{site}});
        EXPECT_EQ(picture.values[picture.indexOf(run.trace.pixel)], row.drawn);
    }
    EXPECT_EQ(run.shown("float filled"), "7.000 8.000 9.000; 0.250");
}

TEST(PartsWritten, LeaveTheWholeVariableWithinReach) {
    const Inspected run(kParts);
    const Occurrences occurrences(run.outline, run.trace);
    const Line line = run.lineWith("hit.color =");
    EXPECT_EQ(namedValueOn(occurrences, run.inputs, "hit", line).value().words.size(), 10U);
    EXPECT_EQ(namedValueOn(occurrences, run.inputs, "hit.color", line).value().words.size(), 3U);
    EXPECT_EQ(namedValue(occurrences, run.inputs, "weights").value().words.size(), 6U);
    EXPECT_EQ(run.outline.nameOf(run.siteAt("hit.color =")), "hit");
    EXPECT_EQ(run.outline.nameOf(run.siteAt("color = vec3(0.1")), "hit.color");
}

TEST(PartsWritten, AreInTheReports) {
    const Inspected run(kParts);
    const std::string json = probeJson(run.outline, run.trace);
    EXPECT_PRED2(holds, json,
                 R"("name":"weights","type":"float[6]","value":[0.0,0.0,0.0,0.0,0.0,0.7],)"
                 R"("target":"weights[5]","written":[0.7]})");
    EXPECT_PRED2(holds, json, R"("target":"m[2]","written":[4.0,10.0,6.0]})");
    EXPECT_PRED2(holds, json, R"("value":[3],"target":"i","written":[3]})");
    EXPECT_PRED2(holds, probeText(run.outline, run.trace, run.inputs), "|  0.100  0.200  0.300\n");
}

TEST(PartsWritten, AreExplainedAlone) {
    const Inspected run(kParts);
    const Dataflow dataflow(run.outline, run.trace);
    const auto why = [&](const char* line) {
        return whyValue(dataflow, Occurrences(run.outline, run.trace).eventOf(run.siteOn(line)));
    };
    EXPECT_EQ(why("hit.color =").lines, std::vector{run.lineWith("hit.color =")});
    EXPECT_EQ(why("weights[i - 1]").lines,
              (std::vector{run.lineWith("int i ="), run.lineWith("weights[i++]"),
                           run.lineWith("weights[i - 1]")}));
    EXPECT_EQ(why("float filled").lines,
              (std::vector{run.lineWith("float fill("), run.lineWith("float filled")}));
}

TEST(PartsWritten, HaveSeriesAndCanBeARaysDistance) {
    const Inspected run(R"(
        struct Hit { vec4 paint; float dist; };
        void main() {
            Hit hit = Hit(vec4(1), 0.0);
            float t = 0.0;
            for (int i = 0; i < 3; i++) {
                hit.dist = (8.0 - t) / 2.0;
                t += hit.dist;
            }
        })");
    const Occurrences occurrences(run.outline, run.trace);
    const Series series = seriesOf(occurrences, run.loopOn("for")).at(0);
    EXPECT_EQ(run.outline.nameOf(series.site), "hit.dist");
    EXPECT_EQ(series.plot.range(), (ValueRange{1, 4}));
    const RayRoles roles = guessRays(run.outline).at(0);
    EXPECT_EQ(roles.distance, series.site);
    EXPECT_EQ(marchOf(occurrences, roles).value().steps.at(2).distance, 1);
}

TEST(PartsWritten, AreWhatDiffersFromTheGpu) {
    Inspected run("void main() { float wide[80];\nwide[70] = gl_FragCoord.w + 1.0; }");
    DriverRun gpu{asGpuTrace(run.outline.program(), run.trace)};
    gpu.recorded.records.at(laneInQuad(run.trace.pixel)).at(0).words[0] = wordOf(3.0F);
    gpu.replayed = run.evaluator.probe(run.inputs, run.trace.pixel, &gpu.recorded);
    EXPECT_PRED2(holds, compareWithGpu(run.outline, run.trace, gpu.replayed, gpu.recorded).detail,
                 "`wide[70]` is 2 on the CPU and 3 on the GPU");
    EXPECT_PRED2(holds, probeJson(run.outline, run.trace, {.gpu = &gpu}),
                 R"("target":"wide[70]","written":[3.0]})");
}

TEST(Structs, NameTheirFields) {
    const Inspected run(R"(
        struct Ray { vec2 from; int id; };
        struct Hit { float t; Ray ray; mat3 basis; };
        void main() {
            Hit hit = Hit(4.0, Ray(vec2(1, 2), 3), mat3(1.0));
            Ray rays[5];
        })");
    EXPECT_EQ(run.shown("Hit hit"),
              "t: 4.000, ray.from: 1.000 2.000, ray.id: 3, basis: 1.000 0.000 0.000 0.000 …");
    EXPECT_TRUE(run.shown("Ray rays").ends_with("[3].from: 0.000 0.000, [3].id: 0, …"));
    const SiteId hit = run.siteOn("Hit hit");
    EXPECT_EQ(colorMapFor(run.outline, hit).names,
              (std::array<std::string, 3>{"t", "ray.from.x", "ray.from.y"}));
    EXPECT_EQ(run.outline.partOf(hit, 7).name, "hit.basis[1]");
    EXPECT_EQ(colorMapFor(run.outline, hit, false, 0).kind, MapKind::Signed);
}

TEST(Why, FindsTheElementOfATableOfVectors) {
    const Inspected run(R"(
        void main() {
            float first = 1.0;
            float second = 2.0;
            float third = 3.0;
            vec2 table[3] = vec2[](vec2(first), vec2(third, second), vec2(third));
            o = vec4(table[1].y);
        })");
    EXPECT_EQ(whyOutput(Dataflow(run.outline, run.trace)).lines,
              (std::vector{run.lineWith("float second"), run.lineWith("vec2 table"),
                           run.lineWith("o = vec4")}));
}

}  // namespace
}  // namespace fragscope
