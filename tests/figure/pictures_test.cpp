// A picture, its legend and its tint must be of what they claim to be of.

#include <algorithm>

#include "figure/rig.h"
#include "figure/tool_view.h"

namespace fragscope {
namespace {

TEST(Pictures, APinnedFrameKeepsItsSizeAndShape) {
    FigureRig rig("void main() { color = vec4(gl_FragCoord.xy / resolution, 0, 1); }");
    rig.figure.apply(PinPixel{{7, 3}});
    const std::vector<double> color = rig.read("color");
    rig.figure.resize({{100, 100}, 2});
    EXPECT_EQ(rig.figure.pixel(), (Pixel{7, 3}));
    EXPECT_EQ(rig.read("color"), color);
    EXPECT_EQ(rig.figure.viewport().size, glm::dvec2(100, 50));
    rig.figure.apply(Unpin{});
    EXPECT_EQ(rig.figure.viewport().frame, glm::ivec2(200, 200));
}

TEST(Pictures, ShadertoyCodeCanKeepItsShapeOnAnyStage) {
    Figure figure;
    figure.resize({{320, 400}, 1});
    figure.load({{"a", {{"a", "void mainImage(out vec4 c, vec2 p) { c = p.xyxy; }"}}}});
    EXPECT_EQ(figure.viewport().frame, glm::ivec2(320, 400));
    figure.keepHostShape(true);
    EXPECT_EQ(figure.viewport(), (Viewport{{320, 180}, {0, 110}, {320, 180}}));
    figure.resize({{400, 90}, 2});
    EXPECT_EQ(figure.viewport(), (Viewport{{320, 180}, {120, 0}, {160, 90}}));
    figure.load({{"a", {{"a", "void main() {}"}}}});
    EXPECT_EQ(figure.viewport().frame, glm::ivec2(800, 180));
}

TEST(Pictures, ChoosingAProblemTintsItsPixelsAlone) {
    // More problems than a word has bits, each in a column of its own.
    std::string body = "void main() {\n";
    for (int x = 0; x < 40; ++x) {
        body += "color.r += sqrt(abs(gl_FragCoord.x - " + std::to_string(x) + ".5) - 0.5);\n";
    }
    FigureRig rig(body + "}");
    const auto tintedColumns = [&] {
        while (rig.step()) {
        }
        std::vector<int> columns;
        for (int x = 0; x < 40; ++x) {
            if (overlayOf(rig.figure)->image.rgba[4 * x + 3] != 0) columns.push_back(x);
        }
        return columns;
    };
    rig.figure.apply(OpenTool{{toolNamed("problems")}});
    EXPECT_EQ(tintedColumns().size(), 40U);
    for (const int item : {2, 35}) {
        const ToolOption option = toolView(rig.figure)->items.at(item);
        rig.figure.apply(TakeOption{option});
        EXPECT_EQ(tintedColumns(), std::vector{option.line->number - 6});
        EXPECT_EQ(std::ranges::count(toolView(rig.figure)->items, true, &ToolOption::selected), 1);
    }
    rig.figure.apply(TakeOption{toolView(rig.figure)->actions.at(0)});
    EXPECT_EQ(tintedColumns().size(), 40U);
}

TEST(Pictures, ALegendSaysWhenItsEndsAreNotTheLeastAndTheMost) {
    const std::string body = R"(void main() {
  float x = gl_FragCoord.xy == vec2(0.5) ? -1000.0 : gl_FragCoord.x;
  color = vec4(x);
})";
    FigureRig rig(body, {{"line", "x"}, {"map", "grey"}});
    const Legend trimmed = rig.figure.painter().legend().value();
    EXPECT_EQ(trimmed.low, "≤ 0.5");
    EXPECT_EQ(trimmed.high, "39.5");
    EXPECT_EQ(trimmed.note, "trimmed: values run from -1000 to 39.5");

    rig.set("range", "-2000 10");
    rig.step();
    const Legend locked = rig.figure.painter().legend().value();
    EXPECT_EQ(locked.low, "-2000");
    EXPECT_EQ(locked.high, "≥ 10");
}

