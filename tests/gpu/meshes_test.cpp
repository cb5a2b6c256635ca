#include <gtest/gtest.h>

#include <algorithm>

#include "driver/driver.h"
#include "driver/subject.h"
#include "gpu/buffers.h"
#include "gpu/slicer.h"

namespace fragscope {
namespace {

using Rgba = std::array<float, 4>;

// Each triangle is a layer over the whole frame.
constexpr const char* kLayersVertex = R"(#version 300 es
in float height;
in ivec2 count;
uniform int turns;
flat out int layer;
out float across;
void main() {
    layer = gl_VertexID / 3 + 10 * gl_InstanceID + count.y;
    vec2 corner = vec2(gl_VertexID % 3 == 1, gl_VertexID % 3 == 2);
    across = 16.0 * corner.x;
    if (corner.x < 0.5 || layer == 1) { float seen = 5.0; }
    gl_Position = vec4(4.0 * corner - 1.0, height, 1.0);
    LOOP
})";

/// A layer at each of `heights`, in 8×8 pixels.
Subject layersOf(const std::vector<float>& heights, const std::string& code,
                 const std::string& loop = "", Stage shown = Stage::Fragment) {
    std::string vertex = kLayersVertex;
    vertex.replace(vertex.find("LOOP"), 4, loop);
    Subject subject = Subject::ofStages(vertex, kTestHeader + std::string(R"(
        #pragma fragscope vertex "test.vert"
        flat in int layer; in float across;
        )") + code,
                                        8, 8, shown);
    Mesh mesh{.vertexCount = 3 * static_cast<std::uint32_t>(heights.size()),
              .attributes = {{"height"}}};
    for (std::uint32_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
        mesh.indices.push_back(vertex);
        mesh.attributes[0].values.push_back(heights[vertex / 3]);
    }
    subject.inputs.mesh = std::make_shared<Mesh>(std::move(mesh));
    return subject;
}

constexpr const char* kShowsLayer = "void main() { color = vec4(layer + 1); }";
/// Column x discards its first x layers.
constexpr const char* kPeelsLayers =
    "void main() { if (layer < int(across)) discard; color = vec4(float(layer + 1) / 255.0, 0, 0, "
    "1); }";

/// What the bottom row's first four pixels hold, in 255ths, by each way of drawing.
void expectPeeled(const Subject& subject, const std::array<int, 4>& expected) {
    const auto& [shader, inputs] = subject;
    const Raster raw = drawInstrumented(shader, inputs);

    const auto shown = sharedGpu().startFrame(shader, inputs, {.onlyShown = true});
    ASSERT_EQ(shown->finish(), GpuStatus::Done);
    ASSERT_FALSE(shown->hasValues());
    const Image screen = paintedImage(*shown, {}, 8);

    GpuBuffers buffers(sharedGpu());
    const auto draw = buffers.startDraw(shader, {inputs}, {8, 8}, nullptr);
    ASSERT_EQ(draw->finish(), GpuStatus::Done);

    for (std::size_t x = 0; x < expected.size(); ++x) {
        EXPECT_NEAR(255 * raw.values[x][0], expected.at(x), 0.01) << x;
        EXPECT_EQ(raw.flags[x], expected.at(x) == 0 ? kCovered | kDiscarded : kCovered) << x;
        EXPECT_EQ(screen.rgba[4 * x], expected.at(x)) << x;
        EXPECT_EQ(draw->take()->drawn->texel(0, static_cast<int>(x), 0, 0), raw.values[x]) << x;
    }
}

TEST(GpuMesh, AFragmentThatIsKeptBeatsOneThatIsDiscardedAndThenTheNearerAndThenTheLater) {
    expectPeeled(layersOf({-0.5, 0.5, 0.25}, kPeelsLayers), {1, 3, 3, 0});
    expectPeeled(layersOf({-1, 0, 1}, kPeelsLayers), {1, 2, 3, 0});
    expectPeeled(layersOf({0, 0, 0.5}, kPeelsLayers), {2, 2, 3, 0});
    expectPeeled(
        layersOf({-0.5, 0, 0.5}, "\n#pragma fragscope depth off\n" + std::string(kPeelsLayers)),
        {3, 3, 3, 0});
    std::string turned = kPeelsLayers;
    turned.insert(turned.find("color ="), "gl_FragDepth = layer == 1 ? 0.1 : 0.2;");
    expectPeeled(layersOf({-0.5, 0.5, 0}, turned), {2, 2, 3, 0});
}

TEST(GpuMesh, AnInputThatIsSetWinsInEitherStage) {
    Subject subject = layersOf({0}, "void main() { color = vec4(layer, across, 0, 1); }");
    EXPECT_EQ(drawInstrumented(subject.shader, subject.inputs).values[2], (Rgba{0, 2.5, 0, 1}));
    subject.set("count", {0, -7});
    subject.set("across", {0.25});
    EXPECT_EQ(drawInstrumented(subject.shader, subject.inputs).values[2], (Rgba{-7, 0.25, 0, 1}));
    subject.set("height", {2});
    EXPECT_EQ(drawInstrumented(subject.shader, subject.inputs).flags[2], 0);
}

TEST(GpuMesh, AVertexsPictureIsInterpolatedAndReachedOnlyIfEveryCornerIs) {
    const auto pictureOf = [](std::string_view name, const std::vector<float>& heights) {
        const auto [shader, inputs] = layersOf(heights, kShowsLayer, "", Stage::Vertex);
        const auto& sites = shader->vertex->sites;
        const auto site = std::ranges::find_if(sites, [&](const Site& each) {
            return each.isStep() && each.variable && each.variable->name == name;
        });
        const Raster drawn = drawInstrumented(
            shader, inputs, {.selector = Selector{static_cast<SiteId>(site - sites.begin())}});
        return std::pair(drawn.values[3][0], int{drawn.flags[3]});
    };
    EXPECT_EQ(pictureOf("across", {0}), std::pair(3.5F, kCovered | kReached));
    EXPECT_EQ(pictureOf("layer", {0.5, 0.5, 0, 0.5}), std::pair(2.0F, kCovered | kReached));
    EXPECT_EQ(pictureOf("seen", {0, 0.5}), std::pair(0.0F, int{kCovered}));
    EXPECT_EQ(pictureOf("seen", {0.5, 0}), std::pair(5.0F, kCovered | kReached));
}

TEST(GpuMesh, AVertexThatDoesNotEndFailsTheFrameThoughItIsOutOfSight) {
    Subject subject = layersOf({0, 5, 0.5}, kShowsLayer,
                               "for (int i = 0; layer == 1 && i != turns; i += 2) across += 1.0;");
    subject.set("turns", {8});
    EXPECT_EQ(drawInstrumented(subject.shader, subject.inputs).values[0][0], 1);
    subject.set("turns", {7});
    const auto frame = sharedGpu().startFrame(subject.shader, subject.inputs);
    EXPECT_EQ(frame->finish(), GpuStatus::Failed);
    EXPECT_EQ(frame->failure(), "a vertex's loops are too long for the GPU");
}

TEST(GpuMesh, HeavyVerticesAreDrawnAFewAtATimeAndKeepTheirDepths) {
    std::vector<float> heights(7, 0.5);
    heights[2] = 0;
    Subject subject =
        layersOf(heights, "\n#pragma fragscope instances 30\n" + std::string(kShowsLayer),
                 "for (int i = 0; i < turns; i++) across += 1.0;"
                 "if (gl_InstanceID == 17) gl_Position.z -= 0.25;");
    const auto frame = sharedGpu().startFrame(subject.shader, subject.inputs);
    while (frame->progress() == 0) ASSERT_EQ(frame->waitAndAdvance(), GpuStatus::Working);
    EXPECT_LT(frame->progress(), 0.5);
    ASSERT_EQ(frame->finish(), GpuStatus::Done);
    const auto readback = frame->read();
    ASSERT_EQ(readback->finish(), GpuStatus::Done);
    for (const Rgba& value : readback->take().values) EXPECT_EQ(value[0], 173);
}

TEST(GpuMesh, AProbeRecordsTheWinnerAndNothingIfItIsToldAnother) {
    const auto [shader, inputs] =
        layersOf({0.5, 0, 0.25},
                 "\n#pragma fragscope instances 2\n"
                 "void main() { float v = across + 1.0; color = vec4(v); }");
    const auto traceOf = [&shader = shader, &inputs = inputs](
                             std::optional<std::uint32_t> primitive, std::uint32_t instance) {
        const auto probe = sharedGpu().startProbe(
            shader, inputs, {.pixel = {5, 2}, .primitive = primitive, .instance = instance});
        EXPECT_EQ(probe->finish(), GpuStatus::Done);
        return *probe->trace();
    };
    const GpuTrace right = traceOf(1, 1);
    EXPECT_FALSE(right.otherWinner);
    EXPECT_EQ(floatOf(right.records.at(laneInQuad({5, 2})).at(0).words[0]), 6.5);
    // Every layer has the same colour there.
    for (const GpuTrace& wrong : {traceOf(1, 0), traceOf(2, 1), traceOf({}, 0)}) {
        EXPECT_TRUE(wrong.otherWinner);
        EXPECT_EQ(wrong.color[0], 6.5);
        EXPECT_TRUE(wrong.records.at(laneInQuad({5, 2})).empty());
    }
}

TEST(Slicer, TakesEachPrimitiveOverEachPixelOnceAndInOrder) {
    GpuCode code;
    code.instances = 1;
    code.vertexCost = 1e5;
    code.worstCost = 1e6;
    Slicer slicer(code, 50, 40, 30);
    std::vector<std::uint32_t> drawn(std::size_t{40} * 30);
    for (int turn = 0; !slicer.isDone(); ++turn) {
        const double work = 400.0 * (1 + turn % 7);
        const Slicer::Slice slice = slicer.take(work);
        EXPECT_LE(slicer.workOf(slice), 1.05 * std::max(work, 1200.0));
        for (int i = 0; i < 40 * 30; ++i) {
            if (!slice.rect.holds({i % 40, i / 40})) continue;
            ASSERT_EQ(drawn[i], slice.primitives.first);
            drawn[i] += slice.primitives.count;
        }
    }
    EXPECT_EQ(std::ranges::count(drawn, 50), 40 * 30);
    EXPECT_EQ(slicer.progress(), 1);
}

}  // namespace
}  // namespace fragscope
