// What the command line says of the vertex stage behind a pixel.

#include <set>

#include "cli/fixture.h"

namespace fragscope {
namespace {

/// One triangle whose corners are at pixels (0, 0), (16, 0) and (0, 16) of a frame of 8 by 8.
class Corners : public CommandLine {
protected:
    void SetUp() override {
        CommandLine::SetUp();
        write("a.vert", R"(#version 300 es
uniform float gap; uniform float lift;
out vec2 pair;
flat out int last;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    pair.x = 8.0 * corner.x;
    pair.y = sqrt(1.0 - gap * corner.y);
    last = gl_VertexID;
    gl_Position = vec4(4.0 * corner - 1.0, sqrt(lift * corner.x), 1.0);
})");
        draw("pair.x");
    }

    static void draw(const std::string& red) {
        write("a.frag", kHeader + R"(#pragma fragscope vertex "a.vert"
#pragma fragscope mesh 3
#pragma fragscope size 8 8
in vec2 pair;
flat in int last;
void main() { color = vec4()" +
                            red + ", 0, 0, 1); }");
    }

    std::set<int> vertexLinesOfWhy(const std::string& arguments = "") {
        const nlohmann::json report = probe("a.frag --at 3,1 --why " + arguments);
        std::set<int> lines;
        for (const auto& line : report["why"]) {
            if (line["file"] == "a.vert") lines.insert(line["line"].get<int>());
        }
        return lines;
    }
};

TEST_F(Corners, AProbeGivesEachCornersWeightAndRun) {
    const nlohmann::json primitive = probe("a.frag --at 3,1")["primitive"];
    EXPECT_EQ(primitive["kind"], "triangle");
    const nlohmann::json& corners = primitive["corners"];
    ASSERT_EQ(corners.size(), 3);
    EXPECT_EQ(corners[0]["weight"], 1 - 3.5 / 16 - 1.5 / 16);
    EXPECT_EQ(corners[1]["weight"], 3.5 / 16);
    EXPECT_EQ(corners[1]["outputs"]["pair"], nlohmann::json({8, 1}));
    EXPECT_EQ(corners[2]["inputs"]["gl_VertexID"][0], 2);
    EXPECT_EQ(corners[2]["steps"][0]["value"], nlohmann::json({0, 1}));
    for (const auto& point : primitive["outline"])
        EXPECT_TRUE(point[0] >= 0 && point[0] <= 8 && point[1] >= 0 && point[1] <= 8) << point;

    EXPECT_EQ(run("probe a.frag --at 3,1"), 0);
    EXPECT_NE(out_.find("corner 2: vertex 1, weight 0.2188; pair (8, 1)\n"), std::string::npos)
        << out_;
}

TEST_F(Corners, WhyFollowsOnlyTheComponentsThatWereRead) {
    EXPECT_EQ(vertexLinesOfWhy(), (std::set{6, 7}));
    EXPECT_EQ(vertexLinesOfWhy("--set pair=1,2"), std::set<int>());
    draw("last");
    EXPECT_EQ(vertexLinesOfWhy(), (std::set{9}));
    draw("gl_FragCoord.z");
    EXPECT_EQ(vertexLinesOfWhy(), (std::set{6, 10}));
}

TEST_F(Corners, AVertexsHazardIsThePixelsAndSaysWhetherItMatters) {
    nlohmann::json hazard = probe("a.frag --at 3,1 --set gap=5")["hazards"][0];
    EXPECT_EQ(hazard["file"], "a.vert");
    EXPECT_EQ(hazard["line"], 8);
    EXPECT_EQ(hazard["corner"], 3);
    EXPECT_EQ(hazard["message"], "square root of -4");
    EXPECT_EQ(hazard["reachesOutput"], false);

    draw("pair.y");
    const nlohmann::json report = probe("a.frag --at 3,1 --set gap=5 --origin");
    EXPECT_EQ(report["hazards"][0]["reachesOutput"], true);
    EXPECT_EQ(report["origin"]["file"], "a.vert");
    EXPECT_EQ(report["origin"]["line"], 8);
}

TEST_F(Corners, AScanFindsVerticesThatNoPixelShows) {
    ASSERT_EQ(run("problems a.frag --json --set gap=5"), 0) << err_;
    nlohmann::json problem = nlohmann::json::parse(out_)["problems"][0];
    EXPECT_EQ(problem["line"], 8);
    EXPECT_EQ(problem["pixels"], 64);
    EXPECT_EQ(problem["vertices"], 1);

    ASSERT_EQ(run("problems a.frag --json --set lift=-9"), 0) << err_;
    problem = nlohmann::json::parse(out_)["problems"][0];
    EXPECT_EQ(problem["file"], "a.vert");
    EXPECT_EQ(problem["line"], 10);
    EXPECT_EQ(problem["column"], 44);
    EXPECT_EQ(problem["message"], "square root of -9");
    EXPECT_EQ(problem["pixels"], 0);
    EXPECT_TRUE(problem["at"].is_null());
}

TEST_F(Corners, AVaryingThatIsNeverSetIsNamedAndTooManyAreRefused) {
    write("b.vert", "#version 300 es\nout vec2 pair; out mat4 many[8];\nvoid main() {}");
    EXPECT_EQ(run("check a.frag --vertex b.vert"), 0);
    EXPECT_TRUE(said("a.frag:6:9: warning: the vertex shader never sets 'pair'")) << err_;
    EXPECT_TRUE(said("b.vert:3:6: warning: this never sets gl_Position")) << err_;
    write("b.frag", kHeader + "in vec2 pair; in mat4 many[8];\nvoid main() {}");
    EXPECT_EQ(run("check b.frag --vertex b.vert --mesh sphere"), 1);
    EXPECT_TRUE(said("the limit of 128 numbers")) << err_;
}

TEST_F(Corners, AMeshThatVanishesIsExplainedAndItsFirstVerticesAreShown) {
    EXPECT_EQ(run("probe a.frag --at 3,1 --set lift=-9 --pass 'Vertex 3'"), 0);
    EXPECT_NE(out_.find("none of the mesh is in view. Vertex 2 has gl_Position (-1, 3, "),
              std::string::npos)
        << out_;
    EXPECT_EQ(probe("a.frag --at 3,1 --set lift=-9 --pass 'Vertex 3'")["steps"][0]["value"],
              nlohmann::json({0, 1}));

    write("b.frag", readWholeFile("a.frag") + "\n#pragma fragscope cull front");
    EXPECT_EQ(run("probe b.frag --at 3,1"), 0);
    EXPECT_NE(out_.find("faces the way that is culled"), std::string::npos) << out_;
}

TEST_F(Corners, WhyGoesOnToTheCornerThatHasTheNan) {
    draw("pair.y");
    ASSERT_EQ(run("inspect a.frag --tool why --at 3,1 --set gap=5 --json"), 0) << err_;
    EXPECT_EQ(nlohmann::json::parse(out_)["items"].back()["corner"], 3) << out_;
}

TEST_F(Corners, AnEndlessVertexIsNamedAtItsLoop) {
    write("b.vert",
          "#version 300 es\nout vec2 pair;\nvoid main() {\nwhile (gl_VertexID > 1) {}\n}");
    EXPECT_EQ(run("probe a.frag --vertex b.vert --at 1,1 --max-operations 1000"), 1);
    EXPECT_TRUE(said("b.vert:4:1: error")) << err_;
}

}  // namespace
}  // namespace fragscope
