// What the evaluator draws of a mesh, against rays cast through the same triangles.

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <random>

#include "eval/fixture.h"

namespace fragscope {
namespace {

// The eye is at the origin and sees 90 degrees, from 0.5 to 20 along -z.
constexpr double kNearPlane = 0.5;
constexpr const char* kProjecting = R"(#version 300 es
in vec3 position;
out vec3 place;
flat out int last;
void main() {
    place = position;
    last = gl_VertexID;
    float root = sqrt(position.x);
    gl_Position = vec4(position.xy, (-20.5 * position.z - 20.0) / 19.5, -position.z);
    gl_PointSize = 4.0;
})";

Runnable drawing(const std::string& pragmas, const std::string& body, std::vector<float> positions,
                 Primitive primitive = Primitive::Triangles, Stage shown = Stage::Fragment,
                 const char* vertex = kProjecting) {
    const std::string text = Runnable::withHeader("in vec3 place; flat in int last;\n" + pragmas +
                                                  "\nvoid main() { " + body + " }");
    Runnable run(Sources{.main = "a.frag",
                         .files = {{"a.frag", text}, {"a.vert", vertex}},
                         .vertex = "a.vert",
                         .shown = shown});
    Mesh mesh{primitive, static_cast<std::uint32_t>(positions.size() / 3)};
    for (std::uint32_t i = 0; i < mesh.vertexCount; ++i) mesh.indices.push_back(i);
    mesh.attributes.push_back({"position", 3, std::move(positions)});
    run.inputs.mesh = std::make_shared<Mesh>(std::move(mesh));
    run.inputs.width = run.inputs.height = 40;
    return run;
}

constexpr const char* kShowsPlace = "color = vec4(place, last / 3);";

std::vector<float> seededTriangles(unsigned seed, int count, double size) {
    std::mt19937 random(seed);
    const auto next = [&] { return static_cast<double>(random()) / UINT32_MAX * 2 - 1; };
    std::vector<float> positions;
    for (int triangle = 0; triangle < count; ++triangle) {
        const std::array centre{2 * next(), 2 * next(), 2 * next() - 2};
        for (int at = 0; at < 9; ++at)
            positions.push_back(static_cast<float>(centre.at(at % 3) + size * next()));
    }
    return positions;
}

struct RayHit {
    int triangle = -1;
    glm::dvec3 place{0, 0, -20};
    glm::dvec3 weights{};
    bool doubtful = false;  // It grazes an edge, or two hits are as near.
};

template <typename Keeps>
RayHit castRay(const std::vector<float>& positions, Pixel pixel, Keeps keeps) {
    const glm::dvec3 way((pixel.x + 0.5) / 20 - 1, (pixel.y + 0.5) / 20 - 1, -1);
    RayHit hit;
    for (std::size_t first = 0; first < positions.size(); first += 9) {
        glm::dmat3 corners;
        for (int at = 0; at < 9; ++at) corners[at / 3][at % 3] = positions[first + at];
        glm::dvec3 weights = glm::inverse(corners) * way;
        weights /= weights.x + weights.y + weights.z;
        const glm::dvec3 place = corners * weights;
        const double inside = std::min({weights.x, weights.y, weights.z, -place.z - kNearPlane});
        hit.doubtful |= std::abs(inside) < 0.004;
        if (inside < 0 || !keeps(place, glm::determinant(corners) < 0)) continue;
        hit.doubtful |= std::abs(place.z - hit.place.z) < 1e-4;
        if (place.z > hit.place.z)
            hit = {static_cast<int>(first / 9), place, weights, hit.doubtful};
    }
    return hit;
}

template <typename Keeps>
void expectRays(const std::string& pragmas, const std::string& body, int count, double size,
                Keeps keeps) {
    int hits = 0;
    for (unsigned seed = 1; seed <= 3; ++seed) {
        const std::vector<float> positions = seededTriangles(seed, count, size);
        Runnable run = drawing(pragmas, body + kShowsPlace, positions);
        const Raster raster = run.render();
        for (int at = 0; at < 1600; at += 3) {
            const Pixel pixel{at % 40, at / 40};
            const RayHit hit = castRay(positions, pixel, keeps);
            if (hit.doubtful) continue;
            ASSERT_EQ(raster.flags[at] == kCovered, hit.triangle >= 0) << seed << " at " << at;
            if (hit.triangle < 0) continue;
            ++hits;
            ASSERT_EQ(raster.values[at][3], hit.triangle) << seed << " at " << at;
            const Trace trace = run.probe(pixel);
            ASSERT_EQ(trace.color, raster.values[at]);
            ASSERT_EQ(trace.winner->index, hit.triangle);
            for (int axis = 0; axis < 3; ++axis) {
                EXPECT_NEAR(raster.values[at][axis], hit.place[axis], 1e-3);
                EXPECT_NEAR(trace.winner->corners[axis].weight, hit.weights[axis], 1e-3);
            }
        }
    }
    EXPECT_GT(hits, 150);
}

const auto kKeepsAll = [](glm::dvec3, bool) { return true; };

TEST(Meshes, TheNearestOfLargeTrianglesThroughTheNearPlaneWins) {
    expectRays("", "", 8, 3, kKeepsAll);
}

TEST(Meshes, SmallTrianglesShareQuads) { expectRays("", "", 200, 0.25, kKeepsAll); }

TEST(Meshes, CullingLeavesOutOneSide) {
    expectRays("#pragma fragscope cull back", "if (!gl_FrontFacing) discard;", 12, 2,
               [](glm::dvec3, bool facesUs) { return facesUs; });
    expectRays("#pragma fragscope cull front", "", 12, 2,
               [](glm::dvec3, bool facesUs) { return !facesUs; });
}

TEST(Meshes, WhatIsBehindShowsThroughADiscard) {
    expectRays("", "if (place.z > -2.0) discard;", 12, 2,
               [](glm::dvec3 place, bool) { return place.z <= -2; });
}

const std::vector<float> kNearThenFar{-9, -9, -2, 9, -9, -2, 0, 9, -2,
                                      -9, -9, -3, 9, -9, -3, 0, 9, -3};

TEST(Meshes, DepthCanBeWrittenOrLeftOut) {
    const auto winner = [](const std::string& pragmas, const std::string& body) {
        return drawing(pragmas, body + kShowsPlace, kNearThenFar).probe({20, 20}).winner;
    };
    EXPECT_EQ(winner("", "")->index, 0);
    EXPECT_EQ(winner("", "")->others, 1);
    EXPECT_EQ(winner("", "gl_FragDepth = 1.0 - gl_FragCoord.z;")->index, 1);
    EXPECT_EQ(winner("#pragma fragscope depth off", "")->index, 1);
    EXPECT_EQ(winner("#pragma fragscope depth off", "if (last == 5) discard;")->index, 0);
    EXPECT_EQ(winner("#pragma fragscope instances 3", "")->instance, 2);
    EXPECT_EQ(winner("", "discard;")->index, 0);
}

TEST(Meshes, DerivativesStayOnTheirOwnTriangle) {
    Runnable run = drawing("", "color = vec4(dFdx(float(last)), dFdy(float(last)), 0, 1);",
                           seededTriangles(4, 200, 0.25));
    const Raster raster = run.render();
    for (const Color& color : raster.values) ASSERT_TRUE(color[0] == 0 && color[1] == 0);
    EXPECT_GT(std::ranges::count(raster.flags, kCovered), 200);
}

TEST(Meshes, ALineCoversOnePixelAColumnAndEndsAtTheNearPlane) {
    // It starts at (15, 17.5) on the screen, and meets the near plane 0.7 of the way along.
    Runnable run = drawing("", kShowsPlace, {-1, -0.5, -4, 0.75, 0, 1}, Primitive::Lines);
    const Raster raster = run.render();
    const double end = 20 + 20 * (-1 + 0.7 * 1.75) / kNearPlane;
    for (int x = 0; x < 40; ++x) {
        int count = 0;
        for (int y = 0; y < 40; ++y) count += raster.flags[raster.indexOf({x, y})];
        EXPECT_EQ(count, x >= 15 && x + 0.5 < end ? 1 : 0) << x;
    }
    const Winner winner = *run.probe({15, 17}).winner;
    ASSERT_EQ(winner.outline.size(), 2);
    EXPECT_NEAR(winner.outline[1][0], end, 1e-3);
    EXPECT_FALSE(winner.corners[1].point);
}

TEST(Meshes, APointIsASquareThatCountsFromItsTopLeft) {
    Runnable run = drawing("", "color = vec4(gl_PointCoord, 0, 1);", {0, 0, -1}, Primitive::Points);
    EXPECT_EQ(std::ranges::count(run.render().flags, kCovered), 16);
    EXPECT_EQ(run.probe({18, 21}).color, (Color{0.125, 0.125, 0, 1}));
    EXPECT_EQ(run.probe({21, 18}).color, (Color{0.875, 0.875, 0, 1}));
}

SiteId vertexDeclaration(const Runnable& run, const std::string& name) {
    return std::ranges::find(run.shader->vertex->variables, name, &Variable::name)->site;
}

TEST(Meshes, AShownVertexStageGivesACornersRunAndSpreadsItsValues) {
    // Seen head on, the middle of the frame is the mean of the corners.
    Runnable run = drawing("", kShowsPlace, {-4, -3, -3, 4, -3, -3, 0, 6, -3}, Primitive::Triangles,
                           Stage::Vertex);
    run.inputs.width = run.inputs.height = 41;
    run.inputs.corner = 1;
    const SiteId root = vertexDeclaration(run, "root");
    const Trace trace = run.probe({20, 20});
    const auto event = std::ranges::find(trace.events, root, &Event::site);
    ASSERT_NE(event, trace.events.end());
    EXPECT_EQ(floatOf(trace.valueOf(event - trace.events.begin())[0]), 2);
    EXPECT_EQ(trace.winner->corners[0].run->hazards.size(), 1);

    const auto job = run.evaluator.startFrame(run.inputs, {.scan = true});
    while (!job->advance(100)) {
    }
    ASSERT_EQ(job->scan().hazards.size(), 1);
    EXPECT_EQ(job->scan().hazards[0].vertexCount, 1);
    EXPECT_EQ(job->scan().hazards[0].pixelCount, std::ranges::count(job->raster().flags, kCovered));

    run = drawing("", kShowsPlace, {0, -3, -3, 9, -3, -3, 0, 6, -3}, Primitive::Triangles,
                  Stage::Vertex);
    const Raster picture = run.render({.selector = Selector{root}});
    // The second corner's root is 3, and its weight is x / 9.
    EXPECT_NEAR(picture.values[picture.indexOf({29, 20})][0], 3 * (9.5 / 20 * 3) / 9, 1e-5);
}

TEST(Meshes, SetValuesReachBothStagesAndTheVerticesAreRunAgain) {
    Runnable run = drawing("", kShowsPlace, kNearThenFar);
    EXPECT_EQ(run.probe({20, 20}).color[2], -2);
    ASSERT_FALSE(setUniform(*run.shader, "place", std::array{1.0, 2.0, 3.0}, run.inputs));
    EXPECT_EQ(run.probe({20, 20}).color, (Color{1, 2, 3, 0}));
    ASSERT_FALSE(setUniform(*run.shader, "position", std::array{0.0, 0.0, -1.0}, run.inputs));
    EXPECT_FALSE(run.probe({20, 20}).covered);
}

TEST(Meshes, AnEndlessVertexIsTraced) {
    Runnable run = drawing("", "", kNearThenFar, Primitive::Triangles, Stage::Fragment,
                           "#version 300 es\nvoid main() { while (gl_VertexID == 4) {} }");
    run.inputs.operationBudget = 1000;
    const Trace trace = run.probe();
    EXPECT_TRUE(trace.exhausted);
    EXPECT_GT(trace.endlessVertex->frames.size(), 100);
    EXPECT_EQ(run.render().flags[0], kCovered | kExhausted);
}

}  // namespace
}  // namespace fragscope
