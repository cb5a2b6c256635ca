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

}  // namespace
}  // namespace fragscope
