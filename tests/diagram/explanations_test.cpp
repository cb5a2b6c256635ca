#include <cmath>

#include "diagram/builtin_sketch.h"
#include "diagram/drawn_figure.h"
#include "diagram/point_guess.h"

namespace fragscope {
namespace {

using Texts = std::vector<std::string>;

std::optional<BuiltinSketch> sketchOf(const std::string& call) {
    const DrawnFigure drawn("float x = 0.25; vec2 a = vec2(3, 4), b = vec2(2, 0);\n" + call + ";");
    return sketchBuiltin(drawn.run(), drawn.eventAt(call));
}

TEST(Sketches, OfCurvesHaveTheCallsOwnDot) {
    for (const auto& [call, value] :
         std::vector<std::pair<std::string, std::string>>{{"smoothstep(0.0, 0.5, x)", "0.5"},
                                                          {"step(0.1, x)", "1"},
                                                          {"step(x, 0.1)", "0"},
                                                          {"clamp(x, 0.3, 1.0)", "0.3"},
                                                          {"mix(4.0, 8.0, x)", "5"},
                                                          {"mod(x, 0.2)", "0.05"},
                                                          {"fract(x)", "0.25"},
                                                          {"sin(x)", "0.247"},
                                                          {"pow(x, 0.5)", "0.5"},
                                                          {"exp(x)", "1.28"}}) {
        const Drawing drawing = sketchOf(call).value().drawing;
        EXPECT_EQ(labelsOf(drawing),
                  (Texts{"x = 0.25", call.substr(0, call.find('(')) + " = " + value}));
        const std::vector<DrawnShape>& shapes = drawing.marks.back().shapes;
        ASSERT_EQ(shapes.back().kind, ShapeKind::Dot) << call;
        const auto isUnderDot = [&](glm::dvec2 place) {
            return glm::distance(place, shapes.back().points[0]) < 1.5;
        };
        EXPECT_TRUE(std::ranges::any_of(shapes.at(1).points, isUnderDot)) << call;
    }
}

TEST(Sketches, WriteTheDigitsThatDecideTheResult) {
    for (const auto& [call, labels] : std::vector<std::pair<std::string, Texts>>{
             {"fract(x + 264.0)", {"x + 264.0 = 264.25", "fract = 0.25"}},
             {"mod(x + 405.25, 2.0)", {"x + 405.25 = 405.5", "mod = 1.5"}},
             {"step(0.5, x + 0.2499)", {"x + 0.2499 = 0.4999", "step = 0"}},
             {"mix(500.0, 502.0, x)", {"x = 0.25", "mix = 500.5"}},
             {"fract(43758.75)", {"x = 43758.75", "fract = 0.75"}}}) {
        EXPECT_EQ(labelsOf(sketchOf(call).value().drawing), labels) << call;
    }
}

TEST(Sketches, HaveACurveForEachComponent) {
    EXPECT_EQ(labelsOf(sketchOf("mix(a, b, x)").value().drawing),
              (Texts{"x = 0.25", "x = 2.75", "y = 3"}));
}

TEST(Sketches, OfVectorsGiveTheirMeasures) {
    for (const auto& [call, labels] : std::vector<std::pair<std::string, Texts>>{
             {"dot(a, b)", {"b: 2 long", "a", "shadow 3"}},
             {"dot(vec3(0, a), vec3(0, 0, -2))",
              {"vec3(0, 0, -2): 2 long", "vec3(0, a)", "shadow −4"}},
             {"length(a)", {"3", "4", "a: 5 long"}},
             {"distance(a, b)", {"−1", "−4", "4.12", "a", "b"}},
             {"normalize(a)", {"a: 5 long", "1 long"}},
             {"reflect(a, -b / 2.0)", {"-b / 2.0", "a", "result"}}}) {
        EXPECT_EQ(labelsOf(sketchOf(call).value().drawing), labels) << call;
    }
    // It comes down at (3, -4), so it leaves at (3, 4). The drawing's y runs down.
    const Drawing bounce = sketchOf("reflect(vec2(3, -a.y), vec2(0, 1))").value().drawing;
    const std::vector<glm::dvec2>& out = bounce.marks.back().shapes.at(0).points;
    EXPECT_TRUE(isAt(glm::normalize(out[1] - out[0]), {0.6, -0.8}, 1e-3));
}

TEST(Sketches, AreLeftOutForWhatCannotBeDrawn) {
    for (const char* call : {"min(x, 1.0)", "mix(x, 1.0, x > 0.0)", "normalize(a - a)",
                             "sin(sqrt(-x))", "mod(x, 0.0)"})
        EXPECT_FALSE(sketchOf(call).has_value()) << call;
}

Drawing pointFor(const std::string& statements, const std::string& pointed) {
    const DrawnFigure drawn(statements,
                            "float reach(vec2 from, vec2 to) { return length(from - to); }");
    Sheet sheet({400, 200});
    markAsPoint(drawn.run(), drawn.figure.viewport(), drawn.eventAt(pointed), sheet);
    return std::move(sheet).finish();
}

TEST(Points, ShowInTheSpaceThatTheyAreMeasuredIn) {
    for (const char* statements : {
             "vec2 it = vec2(1, 0.5); float d = distance(p, it);",
             "vec2 it = vec2(1, 0.5); float d = reach(p, it);",
             ("vec2 q = p; q *= 2.0; vec2 it = vec2(2, 1);"
              "float d = reach(q, it) + reach(p, vec2(0));"),
             "vec2 a = vec2(0), b = vec2(2, 1); vec2 it = mix(a, b, 0.5); vec2 v = p - a;",
             "p.x *= 3.0; vec2 it = vec2(3, 0.5); float d = length(p - it);",
             "vec2 it = vec2(300, 150); float d = length(gl_FragCoord.xy - it);",
         }) {
        const Drawing drawing = pointFor(statements, "it =");
        ASSERT_EQ(drawing.marks.size(), 1) << statements;
        EXPECT_TRUE(isAt(firstPlace(drawing), {300, 50})) << statements;
    }
}

TEST(Points, ThatAreThePositionShowItsAxes) {
    const Drawing drawing = pointFor("", "p =");
    EXPECT_EQ(drawing.marks.at(0).kind, "axes");
    EXPECT_TRUE(isAt(firstPlace(drawing, 1), {249.5, 50.5}));
}

TEST(Points, AreNotGuessedForOtherPairsOfNumbers) {
    for (const char* statements :
         {"vec2 it = vec2(1, 0.5); vec2 q = p * it;", "vec2 it = sin(9.0 * p);"})
        EXPECT_TRUE(pointFor(statements, "it =").marks.empty()) << statements;
}

}  // namespace
}  // namespace fragscope