using Rgb = std::array<int, 3>;

/// Its normal points up on the left and down on the right. The top row is discarded.
constexpr const char* kFlipped = R"(void main() {
  if (gl_FragCoord.y > 19.0) discard;
  vec4 n = vec4(0.0, gl_FragCoord.x < 20.0 ? 1.0 : -1.0, 0.0, gl_FragCoord.x - 0.5);
  float flat_ = 0.2;
  color = vec4(flat_, 0.4, 0.6, 0.8);
})";

TEST(Pictures, ASignedVectorShowsItsSigns) {
    FigureRig rig(kFlipped, {{"line", "n"}});
    EXPECT_EQ(rig.colorAt(5, 5), (Rgb{128, 255, 128}));
    EXPECT_EQ(rig.colorAt(25, 5), (Rgb{128, 0, 128}));
    EXPECT_FALSE(rig.figure.apply(SetRange{{{0, 4}}}));
    EXPECT_EQ(rig.colorAt(5, 5), (Rgb{0, 64, 0}));
    EXPECT_EQ(savedState(rig.figure).at("range"), "0 4");
    for (const glm::dvec2 bad : {glm::dvec2(1, 1), {2, 1}, {0, 1e39}, {1, 1 + 1e-12}, {NAN, 1}})
        EXPECT_TRUE(rig.figure.apply(SetRange{bad}));
    EXPECT_EQ(rig.colorAt(5, 5), (Rgb{0, 64, 0}));
}

TEST(Pictures, OneChannelIsDrawnAsAFloatIs) {
    FigureRig rig(kFlipped, {{"line", "n"}, {"channel", "w"}, {"map", "grey"}});
    EXPECT_EQ(rig.colorAt(13, 5), (Rgb{85, 85, 85}));
    EXPECT_EQ(rig.figure.painter().legend()->high, "39");
    EXPECT_EQ(chosenTitle(rig.figure)->channel, "w");

    EXPECT_FALSE(rig.figure.apply(ShowChannel{1}));
    EXPECT_EQ(rig.colorAt(25, 5), (Rgb{0, 0, 0}));
    EXPECT_EQ(rig.figure.painter().histogram()->span, (ValueRange{-1, 1}));
    FigureRig restored(kFlipped);
    EXPECT_TRUE(restored.figure.apply(Restore{savedState(rig.figure)}).empty());
    EXPECT_EQ(restored.colorAt(5, 5), (Rgb{255, 255, 255}));

    rig.figure.apply(ChooseSite{rig.figure.outline()->siteOfLine({0, 8}), true});
    EXPECT_EQ(chosenTitle(rig.figure)->channel, "");
    EXPECT_TRUE(rig.figure.apply(ShowChannel{0})) << "a float has no channels";
}

TEST(Pictures, AChannelOfTheResultIsGreyUntilEscape) {
    FigureRig rig(kFlipped, {{"channel", "a"}});
    EXPECT_EQ(rig.colorAt(5, 5), (Rgb{204, 204, 204}));
    EXPECT_TRUE(rig.figure.painter().legend()->hatched);
    EXPECT_EQ(chosenTitle(rig.figure)->place, "Result");
    rig.figure.apply(ShowChannel{0});
    EXPECT_EQ(rig.colorAt(5, 5), (Rgb{51, 51, 51}));
    rig.gestures.keyDown("Escape", true, false);
    EXPECT_EQ(rig.colorAt(5, 5), (Rgb{41, 82, 122}));
    EXPECT_FALSE(chosenTitle(rig.figure) || rig.figure.painter().legend());
}

TEST(Pictures, AnEditThatTakesTheLineAwayLeavesTheWholeResult) {
    FigureRig rig(kFlipped, {{"line", "n"}, {"channel", "y"}});
    rig.load("void main() { color = vec4(1, 0, 0, 1); }");
    EXPECT_EQ(rig.colorAt(5, 5), (Rgb{255, 0, 0}));
}

}  // namespace
}  // namespace fragscope
