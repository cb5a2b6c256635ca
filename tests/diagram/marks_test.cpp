#include <cmath>
#include <random>

#include "diagram/drawn_figure.h"
#include "program/words.h"

namespace fragscope {
namespace {

using Texts = std::vector<std::string>;

TEST(Marks, AreWhereTheirSpacePutsThem) {
    DrawnFigure drawn("vec2 turned = mat2(0, 2, -1, 0) * p + vec2(3, 4);");
    EXPECT_TRUE(isAt(firstPlace(drawn.marks("in p; point (1, 0.5)")), {300, 50}));
    EXPECT_TRUE(isAt(firstPlace(drawn.marks("in gl_FragCoord; point (10, 20)")), {10, 180}));
    // turned = (3 - p.y, 4 + 2 p.x)
    EXPECT_TRUE(isAt(firstPlace(drawn.marks("in turned; point (2.5, 6)")), {300, 50}));
    for (const Pixel corner : {Pixel{0, 0}, Pixel{399, 199}}) {
        drawn.pointAt(corner.x, corner.y);
        EXPECT_TRUE(isAt(firstPlace(drawn.marks("in turned; point (2.5, 6)")), {300, 50}));
    }
}

TEST(Marks, StayTrueAtAThousandTimesZoom) {
    const DrawnFigure drawn("vec2 near = 0.7 + p / 1000.0;");
    EXPECT_TRUE(isAt(firstPlace(drawn.marks("in near; point (0.699, 0.7)")), {100, 100}, 0.3));
}

TEST(Marks, KeepToThePixelsOwnPieceOfAFoldedSpace) {
    DrawnFigure drawn("vec2 q = abs(p);");
    for (const int x : {200, 201, 230, 399}) {
        drawn.pointAt(x, 150);
        EXPECT_TRUE(isAt(firstPlace(drawn.marks("in q; point (1, 0.5)")), {300, 50})) << x;
        drawn.pointAt(399 - x, 49);
        EXPECT_TRUE(isAt(firstPlace(drawn.marks("in q; point (1, 0.5)")), {100, 150})) << x;
    }
}

TEST(Marks, AreNotDrawnWhereTheyCouldNotBeTrue) {
    const DrawnFigure drawn(
        "vec2 polar = vec2(length(p), atan(p.y, p.x)); vec2 thin = p.xx; vec2 cell = floor(p);\n"
        "vec3 fisheye = normalize(vec3(sin(0.7 * p), 1)); float bad = sqrt(-p.x);\n"
        "if (p.x < 0.0) { vec2 skipped = p; }");
    for (const char* text :
         {"in polar; point (1, 1)", "in thin; point (1, 1)", "in cell; point (0, 0)",
          "in (0, 0, 0), fisheye; point (0, 0, 1)", "in p; point skipped", "in skipped; point p",
          "in p; circle p, bad", "in p; point p if p.x < 0.0"}) {
        EXPECT_TRUE(drawn.marks(text).marks.empty()) << text;
    }
}

TEST(Marks, AreRefusedForASpaceThatThePositionHasLeft) {
    const DrawnFigure drawn(
        "vec2 early = vec2(1), late = vec2(1); float d = distance(p, early);\np *= 2.0; d += "
        "distance(p, late);");
    EXPECT_NE(drawn.problems({.marks = "in p; point early"}).find("`p` changes on line 9"),
              std::string::npos);
    EXPECT_TRUE(isAt(firstPlace(drawn.marks("in p; point late")), {250, 50}));
}

TEST(Marks, GoThroughAPinholeCamera) {
    DrawnFigure drawn("vec3 eye = vec3(1, 2, 3); vec3 heading = normalize(vec3(p, -2));");
    for (const Pixel pixel : {Pixel{249, 149}, Pixel{0, 0}, Pixel{200, 100}, Pixel{399, 30}}) {
        drawn.pointAt(pixel.x, pixel.y);
        // From the eye it is at (2, 1, -4), which is (1, 0.5) at a depth of 2.
        EXPECT_TRUE(isAt(firstPlace(drawn.marks("in eye, heading; point (3, 3, -1)")), {300, 50}));
    }
    EXPECT_TRUE(drawn.marks("in eye, heading; point (1, 2, 4)").marks.empty());
    // A ball of radius 1.4 at a distance of 5 is touched at a tangent of 7/24.
    const Drawing ball = drawn.marks("in eye, heading; circle (1, 2, -2), 1.4");
    for (const glm::dvec2 place : ball.marks.at(0).shapes.at(0).points)
        EXPECT_NEAR(glm::distance(place, {200, 100}), 200 * 7 / 24.0, 0.05);
    // It starts behind the eye, and so comes in from the side.
    const Drawing passing = drawn.marks("in eye, heading; segment (2, 2, 9), (2, 2, 1)");
    EXPECT_GT(firstPlace(passing).x, 400);
    EXPECT_TRUE(isAt(passing.marks[0].shapes[0].points.back(), {300, 100}));
}

TEST(Marks, MeasureInTheirOwnSpace) {
    const DrawnFigure drawn("vec2 wide = p * vec2(4, 1); float gap = -7.0;");
    EXPECT_EQ(
        labelsOf(drawn.marks("in wide; length (0, -0.9), (3, -0.9); angle (1, 0), (0, 0), (1, 1)")),
        (Texts{"3", "45°"}));
    EXPECT_EQ(
        labelsOf(drawn.marks("in p; length p, (0, 0) as gap; label (-1, 0), \"a; {2.0 * gap}\"")),
        (Texts{"gap = −7", "a; −14"}));
    const Drawing circle = drawn.marks("in wide; circle (0, 0), 0.8");
    for (const glm::dvec2 place : circle.marks.at(0).shapes.at(0).points)
        EXPECT_NEAR(std::hypot((place.x - 200) / 25, (place.y - 100) / 100), 0.8, 1e-3);
}

TEST(Marks, KeepAHugeCircleRoundWhereItIsSeen) {
    const Drawing drawing = DrawnFigure("").marks("in p; circle (0, -500), 500.0");
    const std::vector<glm::dvec2>& places = drawing.marks.at(0).shapes.at(0).points;
    ASSERT_GT(places.size(), 4);
    for (std::size_t i = 1; i < places.size(); ++i)
        EXPECT_NEAR(glm::distance((places[i - 1] + places[i]) / 2.0, {200, 50'100}), 50'000, 0.1);
}

TEST(Marks, HaveLabelsThatKeepApartAndInside) {
    std::string text = "in p";
    for (int i = 0; i < 8; ++i)
        text += "; point (" + std::to_string(i < 4 ? 0 : 1.99) + ", 0) \"label\"";
    const Drawing drawing = DrawnFigure("").marks(text);
    std::vector<DrawnLabel> labels;
    labels.reserve(drawing.marks.size());
    for (const DrawnMark& mark : drawing.marks) labels.push_back(mark.labels.at(0));
    for (const DrawnLabel& a : labels) {
        EXPECT_LE(a.center.x + a.size.x / 2, 400);
        for (const DrawnLabel& b : labels) {
            const glm::dvec2 gap = glm::abs(a.center - b.center) - a.size;
            EXPECT_TRUE(&a == &b || gap.x >= 0 || gap.y >= 0);
        }
    }
}

TEST(Formulas, SeeFunctionsGlobalsStructsAndOtherFunctionsVariables) {
    const DrawnFigure drawn(
        "shift = 0.5; Hit hit = Hit(vec2(1, 0.5)); float from = twice(0.25), to = 0.5;",
        "float shift = 9.0; struct Hit { vec2 at; };\n"
        "float twice(float x) { float t = 2.0 * x; return t + shift; }");
    for (const char* formula :
         {"(twice(0.25), 0.5)", "hit.at", "(from, twice.t)", "(from, to) if to < 1.0",
          "vec2(2e0, 1.) * shift", "max((1, 0), (0, 0.5))"}) {
        EXPECT_TRUE(isAt(firstPlace(drawn.marks(std::string("in p; point ") + formula)), {300, 50}))
            << formula;
    }
}

TEST(Formulas, WorkInOldGlslAndInShadertoysCode) {
    DrawnFigure drawn("");
    for (const char* text : {"precision mediump float; void main() { vec2 uv = gl_FragCoord.xy / "
                             "100.0; gl_FragColor = vec4(uv, 0, 1); }",
                             "void mainImage(out vec4 c, vec2 at) { vec2 uv = 2.0 * at / "
                             "iResolution.y; c = vec4(uv, 0, 1); }"}) {
        drawn.load(text);
        EXPECT_TRUE(isAt(firstPlace(drawn.marks("in uv; point uv - (1, 0)")), {149.5, 50.5}))
            << text;
    }
}

TEST(Formulas, CannotChangeTheRunOrHangIt) {
    const DrawnFigure drawn("", "vec2 endless() { for (;;) {} return vec2(0); }");
    EXPECT_EQ(drawn.marks("in p; point p; point endless()").marks.size(), 1);
    EXPECT_NE(drawn.problems({.marks = "in p; point p = p * 2.0"}), "");
}

TEST(Marks, ThatAreWrongSayWhyAndLeaveTheRest) {
    const DrawnFigure drawn("float d = 1.0; mat2 m = mat2(1);",
                            "float soft(float x) { return fwidth(x); }");
    for (const auto& [statement, cause] : std::vector<std::pair<std::string, std::string>>{
             {"point lost", "lost"},
             {"point dox", "no variable `dox`"},
             {"point p “P”", "straight quotes"},
             {"point d", "`d` is a float, not a vec2"},
             {"circle p, p", "not a number"},
             {"point m", "not a number or a vector"},
             {"dot p", "must start with one of in, point"},
             {"segment p p", "write it as `segment a, b"},
             {"point (p", "brackets"},
             {"point p) + (p", "brackets"},
             {"point p \"open", "closing quote"},
             {"point p \"{lost}\"", "lost"},
             {"point p as lost", "no variable `lost`"},
             {"point p if", "must follow `if`"},
             {"point p at 1", "takes no `at`"},
             {"point p // }", "not one expression"},
             {"circle p, soft(d)", "derivative"},
             {"point " + std::string(2000, 'p'), "1,000 bytes"},
         }) {
        const DiagramSettings settings{.marks = "in p\npoint p\n" + statement + "\npoint -p"};
        const std::string problems = drawn.problems(settings);
        EXPECT_TRUE(problems.starts_with("2: marks `")) << statement << ": " << problems;
        EXPECT_NE(problems.find(cause), std::string::npos) << problems;
        Sheet sheet({400, 200});
        Diagram(drawn.figure, settings).drawMarks(drawn.figure, sheet);
        EXPECT_EQ(std::move(sheet).finish().marks.size(), 2) << statement;
    }
    EXPECT_NE(drawn.problems({.marks = "point p"}).find("`in p`"), std::string::npos);
    EXPECT_NE(drawn.problems({.marks = "in d"}).find("not a vec2"), std::string::npos);
    std::string many = "in p";
    for (int i = 0; i < 5000; ++i) many += "; axes";
    EXPECT_NE(drawn.problems({.marks = many}).find("64 statements"), std::string::npos);
}

TEST(Marks, AndPlotsOfJumbledWordsAreRefusedOrDrawnFinitely) {
    const DrawnFigure drawn("float d = 0.0; vec2 far = vec2(1e38);");
    const std::vector<std::string> words = splitWords(
        "p p p far , , , d d 1.0/d (0,0) ( ) . p.x main.p - as if dashed from to at \" \"{d}\" { ; "
        "é float",
        " ");
    const std::vector<std::string> starts =
        splitWords("in point segment line arrow length circle angle box axes label curve up");
    std::minstd_rand random(1);
    std::size_t drawnMarks = 0;
    for (int round = 0; round < 150; ++round) {
        std::string text;
        for (int line = 0; line < 12; ++line) {
            text += "\n" + starts[random() % starts.size()];
            for (std::size_t count = random() % 6; count > 0; --count)
                text += " " + words[random() % (round % 2 == 0 ? 12 : words.size())];
        }
        Diagram diagram(drawn.figure, {"in p" + text, "over x from 0 to 1 at d; curve x" + text});
        Sheet sheet({400, 200});
        diagram.drawMarks(drawn.figure, sheet);
        const Drawing marks = std::move(sheet).finish();
        drawnMarks += marks.marks.size();
        EXPECT_TRUE(isFinite(marks)) << text;
        EXPECT_TRUE(
            isFinite(diagram.drawPlot(drawn.figure, {400, 180}, Deadline::after(3600)).value()))
            << text;
    }
    EXPECT_GT(drawnMarks, 10);
}

TEST(Colors, FollowTheOrderOfNamingAndFindOnlyThatVariable) {
    const DrawnFigure drawn("float d = (p).x; // p\nvec2 q = p;",
                            "float other(vec2 p) { return p.x; }");
    const std::vector<ColoredVariable> variables =
        Diagram(drawn.figure, {.marks = "in p; point p; circle p, d", .colors = "q d"})
            .variables(drawn.figure);
    ASSERT_EQ(variables.size(), 3);
    EXPECT_EQ(variables[2].name, "p");
    EXPECT_EQ(variables[2].hue, 2);
    Texts before;
    for (const Mention& mention : variables[2].mentions) before.push_back(mention.before);
    EXPECT_EQ(before, (Texts{"vec2 ", "float d = (", "vec2 q = ", "color = vec4("}));
}

TEST(Marks, TakeFormulasInWgslForAShaderInWgsl) {
    DrawnFigure drawn("");
    drawn.load(R"(struct In { @builtin(position) at: vec4f }
var<private> gain = 1.0;
fn scaled(x: f32) -> f32 { return gain * x; }
@fragment fn main(in: In) -> @location(0) vec4f {
    gain = 2;
    let p = (in.at.xy - vec2f(200, 100)) / 100;
    let isLow = p.y > 0;
    return vec4f(p, scaled(1), f32(isLow));
})");
    // Its y runs downwards, as the stage's does.
    const Drawing drawing = drawn.marks(
        "in p; point (scaled(0.5), vec2<f32>(0, 0.25).y) \"{in.at.y} {select(3, 4, isLow)}\"");
    EXPECT_TRUE(isAt(firstPlace(drawing), {300, 125}));
    EXPECT_EQ(labelsOf(drawing), std::vector<std::string>{"50.5 3"});
    EXPECT_NE(drawn.problems({.marks = "in p; point p.x"}).find("is a f32"), std::string::npos);
}

}  // namespace
}  // namespace fragscope
