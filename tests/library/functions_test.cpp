// What holds for every function of the library, and values worked out by hand.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "library/field.h"
#include "library/signatures.h"

namespace fragscope {
namespace {

TEST(Functions, DegenerateArgumentsMakeNoHazard) {
    const std::vector<Signature> signatures = librarySignatures();
    ASSERT_GE(signatures.size(), 50U);
    for (const Signature& signature : signatures) {
        // Few values, so that zero lengths and equal points are common.
        const auto shader =
            compileText(libraryShader(signature.callWith("u < 0.6 ? 0.0 : u < 0.9 ? 1.0 : -1.0")));
        Inputs inputs = defaultInputs(*shader);
        inputs.width = 64;
        inputs.height = 8;
        const auto job = Evaluator(shader).startFrame(inputs, {.scan = true});
        ASSERT_TRUE(job->advance(kUnlimitedFuel));
        for (const Scan::Hazard& hazard : job->scan().hazards)
            ADD_FAILURE() << signature.name << " has hazard " << hazardOf(hazard.kind).name;
        EXPECT_TRUE(std::ranges::all_of(job->raster().values, [](const auto& value) {
            return std::isfinite(value[0] + value[1] + value[2]);
        })) << signature.name;
    }
}

TEST(Functions, CommentsSayWhatTheStyleAsks) {
    for (const Signature& signature : librarySignatures()) {
        for (const char* field : {"// Result: ", "// Degenerate: ", "// Formula: "})
            EXPECT_NE(signature.comment.find(field), std::string::npos) << signature.name << field;
    }
}

TEST(Functions, DistancesAndOperatorsAlsoCompileAsGlslEs100) {
    EXPECT_NO_THROW(std::ignore = compileText(R"(
        #extension GL_OES_standard_derivatives : enable
        precision highp float;
        #include <sdf3d.glsl>
        #include <ops.glsl>
        #include <edges.glsl>
        #include <paths.glsl>
        void main() { gl_FragColor = vec4(sdStar(gl_FragCoord.xy, 9.0, 4.0, 5)); })"));
}

struct KnownValue {
    const char* expression;
    double value;
    double tolerance = 1e-5;
};

const KnownValue kKnownValues[] = {
    {"sdCross(vec2(0), 0.35, 0.105)", -0.148492},
    {"opUnion(sdBox(vec2(0), vec2(0.35, 0.105)), sdBox(vec2(0), vec2(0.105, 0.35)))", -0.105},
    {"sdStar(vec2(0, 1), 0.8, 0.3, 5)", 0.2},
    {"sdStar(vec2(0), 0.8, 0.3, 5)", -0.3},
    {"sdStar(vec2(0, -1), 0.0, 0.3, 5)", 0.7},
    {"sdHexagon(vec2(0.1, 1), 0.6)", 0.4},
    {"sdHexagon(vec2(3, 4), 0.0)", 5},
    {"sdSegment(vec2(4, 5), vec2(1), vec2(1))", 5},
    {"sdTriangle(vec2(5, 0), vec2(0), vec2(1, 0), vec2(2, 0))", 3},
    {"sdTriangle(vec2(3, 4), vec2(0), vec2(0), vec2(0))", 5},
    {"sdPie(vec2(0, -0.25), 1.0, 4.0)", -0.75},
    {"sdLens(vec2(3, 4), 1.0, 2.0)", 5},
    {"sdPlane(vec3(3, 4, 7), vec3(6, 8, 0), 1.0)", 4},
    {"opIntersect(0.2, -0.5)", 0.2},
    {"opSubtract(-0.2, -0.5)", 0.5},
    {"opSmoothUnion(0.2, 0.2, 0.4)", 0.1},
    {"opSmoothUnion(0.2, 0.7, 0.4)", 0.2},
    {"opSmoothUnion(0.2, 0.2, 0.0)", 0.2},
    {"opSmoothIntersect(0.2, 0.2, 0.4)", 0.3},
    {"opSmoothSubtract(0.2, -0.2, 0.4)", 0.3},
    {"opMorph(0.0, 2.0, 0.25)", 0.5},
    {"opRound(0.5, 0.2)", 0.3},
    {"opOutline(-0.5, 0.2)", 0.3},
    {"opDisplace(0.5, 0.2, 2.0)", 0.1},
    {"opRepeat(vec3(2.2, 0.1, -2.7), vec3(2)).z", -0.7},
    {"pixelSize(opRotate(0.25 * gl_FragCoord.xy, 1.5707963))", 0.25},
    {"fillCoverage(0.0, 0.1)", 0.5},
    {"fillCoverage(0.025, 0.1)", 0.25},
    {"strokeCoverage(0.02, 0.01, 0.1)", 0.2},
    {"strokeCoverage(0.0, 0.0, 0.1)", 0},
    {"containedGlow(0.2, 0.4, 0.01)", 0.25},
    {"containedGlow(-0.2, 0.4, 0.01)", 0},
    {"exponentialGlow(0.2, 0.2, 0.01)", 0.367879},
    {"exponentialGlow(-0.2, 0.2, 0.01)", 0},
    {"innerShadow(0.0, 0.2)", 1},
    {"innerShadow(-0.3, 0.2)", 0},
    {"dropShadow(0.1, 0.2)", 0.15625},
    {"linearFromSrgb(vec3(0.5)).g", 0.214041},
    {"srgbFromLinear(vec3(0.5)).g", 0.735357},
    {"srgbFromLinear(linearFromSrgb(vec3(0.02))).g", 0.02},
    {"fbm(p, 0)", 0.5},
    {"valueNoise(vec2(-3, 7)) - hashCell(ivec2(-3, 7))", 0},
    // The scene is a unit sphere on the plane y = -1.
    {"march(vec3(0, 0.6, 5), vec3(0, 0, -1)).travelled", 4.2, 2e-3},
    {"march(vec3(0, 0.6, 5), vec3(0, 0, -1)).outcome == MARCH_HIT", 1},
    {"march(vec3(0, 0, 5), vec3(0, 1, 0)).outcome == MARCH_ESCAPED", 1},
    {"march(vec3(0, -0.9, 5), vec3(1, 0, 0)).outcome == MARCH_OUT_OF_STEPS", 1},
    {"march(vec3(0, -0.9, 5), vec3(1, 0, 0)).steps", 100},
    {"march(vec3(0), vec3(1, 0, 0)).steps", 1},
    {"distance(sceneNormal(vec3(0.48, 0.6, 0.64)), vec3(0.48, 0.6, 0.64))", 0, 3e-3},
    {"softShadow(vec3(2, -0.2, 0), vec3(-1, 0, 0), 0.1)", 0},
    {"softShadow(vec3(2, 0, 0), vec3(0, 1, 0), 0.1)", 1},
    {"distance(orbitEye(vec3(1.5707963, 0.6435011, 5)), vec3(4, 3, 0))", 0},
    {"distance(cameraRay(vec3(0, 0, 5), vec3(0), vec2(2, 1), 2.0), vec3(2, 1, -2) / 3.0)", 0},
};

TEST(Functions, GiveKnownValues) {
    for (const auto& [expression, value, tolerance] : kKnownValues)
        EXPECT_NEAR(Field(expression).sample({}, 64).front().value, value, tolerance) << expression;
}

}  // namespace
}  // namespace fragscope
