#include <cmath>

#include "diagram/drawn_figure.h"

namespace fragscope {
namespace {

CurveChart chartFor(const DrawnFigure& drawn, const std::string& text) {
    Palette palette;
    AuthorsPlot plot(*drawn.figure.outline(), text, palette);
    for (const Statement& statement : plot.statements()) EXPECT_EQ(statement.flaw, std::nullopt);
    return plot.chart(drawn.run(), Deadline::after(3600)).value();
}

TEST(Plots, SweepAFormulaWhileTheRestHoldsStill) {
    const DrawnFigure drawn(
        "float x = 0.5; float lift = 2.0;",
        "uniform float k; // @default 3\nfloat square(float v) { return k * v * v; }");
    const CurveChart chart =
        chartFor(drawn, "over x from -1 to lift at x; curve square(x) + lift; curve 1");
    ASSERT_EQ(chart.curves.size(), 2);
    EXPECT_EQ(chart.curves[0].points.front().x, -1);
    EXPECT_EQ(chart.curves[0].points.back().x, 2);
    for (const glm::dvec2 point : chart.curves[0].points)
        EXPECT_NEAR(point.y, 3 * point.x * point.x + 2, 1e-5);
    EXPECT_EQ(chart.curves[0].dot, glm::dvec2(0.5, 2.75));
    EXPECT_EQ(chart.curves[1].dot, glm::dvec2(0.5, 1));
}

TEST(Plots, GiveAVariablesOwnValueUnderItsName) {
    const DrawnFigure drawn("float d = 0.5; float shade = 7.0;");
    const CurveChart chart = chartFor(drawn, "over x from 0 to 1 at d; curve x as shade");
    EXPECT_EQ(chart.curves.at(0).name, "shade");
    EXPECT_EQ(chart.curves.at(0).dot, glm::dvec2(0.5, 7));
}

TEST(Plots, FollowTheProbedRowWithGapsWhereNothingRan) {
    const DrawnFigure drawn("if (p.x > 0.0) { float d = length(p); }");
    const Curve curve = chartFor(drawn, "across p.x; curve d").curves.at(0);
    ASSERT_EQ(curve.points.size(), 400);
    EXPECT_TRUE(std::isnan(curve.points[199].y));
    for (int x = 200; x < 400; ++x)
        EXPECT_NEAR(curve.points[x].y, std::hypot((x - 199.5) / 100, 0.495), 1e-5);
    EXPECT_TRUE(isAt(curve.dot.value(), {0.495, 0.495 * std::sqrt(2)}, 1e-5));
}

TEST(Plots, PutTheDotWhereTheAxesSay) {
    const Curve curve{{"curve"}, "y", ShapeKind::Line, {{0, 0}, {10, 100}}, glm::dvec2(4, 40)};
    const Drawing drawing = drawChart({.curves = {curve}, .acrossName = "x"}, {600, 300});
    const auto tick = [&](const std::string& text) {
        const std::vector<DrawnLabel>& labels = drawing.marks.at(0).labels;
        return labels.at(std::ranges::find(labels, text, &DrawnLabel::text) - labels.begin())
            .center;
    };
    EXPECT_TRUE(isAt(drawing.marks.back().shapes.back().points.at(0), {tick("4").x, tick("40").y}));
    EXPECT_EQ(labelsOf(drawing), (std::vector<std::string>{"x = 4", "y = 40"}));
}

TEST(Plots, OfNothingFiniteOrOnNoRoomDrawNoNan) {
    const DrawnFigure drawn("float d = 0.0;");
    for (const char* text :
         {"over x from 0 to 0 at d; curve x", "over x from 0 to 1.0 / d; curve x",
          "over x from -1 to 1 at d; curve 1.0 / x; curve sqrt(-2.0 + x)",
          "over x from 1e30 to 2e30; curve x; up from 1 to 1"}) {
        for (const glm::dvec2 size : {glm::dvec2(400, 180), glm::dvec2(0, 0)}) {
            EXPECT_TRUE(isFinite(drawChart(chartFor(drawn, text), size))) << text;
        }
    }
}

TEST(Plots, ThatAreWrongSayWhy) {
    const DrawnFigure drawn("float d = 1.0;");
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"curve d", "0: plot `curve d`: a plot starts with `over` or `across`"},
             {"over x from 0; curve x", "write it as `over x from 0 to 1"},
             {"over x from 0 to 1", "needs a `curve`"},
             {"over x from 0 to 1 at lost; curve x", "lost"},
             {"over x from 0 to 1\ncurve lost(x)", "1: plot `curve lost(x)`"},
             {"over x from 0 to 1; curve p", "not a number"},
             {"across p.z; curve d", "no number `p.z`"},
             {"across p.x; curve d + 1.0", "variables and their components"},
         }) {
        EXPECT_NE(drawn.problems({.plot = text}).find(cause), std::string::npos)
            << drawn.problems({.plot = text});
    }
}

}  // namespace
}  // namespace fragscope
