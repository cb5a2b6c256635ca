// Desktop GLSL on the CPU and on the GPU, which is given GLSL ES in its place.

#include <gtest/gtest.h>

#include "driver/driver.h"
#include "driver/subject.h"
#include "eval/evaluator.h"
#include "inspect/varyings.h"

namespace fragscope {
namespace {

void expectOnBoth(const Subject& subject, Pixel pixel, const std::array<float, 4>& expected) {
    Evaluator evaluator(subject.shader);
    for (const Raster& drawn :
         {evaluator.render(subject.inputs), drawInstrumented(subject.shader, subject.inputs)}) {
        for (std::size_t i = 0; i < expected.size(); ++i)
            EXPECT_NEAR(drawn.values[drawn.indexOf(pixel)][i], expected[i], 1e-4) << i;
    }
}

TEST(DesktopDraw, InterpolatesWithAndWithoutPerspective) {
    const Subject subject = Subject::ofStages(R"(#version 330
out Data { float deep; noperspective float level; } to;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    to.deep = to.level = corner.x;
    gl_Position = vec4(2 * corner - 1, 0, 1) * (1 + 2 * corner.x);
})",
                                              R"(#version 330
#pragma fragscope vertex "test.vert"
in Data { float deep; noperspective float level; } from;
out vec4 color;
void main() { color = vec4(from.deep, from.level, 0, 1); })",
                                              5, 4);
    // Halfway between w = 1 and w = 3: (0.5 / 3) / (0.5 / 1 + 0.5 / 3).
    expectOnBoth(subject, {2, 0}, {0.25, 0.5, 0, 1});

    const Trace trace = Evaluator(subject.shader).probe(subject.inputs, {2, 0});
    const Uniform& level = *findSettable(*subject.shader, "from.level");
    double sum = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        sum += weightOf(*trace.winner, corner, *level.variable) *
               floatOf(trace.winner->corners[corner].valueOf(*level.output)[0]);
    }
    EXPECT_NEAR(sum, 0.5, 1e-6);
}

TEST(DesktopDraw, RunsTheFixedPipelinesNamesAndClampsItsColour) {
    Subject subject = Subject::ofStages(R"(#version 120
void main() {
    gl_TexCoord[0] = gl_MultiTexCoord0;
    gl_FrontColor = 3 * gl_Color;
    gl_Position = ftransform();
})",
                                        R"(#version 120
#pragma fragscope vertex "test.vert"
void main() { gl_FragColor = vec4(gl_TexCoord[0].st, gl_Color.r, gl_FragCoord.w); })",
                                        9, 9);
    subject.inputs.mesh = std::make_shared<Mesh>(Mesh{
        .vertexCount = 3,
        .attributes = {{"position", 2, {-1, -1, 1, -1, 0, 1}}, {"uv", 2, {0, 0, 1, 0, 0.5, 1}}},
        .indices = {0, 1, 2}});
    feedHostInputs(*subject.shader, {}, subject.inputs);
    // The middle pixel sees the origin, from 3 away.
    expectOnBoth(subject, {4, 4}, {0.5, 0.5, 1, 1.0F / 3});
}

TEST(DesktopDraw, GathersFourTexelsInTheOrderOfTheSpecification) {
    const Subject subject = Subject::ofText(R"(#version 400
uniform sampler2D image; // @texture noise linear repeat
out vec4 color;
void main() {
    ivec2 size = textureSize(image, 0), last = size - 1;
    vec4 fetched = vec4(texelFetch(image, ivec2(last.x, 3), 0).g, texelFetch(image, ivec2(0, 3), 0).g,
                        texelFetch(image, ivec2(0, 2), 0).g, texelFetch(image, ivec2(last.x, 2), 0).g);
    vec2 p = vec2(0.1, 2.8) / size;
    color = vec4(distance(textureGather(image, p, 1), fetched),
                 textureGather(image, p).z - texelFetch(image, ivec2(0, 2), 0).r,
                 fetched.x != fetched.z, 1);
})",
                                            4, 4);
    expectOnBoth(subject, {1, 1}, {0, 0, 1, 1});
}

}  // namespace
}  // namespace fragscope
