#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "inspect/format.h"
#include "inspect/probe_report.h"
#include "inspect/whole_run.h"
#include "inspected.h"

namespace fragscope {
namespace {

TEST(Format, AlignsNumbers) {
    const std::vector<std::pair<float, std::string>> cases{
        {0.0F, "  0.000"},     {-0.0F, "  0.000"},     {0.8724F, "  0.872"},
        {-0.002F, " -0.002"},  {-12.3456F, "-12.346"}, {99.9999F, " 100.00"},
        {1200.5F, " 1200.5"},  {123456.0F, " 123456"}, {1234567.0F, " 1.23e6"},
        {0.00032F, " 3.2e-4"}, {-3e-12F, " -3e-12"},   {1e-45F, "  1e-45"},
        {NAN, "    NaN"},      {-INFINITY, "   -inf"}};
    for (const auto& [number, text] : cases)
        EXPECT_EQ(formatNumber(Base::Float, wordOf(number)), text);
    EXPECT_EQ(formatNumber(Base::Int, wordOf(-3)), "     -3");
    EXPECT_EQ(formatNumber(Base::Uint, UINT32_MAX), "4294967295");
    EXPECT_EQ(formatNumber(Base::Bool, kTrue), "   true");
}

TEST(Format, KeepsItsWidthNeverShowsAFalseZeroAndCopiesExactly) {
    std::mt19937 random(1);
    for (int i = 0; i < 20'000; ++i) {
        const auto word = static_cast<Word>(random());
        if (!std::isfinite(floatOf(word))) continue;
        for (const int width : {kNumberWidth, kColorNumberWidth}) {
            const std::string text = formatNumber(Base::Float, word, width);
            ASSERT_EQ(text.size(), static_cast<std::size_t>(width)) << text;
            ASSERT_NEAR(std::strtod(text.c_str(), nullptr) / floatOf(word), 1, 0.5) << text;
        }
        const std::string exact = formatExact(Type::of(Base::Float), std::span(&word, 1));
        ASSERT_EQ(wordOf(std::strtof(exact.c_str(), nullptr)), word) << exact;
    }
}

TEST(LineValues, ShowEachStatementConditionAndGivenValue) {
    const Inspected run(R"(
        uniform float gain; // @default 2
        void main() {
            vec2 p = gl_FragCoord.xy; float s = p.x * gain;
            p.x += 1.0;
            if (s < 0.0) {
                s = 1.0 +
                    2.0;
                discard;
            }
            if (s > 0.0) s = -s; else s = 0.0;
            o = vec4(0.25, 0.5, 1.0, 1.0);
        })");
    EXPECT_EQ(run.shown("uniform float"), "2.000");
    EXPECT_EQ(run.shown("vec2 p"), "3.500 5.500; 7.000");
    EXPECT_EQ(run.shown("p.x +="), "4.500 5.500");
    EXPECT_EQ(run.shown("s < 0.0"), "false");
    EXPECT_EQ(run.shown("s > 0.0"), "true; -7.000; not run");

    const Occurrences occurrences(run.outline, run.trace);
    std::vector<int> notRun;
    for (const LineValues& line : lineValues(occurrences, run.inputs, 0)) {
        if (line.notRun) notRun.push_back(line.line.number - run.lineWith("s < 0.0").number);
    }
    EXPECT_EQ(notRun, (std::vector{1, 2, 3}));
    EXPECT_EQ(namedValue(occurrences, run.inputs, "s")->text(), " -7.000");
    EXPECT_EQ(namedValue(occurrences, run.inputs, "gl_FragCoord")->words[1], wordOf(5.5F));
    EXPECT_FALSE(namedValue(occurrences, run.inputs, "absent"));
    EXPECT_FALSE(run.outline.siteOfLine(run.lineWith("discard")));
    EXPECT_EQ(run.outline.siteOfLine(run.lineWith("  2.0;")), run.siteOn("s = 1.0 +"));
}

TEST(LineValues, ACallThatDiscardsHasRun) {
    const Inspected run(R"(
        void clip() { discard; }
        void main() {
            clip();
            o = vec4(1);
        })");
    const auto lines = lineValues(Occurrences(run.outline, run.trace), run.inputs, 0);
    ASSERT_EQ(lines.size(), 3U);
    EXPECT_FALSE(lines[1].notRun);
    EXPECT_TRUE(lines[2].notRun);
}

const char* const kMarcher = R"(
    float scene(float x) {
        float d = 10.0 - x;
        if (x < 1.0) {
            d += 0.0;
        }
        return d;
    }
    float march(float t) {
        for (int i = 0; i < 20; i++) {
            float h = scene(t);
            if (h < gl_FragCoord.x * 0.25) break;
            t += h * 0.5;
        }
        return t;
    }
    void main() {
        float hit = march(0.0);
        float shadow = 0.0;
        for (int j = 0; j < 3; j++) {
            shadow += scene(float(j + 100));
        }
        o = vec4(hit, shadow, march(8.0), 1.0);
    })";

TEST(Occurrences, DefaultToTheLastUnderTheFirstCallSite) {
    // The distances are 10, 5, 2.5, 1.25 and 0.625; three for the shadow; then 2, 1 and 0.5.
    const Inspected run(kMarcher);
    EXPECT_EQ(run.shown("float d"), "0.625");
    EXPECT_EQ(run.label("float d"), "call 5 of 11, from `march`");
    EXPECT_EQ(run.label("t += h"), "iteration 4 of 5, in call 1 of 2, from `main`");
    EXPECT_EQ(run.label("shadow +="), "iteration 3 of 3");
    EXPECT_EQ(run.label("float hit"), "");

    const Occurrences occurrences(run.outline, run.trace);
    for (const char* line : {"d += 0.0", "t += h"})
        EXPECT_TRUE(siteValue(occurrences, run.siteOn(line)).elsewhere) << line;
    for (const char* line : {"float d", "float h =", "shadow +="})
        EXPECT_FALSE(siteValue(occurrences, run.siteOn(line)).elsewhere) << line;
}

TEST(Occurrences, FollowPinsAndTheNewerOfTwoThatClash) {
    const Inspected run(kMarcher);
    const Pin second{run.loopOn("int i"), 1};
    const Pin shadow{run.siteAt("scene(float(j")};
    EXPECT_EQ(run.shown("float d", std::array{second}), "5.000");
    EXPECT_EQ(run.shown("float hit", std::array{second}), "9.375");
    EXPECT_EQ(run.shown("float d", std::array{second, shadow}), "-92.000");
    EXPECT_EQ(run.shown("float h =", std::array{second, shadow}), "5.000");
    EXPECT_EQ(run.shown("float d", std::array{second, Pin{run.siteAt("march(8")}}), "1.000");
    EXPECT_EQ(run.shown("float d", std::array{Pin{second.site, 9}}), "not run");
}

TEST(Occurrences, AreTheOnesThatThePictureShows) {
    Inspected run(kMarcher);
    const std::vector<std::vector<Pin>> pinSets{
        {},
        {{run.loopOn("int i"), 3}},
        {{run.siteAt("march(8")}, {run.loopOn("int i"), 1}},
        {{run.loopOn("int i"), 2}, {run.loopOn("int j"), 1}, {run.siteAt("scene(float(j")}}};
    for (const std::vector<Pin>& pins : pinSets) {
        for (const Outline::Entry& entry : run.outline.entries()) {
            const Type& type = run.outline.site(entry.site).type;
            if (type.base == Base::Void) continue;
            const Raster row = run.evaluator.render(
                run.inputs, {Rect{0, 4, 16, 2}, run.outline.selectorFor(entry.site, pins)});
            for (const int x : {0, 3, 15}) {
                run.probe({x, 5});
                const ShownValue value =
                    siteValue(Occurrences(run.outline, run.trace, pins), entry.site);
                ASSERT_EQ(value.ran, (row.flags[row.indexOf({x, 5})] & kReached) != 0)
                    << entry.line.number;
                if (value.ran) {
                    ASSERT_EQ(numberOf(type.base, value.words[0]),
                              row.values[row.indexOf({x, 5})][0])
                        << entry.line.number;
                }
            }
        }
    }
}

TEST(Occurrences, CanBePinnedToAnyEvent) {
    const Inspected run(kMarcher);
    const Occurrences plain(run.outline, run.trace);
    for (EventId event = 0; event < run.trace.events.size(); ++event) {
        ASSERT_EQ(Occurrences(run.outline, run.trace, plain.pinsTo(event))
                      .eventOf(run.trace.events[event].site),
                  event);
    }
}

TEST(WholeRun, LoopsHaveCountsAndSeries) {
    const Inspected run(kMarcher);
    const Occurrences occurrences(run.outline, run.trace, std::array{Pin{run.loopOn("int i"), 7}});
    const std::vector<LoopRun> loops = loopRuns(occurrences, 0);
    ASSERT_EQ(loops.size(), 2U);
    EXPECT_EQ(loops[0].count, 5U);
    EXPECT_EQ(loops[0].iteration, 7U);
    EXPECT_EQ(loops[1].count, 3U);
    EXPECT_FALSE(loops[1].iteration);

    const std::vector<Series> series = seriesOf(occurrences, loops[0].site);
    ASSERT_EQ(series.size(), 3U);
    EXPECT_EQ(series[0].plot.range(), (ValueRange{0.625F, 10}));
    EXPECT_EQ(series[1].plot.points[3][0], 9.375F);
    EXPECT_TRUE(std::isnan(series[1].plot.points[4][0]));
    EXPECT_EQ(seriesOf(occurrences, loops[0].site, 2)[0].plot.points.size(), 2U);
}

TEST(WholeRun, CallsOpenWithTheirArguments) {
    const Inspected run(R"(
        #include <sdf2d.glsl>
        void main() {
            o = vec4(sdCircle(vec2(3, 4), 1.0) + sdCircle(vec2(6, 8), 2.0));
        })");
    const std::vector<SiteId> calls = callsOn(run.outline, run.lineWith("o = vec4"));
    ASSERT_EQ(calls.size(), 2U);
    const OpenCall opened = openCall(run.outline, calls[1], {});
    const Occurrences inside(run.outline, run.trace, opened.pins);
    const std::vector<ShownValue> arguments = argumentsOf(inside, *opened.function);
    EXPECT_EQ(formatBrief(arguments[0].type, arguments[0].words), "(6, 8)");
    EXPECT_EQ(run.shader->files[opened.firstLine.file].role(), FileRole::Library);
    const auto lines = lineValues(inside, run.inputs, opened.firstLine.file,
                                  opened.firstLine.number, opened.lastLine);
    EXPECT_EQ(lines.back().values.back().text(), "  8.000");
}

TEST(WholeRun, AnySubExpressionHasAValue) {
    const Inspected run(R"(
        #define TWICE(x) ((x) + (x))
        void main() {
            float a = 2.0;
            vec2 v = vec2(1.0, a * 3.0 + TWICE(4.0 - a));
            v.y = 7.0;
        })");
    const Occurrences occurrences(run.outline, run.trace);
    const auto at = [&](const char* text) {
        const ShownValue value = siteValue(occurrences, run.siteAt(text));
        return value.name + " = " + formatBrief(value.type, value.words);
    };
    EXPECT_EQ(at("* 3.0"), "a * 3.0 = 6");
    EXPECT_EQ(at("3.0"), "a * 3.0 = 6");
    EXPECT_EQ(at("TWICE(4"), "TWICE(4.0 - a) = 4");
    EXPECT_EQ(at("a));"), "a = 2");
    EXPECT_EQ(at("v = vec2"), "v = (1, 10)");
    EXPECT_EQ(at("v.y"), "v = (1, 7)");
}

TEST(WholeRun, ValuesUnfoldAndCopy) {
    const Inspected run(R"(
        struct Hit { vec3 color; mat2 basis; uint ids[2]; };
        void main() { Hit hit = Hit(vec3(0.1), mat2(2.0), uint[2](3u, 4u)); })");
    const ShownValue hit = siteValue(Occurrences(run.outline, run.trace), run.siteOn("Hit hit"));
    EXPECT_EQ(formatExact(hit.type, hit.words),
              "Hit(vec3(0.1, 0.1, 0.1), mat2(2.0, 0.0, 0.0, 2.0), uint[2](3u, 4u))");
    const std::vector<ValuePart> parts = partsOf(hit.type);
    ASSERT_EQ(parts.size(), 3U);
    EXPECT_TRUE(parts[0].isColor);
    EXPECT_EQ(parts[2].name + std::to_string(parts[2].firstScalar), ".ids7");
    const ValuePart column = partsOf(parts[1].type)[1];
    EXPECT_EQ(column.name + column.type.name() + std::to_string(column.firstScalar), "[1]vec22");
}

TEST(WholeRun, ARowPlotHasGapsWhereTheLineDidNotRun) {
    Inspected run(
        "void main() { if (gl_FragCoord.x > 4.0) {\n float v = gl_FragCoord.x * 2.0; } }");
    const Plot plot = plotOfRow(
        run.evaluator.render(run.inputs, {Rect{0, 5, 16, 1}, Selector{run.siteOn("float v")}}), 1);
    EXPECT_TRUE(std::isnan(plot.points[3][0]));
    EXPECT_EQ(plot.range(), (ValueRange{9, 31}));
}

TEST(Colors, AreToldFromOtherVectors) {
    const Inspected run(R"(
        uniform vec3 paper; // @color
        vec3 shade(vec3 base, float amount) {
            return base * amount;
        }
        void main() {
            vec3 ray = vec3(gl_FragCoord.xy, 1.0);
            vec3 facing = normalize(ray);
            vec3 red = vec3(1, 0, 0);
            vec3 unusedColorB = vec3(0.5);
            vec3 column = vec3(2);
            vec3 lit = shade(red, column.x) + 0.5 * facing;
            o = vec4(mix(paper, lit, 0.5), 1.0);
        })");
    std::string colors;
    for (const LineValues& line : lineValues(Occurrences(run.outline, run.trace), run.inputs, 0)) {
        for (const ShownValue& value : line.values) colors += value.isColor ? value.name + " " : "";
    }
    EXPECT_EQ(colors, "paper base return red unusedColorB lit o ");
}

TEST(ProbeReport, JsonHasEveryStepInOrder) {
    const Inspected run(R"(
        float root(float x) { return sqrt(x); }
        void main() {
            bool b = true; ivec2 n = ivec2(1, -2);
            float unused = 1.0 / (gl_FragCoord.x - 3.5);
            if (b) n.x += 4;
            o = vec4(0.2, root(gl_FragCoord.x - 3.75), 0, 1);
        })");
    const auto json = nlohmann::json::parse(probeJson(run.outline, run.trace, {.why = true}));
    EXPECT_EQ(json["color"], nlohmann::json::parse(R"([0.2, "nan", 0, 1])"));
    EXPECT_EQ(json["steps"], nlohmann::json::parse(R"([
        {"file": "a.frag", "line": 5, "name": "b", "type": "bool", "value": [1],
         "target": "b", "written": [1]},
        {"file": "a.frag", "line": 5, "name": "n", "type": "ivec2", "value": [1, -2],
         "target": "n", "written": [1, -2]},
        {"file": "a.frag", "line": 6, "name": "unused", "type": "float", "value": ["inf"],
         "target": "unused", "written": ["inf"]},
        {"file": "a.frag", "line": 7, "name": "condition", "type": "bool", "value": [1],
         "target": "condition", "written": [1]},
        {"file": "a.frag", "line": 7, "name": "n", "type": "ivec2", "value": [5, -2],
         "target": "n", "written": [5, -2]},
        {"file": "a.frag", "line": 3, "name": "return", "type": "float", "value": ["nan"],
         "target": "return", "written": ["nan"]},
        {"file": "a.frag", "line": 8, "name": "o", "type": "vec4", "value": [0.2, "nan", 0, 1],
         "target": "o", "written": [0.2, "nan", 0, 1]}])"));
    EXPECT_EQ(json["hazards"], nlohmann::json::parse(R"([
        {"file": "a.frag", "line": 3, "column": 38, "kind": "nan",
         "message": "square root of -0.25", "reachesOutput": true},
        {"file": "a.frag", "line": 6, "column": 28, "kind": "inf",
         "message": "division of 1 by zero", "reachesOutput": false}])"));
    EXPECT_EQ(
        json["why"],
        nlohmann::json::parse(R"([{"file": "a.frag", "line": 3}, {"file": "a.frag", "line": 8}])"));
    EXPECT_EQ(json["covered"], true);
    EXPECT_EQ(json["discarded"], false);
    EXPECT_EQ(json["truncated"], false);
    EXPECT_FALSE(json.contains("gpu"));
}

TEST(ProbeReport, TextPutsValuesBesideTheCode) {
    const Inspected run(
        "\nvoid main() {\n  float a = 0.5; // Half.\n  float b = 2.0;\n  if (a > 1.0)\n    "
        "discard;\n  o = vec4(a);\n}");
    EXPECT_EQ(probeText(run.outline, run.trace, run.inputs, {.why = true}),
              "a.frag\n"
              "* 4    float a = 0.5; |   0.500\n"
              "  5    float b = 2.0; |   2.000\n"
              "* 6    if (a > 1.0)   |   false\n"
              "  7      discard;     | not run\n"
              "* 8    o = vec4(a);   |  0.500  0.500  0.500  0.500\n"
              "\npixel 3,5 has the colour (0.5, 0.5, 0.5, 0.5)\n* marks the lines that fed it\n"
              "  from line 8: o = (0.5, 0.5, 0.5, 0.5)\n  from line 4: a = 0.5\n");
}

TEST(ProbeReport, TextSendsNoControlCharacterToTheTerminal) {
    const Inspected run("\nvoid main() {\n  o = /* \x1B[2J \xC2\x9BJ */ vec4(1);\n}");
    const std::string text = probeText(run.outline, run.trace, run.inputs, {});
    EXPECT_NE(text.find("vec4(1);"), std::string::npos);
    EXPECT_EQ(text.find_first_of("\x1B\x9B"), std::string::npos);
}

}  // namespace
}  // namespace fragscope
