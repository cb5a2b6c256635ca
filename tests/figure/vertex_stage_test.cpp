#include <gtest/gtest.h>

#include "figure/frame_commands.h"
#include "figure/rig.h"
#include "figure/tool_view.h"
#include "figure/watch_view.h"
#include "figure/winner_view.h"

namespace fragscope {
namespace {

/// One triangle, from the frame's bottom left to its bottom right and its top left.
constexpr const char* kTriangle = R"(#version 300 es
in float lift;
out float height;
float twice(float x) { return 2.0 * x; }
void main() {
    vec2 corner = vec2(gl_VertexID == 1, gl_VertexID == 2);
    float sum = 0.0;
    for (int i = 0; i <= gl_VertexID; i++)
        sum += twice(5.0);
    height = sum + lift;
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
})";

constexpr const char* kShade = R"(#pragma fragscope vertex "a.vert"
#pragma fragscope mesh 3
in float height;
void main() {
    color = vec4(height / 40.0, 0.0, 0.0, 1.0);
})";

/// It probes pixel 9, 9 of 40 by 20, whose weights are 28.75%, 23.75% and 47.5%.
struct StagesRig : FigureRig {
    explicit StagesRig(const Settings& attributes = {}, const std::string& fragment = kShade)
        : FigureRig("", attributes), fragment_(fragment) {
        edit(kTriangle);
        figure.apply(PinPixel{{9, 9}});
        step();
    }
    void edit(const std::string& vertex) {
        figure.load({{"a.frag", {{"a.frag", withPreamble(fragment_)}, {"a.vert", vertex}}}});
        step();
    }
    void show(int corner) {
        ASSERT_FALSE(figure.apply(ShowPass{.name = "Vertex", .corner = corner}));
    }
    using FigureRig::show;

private:
    std::string fragment_;
};

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

TEST(VertexTab, ListsTheVertexFileWithOneCornersValues) {
    StagesRig rig;
    EXPECT_TRUE(offersTabs(rig.figure));
    const std::array result = rig.colorAt(9, 9);
    const int pictures = rig.pictureCount;
    for (int corner = 0; corner < 3; ++corner) {
        rig.show(corner);
        EXPECT_EQ(rig.read("sum"), std::vector{10.0 * (corner + 1)});
        EXPECT_EQ(cornersView(rig.figure).vertex, "vertex " + std::to_string(corner));
    }
    EXPECT_EQ(rig.figure.checked().files[0].name(), "a.vert");
    EXPECT_EQ(cornersView(rig.figure).weights, (std::vector<std::string>{"29%", "24%", "48%"}));
    EXPECT_EQ(rig.colorAt(9, 9), result);
    EXPECT_EQ(rig.pictureCount, pictures);
    EXPECT_EQ(gpuStatus(rig.figure).summary, "CPU's values");

    rig.figure.apply(PinPixel{{39, 19}});
    EXPECT_TRUE(rig.read("sum").empty());
    EXPECT_EQ(outcomeText(rig.figure), "nothing drawn here");
    EXPECT_FALSE(winnerMark(rig.figure));
}

TEST(VertexTab, IsASettingThatCountsCornersFromOne) {
    StagesRig rig({{"pass", "Vertex 2"}, {"line", "sum"}, {"pins", ""}});
    EXPECT_EQ(rig.read("sum"), std::vector{20.0});
    EXPECT_EQ(rig.chosenLine(), 9);
    EXPECT_EQ(savedState(rig.figure).at("pass"), "Vertex 2");
    rig.set("pass", "Vertex 4");
    EXPECT_EQ(attributeProblems(rig.figure).back().message,
              "pass=\"Vertex 4\": a triangle's corners are 1, 2 and 3");

    const FigureRig flat("void main() { color = vec4(1.0); }", {{"pass", "Vertex"}});
    EXPECT_EQ(attributeProblems(flat.figure).at(0).message,
              "pass=\"Vertex\": the shader has only `Image`");
}

TEST(VertexTab, StaysOutOfSightForAQuadUntilItIsAskedFor) {
    const std::string onQuad = replaced(kShade, "mesh 3", "mesh quad");
    StagesRig rig({}, onQuad);
    EXPECT_FALSE(offersTabs(rig.figure));
    EXPECT_FALSE(winnerMark(rig.figure));
    rig.show(0);
    rig.step();
    EXPECT_TRUE(offersTabs(rig.figure));
    EXPECT_TRUE(winnerMark(rig.figure));
    EXPECT_TRUE(offersTabs(StagesRig({{"pass", "Image"}}, onQuad).figure));
}

TEST(VertexTab, ShowsItsFilesErrorsAndFollowsEdits) {
    StagesRig rig({{"pass", "Vertex 3"}, {"line", "height"}});
    rig.edit(replaced(kTriangle, "sum + lift", "sum + drop"));
    ASSERT_TRUE(rig.figure.broken());
    EXPECT_EQ(rig.figure.checked().files[0].name(), "a.vert");
    EXPECT_EQ(currentDiagnostics(rig.figure).at(0)->span.file, 0U);
    rig.edit(replaced(kTriangle, "    height = sum", "\n    height = 3.0 * sum"));
    EXPECT_EQ(rig.read("height"), std::vector{90.0});
    EXPECT_EQ(rig.chosenLine(), 11);
}

