// Each tool, through the one interface that every front end uses.

#include <algorithm>

#include "figure/rig.h"
#include "figure/tool_view.h"

namespace fragscope {
namespace {

struct ToolRig : FigureRig {
    using FigureRig::FigureRig;

    ToolView answer() {
        while (step() && figure.inspector().busy()) {
        }
        return toolView(figure).value();
    }
    void take(const std::vector<ToolOption>& options, const std::string& label) {
        const auto option = std::ranges::find(options, label, &ToolOption::label);
        ASSERT_NE(option, options.end()) << label;
        figure.apply(TakeOption{*option});
    }
};

/// The middle pixel's `p` is (3, 4).
constexpr const char* kFields = R"(uniform float time;
void main() {
  vec2 p = (gl_FragCoord.xy + vec2(27.5, 53.5)) / 16.0;
  float exact = length(p) - 1.0;
  float doubled = exact * 2.0;
  float t = 0.0;
  for (int i = 0; i < 3; i++) {
    float gap = 0.5 * (8.0 - t);
    t += gap;
  }
  color = vec4(exact, doubled, t, time);
})";

TEST(Tools, EachOpensByItsNameAndHasATitle) {
    std::vector<std::string> names;
    for (const ToolKind* tool : toolKinds()) {
        names.emplace_back(tool->name);
        std::string text = kFields;
        text.replace(text.find("1.0;"), 3, "texture(image, p).a");
        ToolRig rig("uniform sampler2D image; " + text,
                    {{"tool", names.back() + (tool->needsSubject ? " exact" : "")}});
        EXPECT_TRUE(attributeProblems(rig.figure).empty()) << tool->name;
        EXPECT_NE(rig.answer().title, "") << tool->name;
        rig.figure.apply(OpenTool{});
        EXPECT_FALSE(toolView(rig.figure));
        EXPECT_FALSE(overlayOf(rig.figure));
    }
    for (const char* documented :
         {"why", "problems", "cost", "distance", "slope", "ray", "plot", "texels", "gpu"})
        EXPECT_EQ(std::ranges::count(names, documented), 1) << documented;
}

TEST(Tools, OnlyThoseAboutOneMomentStopTheClock) {
    const std::pair<const char*, bool> cases[]{
        {"why", true},  {"problems", false},      {"cost", false},      {"slope exact", false},
        {"gpu", false}, {"distance exact", true}, {"plot exact", true}, {"ray", true}};
    for (const auto& [tool, playing] : cases) {
        ToolRig rig(kFields);
        rig.set("tool", tool);
        EXPECT_EQ(rig.figure.state().playing, playing) << tool;
        // The reader may start it again.
        rig.figure.apply(SetPlaying{true});
        rig.step(0.1);
        EXPECT_TRUE(rig.figure.state().playing) << tool;
    }
}

TEST(Tools, AQuestionThatCannotBeAskedIsRefusedAndChangesNothing) {
    const std::pair<const char*, const char*> cases[]{
        {"ruler", "it starts with one of why, draws, page, origin"},
        {"plot", "`plot` needs the name of a variable"},
        {"ray gap", "`ray` takes the names of a distance and a travel, or neither"},
        {"ray exact t", "`ray` cannot use `exact` there"},
        {"distance exact t", "`distance` cannot use `t` there"},
        {"cost t", "`cost` cannot use `t` there"},
        {"why nobody", "the shader sets no variable `nobody`"}};
    for (const auto& [text, message] : cases) {
        ToolRig rig(kFields, {{"tool", text}});
        EXPECT_NE(attributeProblems(rig.figure).at(0).message.find(message), std::string::npos)
            << text;
        EXPECT_FALSE(toolView(rig.figure)) << text;
    }
    ToolRig rig(kFields, {{"tool", "cost"}});
    EXPECT_TRUE(rig.figure.apply(OpenTool{{toolNamed("plot")}}));
    EXPECT_TRUE(rig.figure.apply(OpenTool{{toolNamed("plot"), 1'000'000}}));
    EXPECT_EQ(rig.answer().title, "Cost");
}

TEST(Tools, DistanceDrawsItsClaimOnTheStageAndMarksTheCulprit) {
    ToolRig rig(kFields, {{"tool", "distance exact"}, {"size", "40 20"}});
    rig.figure.resize({{80, 40}, 1});
    const ToolView exact = rig.answer();
    EXPECT_TRUE(exact.text.starts_with("It claims 4. ")) << exact.text;
    EXPECT_TRUE(exact.pickers.at(0).guessed);
    const FieldShape shape = exact.shape.value();
    EXPECT_TRUE(shape.sound);
    EXPECT_EQ(shape.center, glm::dvec2(41, 19));
    // Four units are 64 pixels, and a pixel is two points. The stage's y runs down.
    EXPECT_NEAR(std::hypot(shape.axes[0].x, shape.axes[0].y), 128, 1e-2);
    EXPECT_NEAR(shape.uphill.x, 0.6, 0.01);
    EXPECT_NEAR(shape.uphill.y, -0.8, 0.01);
    EXPECT_TRUE(lineMarks(rig.figure).notes.empty());

    rig.set("tool", "distance doubled p");
    EXPECT_FALSE(rig.answer().shape.value().sound);
    const LineNote culprit = lineMarks(rig.figure).notes.at(0);
    EXPECT_EQ(culprit.kind, MarkKind::Culprit);
    EXPECT_EQ(culprit.line.number, 9);
}

TEST(Tools, AMapTakesThePlaceOfALinesPictureAndGivesItBack) {
    ToolRig rig(kFields, {{"tool", "distance exact p"}, {"line", "exact"}, {"size", "40 70"}});
    rig.take(rig.answer().actions, "Slope map");
    EXPECT_FALSE(rig.figure.state().chosen);
    EXPECT_EQ(rig.answer().legend->high, "2");
    // It is made in bands, and a true distance is the same grey in all of them.
    const Image& map = overlayOf(rig.figure)->image;
    ASSERT_EQ(map.rgba.size(), 4U * 40 * 70);
    for (int y = 24; y < 69; ++y) {
        const auto* rgba = &map.rgba[4 * static_cast<std::size_t>(y * 40 + 30)];
        EXPECT_NEAR(rgba[0], rgba[2], 12) << y;
    }
    rig.set("line", "exact");
    EXPECT_FALSE(overlayOf(rig.figure));
    EXPECT_FALSE(rig.answer().legend);
    rig.take(rig.answer().actions, "Slope map");
    EXPECT_EQ(rig.figure.state().tool.tool->name, "distance");
}

TEST(Tools, RayGuessesItsLoop) {
    ToolRig rig(kFields, {{"tool", "ray"}});
    const ToolView view = rig.answer();
    std::vector<std::pair<double, double>> steps;
    steps.reserve(view.march->steps.size());
    for (const RayStep& step : view.march->steps) steps.emplace_back(step.along, step.distance);
    EXPECT_EQ(steps, (std::vector<std::pair<double, double>>{{0, 4}, {4, 2}, {6, 1}}));
    EXPECT_TRUE(view.pickers.at(0).guessed && view.pickers.at(1).guessed);
}

TEST(Tools, PlotFollowsTheRowAndNeverShowsAnotherValuesCurve) {
    ToolRig rig(kFields, {{"tool", "plot p"}, {"paused", ""}});
    EXPECT_EQ(rig.answer().title, "`p` along row 10");
    EXPECT_EQ(rig.answer().plot->components, 2);
    EXPECT_EQ(rig.answer().plot->points.at(20)[0], 3);
    rig.take(rig.answer().pickers.at(0).options, "y");
    EXPECT_FALSE(toolView(rig.figure)->plot);
    rig.figure.apply(PinPixel{{0, 4}});
    EXPECT_EQ(rig.answer().title, "`p` along row 4");
    EXPECT_EQ(rig.answer().plot->points.at(20)[0], 3.625F);
}

TEST(Tools, AnOverlayIsMadeAgainOnlyWhenItsInputsChange) {
    ToolRig rig(kFields, {{"tool", "cost"}});
    rig.answer();
    const std::uint32_t revision = rig.figure.inspector().overlayRevision();
    rig.figure.apply(PointAt{{0.1, 0.1}});
    rig.answer();
    EXPECT_EQ(rig.figure.inspector().overlayRevision(), revision);
    rig.figure.apply(SetTime{2});
    EXPECT_TRUE(toolView(rig.figure)->progress);
    EXPECT_TRUE(overlayOf(rig.figure));
    EXPECT_FALSE(rig.answer().progress);
    EXPECT_GT(rig.figure.inspector().overlayRevision(), revision);
}

TEST(Tools, AQuestionFollowsAnEditAtOnceAndGoesWithItsSubject) {
    ToolRig rig(kFields, {{"tool", "distance doubled p"}, {"paused", ""}});
    rig.answer();
    std::string text = kFields;
    text.replace(text.find("  float exact"), 0, "  p *= 1.0;\n");
    rig.figure.load({{"a.frag", {{"a.frag", withPreamble(text)}}}});
    // Before any work, nothing is left that names the old shader's sites.
    EXPECT_FALSE(toolView(rig.figure)->shape);
    EXPECT_TRUE(lineMarks(rig.figure).notes.empty());
    EXPECT_EQ(rig.answer().title, "Is `doubled` a distance?");
    EXPECT_EQ(lineMarks(rig.figure).notes.at(0).line.number, 10);
    rig.load("void main() { color = vec4(1); }");
    EXPECT_FALSE(toolView(rig.figure));
}

}  // namespace
}  // namespace fragscope