TEST(VertexTab, OffersNoToolThatIsAboutAPixelsOwnRun) {
    StagesRig rig({{"tool", "gpu"}});
    rig.show(0);
    EXPECT_FALSE(rig.figure.state().tool.tool);
    EXPECT_EQ(rig.figure.apply(OpenTool{{toolNamed("ray")}}), "`ray` is not for the vertex stage");
    const SiteId height = *rig.figure.outline()->siteOfLine({0, 10});
    const std::vector offered = toolsForValue(*rig.figure.outline(), height, {}, false);
    EXPECT_EQ(std::ranges::count(offered, toolNamed("distance")), 0);
    EXPECT_EQ(std::ranges::count(offered, toolNamed("why")), 1);
}

TEST(VertexTab, IsAPlaceThatAToolGoesToAndComesBackFrom) {
    StagesRig rig({{"tool", "why"}});
    const Outline& vertex = *rig.figure.outline()->vertex();
    const Line line{rig.figure.shader()->vertexFile, 10};
    rig.figure.apply(TakeOption{{.choice = {toolNamed("why")},
                                 .place = Place{"Vertex", 0, 0, {9, 9}, 1},
                                 .site = vertex.siteOfLine(line)}});
    EXPECT_EQ(rig.read("height"), std::vector{20.0});
    EXPECT_EQ(rig.chosenLine(), 10);
    rig.figure.apply(TakeOption{{.deed = Deed::Back}});
    EXPECT_FALSE(rig.figure.showsVertices());
    EXPECT_EQ(rig.chosenLine(), 0);
    EXPECT_NEAR(rig.read("height").at(0), 21.875, 1e-4);
}

TEST(VertexTab, WatchesWorkInEitherStageFromEitherTab) {
    StagesRig rig({{"watch", "9:height * 2.0; a.vert:9:twice(sum) + float(i)"}});
    const auto texts = [&] {
        rig.step();
        std::vector<std::string> all;
        for (const WatchRow& row : watchRows(rig.figure))
            all.push_back(row.value ? row.value->text() : row.flaw);
        return all;
    };
    EXPECT_EQ(texts(), (std::vector<std::string>{" 43.750", " 20.000"}));
    rig.show(2);
    EXPECT_EQ(texts(), (std::vector<std::string>{" 43.750", " 62.000"}));
}

TEST(VertexTab, ReadsATexturesFirstLevel) {
    StagesRig rig({{"pass", "Vertex 2"}});
    rig.edit(replaced(
        replaced(kTriangle, "in float lift;", "uniform sampler2D image; // @texture noise"),
        "height = sum + lift;",
        "height = texture(image, 0.3 * corner).x;\n"
        "float first = textureLod(image, 0.3 * corner, 0.0).x;"));
    ASSERT_EQ(rig.read("first").size(), 1U);
    EXPECT_EQ(rig.read("height"), rig.read("first"));
    EXPECT_TRUE(rig.figure.probed()->trace.hazards.empty());
}

TEST(WinnerMark, OutlinesTheTriangleAndNumbersItsCorners) {
    StagesRig rig;
    WinnerMark mark = winnerMark(rig.figure).value();
    const std::vector<glm::dvec2> corners{{0, 20}, {40, 20}, {0, 0}};
    EXPECT_TRUE(std::ranges::is_permutation(mark.outline, corners));
    EXPECT_TRUE(mark.corners.empty());

    rig.show(1);
    rig.step();
    mark = winnerMark(rig.figure).value();
    ASSERT_EQ(mark.corners.size(), 3U);
    EXPECT_EQ(mark.corners[1].label, "2 · 24%");
    EXPECT_EQ(mark.corners[1].point, corners[1]);
    EXPECT_TRUE(mark.corners[1].shown && !mark.corners[0].shown && !mark.corners[1].offStage);

    rig.set("lens", "0.25 0.5 2");
    const CornerMark far = winnerMark(rig.figure)->corners.at(1);
    EXPECT_TRUE(far.offStage);
    EXPECT_LE(far.point.x, 40);
}

TEST(StandIns, AreMarkedUntilTheyAreSet) {
    FigureRig rig("in vec3 vNormal;\nvoid main() { color = vec4(vNormal.zyx, 1.0); }");
    const auto isMarked = [&] {
        rig.step();
        return listedValues(rig.figure).at(1).values.at(0).standIn != nullptr;
    };
    EXPECT_TRUE(isMarked());
    EXPECT_TRUE(readValue(rig.figure, "vNormal")->standIn);
    EXPECT_FALSE(readValue(rig.figure, "color")->standIn);
    EXPECT_TRUE(rig.figure.controls().empty());

    const std::vector<double> probed = rig.read("vNormal");
    EXPECT_FALSE(rig.figure.apply(HoldInput{"vNormal"}));
    EXPECT_FALSE(isMarked());
    EXPECT_EQ(rig.figure.controls().at(0).values, probed);
    EXPECT_FALSE(rig.figure.apply(SetUniform{"vNormal", {0, 0, 1}}));
    EXPECT_EQ(rig.colorAt(3, 3), (std::array{255, 0, 0}));
    EXPECT_EQ(savedState(rig.figure).at("uniforms"), "vNormal=0 0 1");

    EXPECT_FALSE(rig.figure.apply(HoldInput{"vNormal", false}));
    EXPECT_TRUE(isMarked());
    EXPECT_TRUE(rig.figure.controls().empty());
    EXPECT_EQ(rig.figure.apply(HoldInput{"resolution"}), "the shader has no input `resolution`");
}

TEST(StandIns, IncludeAnAttributeThatTheMeshLacks) {
    StagesRig rig({{"pass", "Vertex"}});
    EXPECT_TRUE(readValue(rig.figure, "lift")->standIn);
    rig.set("uniforms", "lift=5");
    EXPECT_EQ(rig.read("height"), std::vector{15.0});
    EXPECT_FALSE(readValue(rig.figure, "lift")->standIn);
}

}  // namespace
}  // namespace fragscope
