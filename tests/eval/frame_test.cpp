#include <numeric>

#include "eval/fixture.h"

namespace fragscope {
namespace {

constexpr const char* kTwoLoops = R"(
    float twice(float x) { float doubled = 2.0 * x; return doubled; }
    void main() {
        for (int i = 0; i < int(gl_FragCoord.x); i++) color.x += twice(float(i));
        color.y = twice(100.0);
    })";

SiteId nthSite(const Program& program, int skipped, bool (*matches)(const Site&)) {
    for (SiteId site = 0; site < program.sites.size(); ++site) {
        if (matches(program.sites[site]) && skipped-- == 0) return site;
    }
    return kNoSite;
}

bool isLoop(const Site& site) { return site.kind == SiteKind::Loop; }
bool isCall(const Site& site) {
    return site.kind == SiteKind::Expression && site.expr->kind == ExprKind::Call;
}

TEST(Frame, ASelectorShowsTheLastOccurrenceUnderTheFirstCall) {
    Runnable run(kTwoLoops);
    const Raster picture = run.render({.selector = Selector{run.declarationOf("doubled")}});
    EXPECT_EQ(picture.values[5][0], 8);
    EXPECT_EQ(picture.values[0][0], 200);  // Here the loop never calls it.
}

TEST(Frame, PinsChooseAnIterationOrACall) {
    Runnable run(kTwoLoops);
    const SiteId doubled = run.declarationOf("doubled");
    const Raster third =
        run.render({.selector = Selector{doubled, {{nthSite(run.program(), 0, isLoop), 2}}}});
    EXPECT_EQ(third.values[5][0], 4);
    EXPECT_EQ(third.flags[2], kCovered);
    const Raster second =
        run.render({.selector = Selector{doubled, {{nthSite(run.program(), 1, isCall)}}}});
    EXPECT_EQ(second.values[5][0], 200);
}

TEST(Frame, AnyRectangleMatchesTheWholeFrame) {
    Runnable run(
        "void main() { color = vec4(gl_FragCoord.xy, fwidth(gl_FragCoord.xy * gl_FragCoord.yx)); "
        "}");
    const Raster whole = run.render();
    const Raster part = run.render({.rect = Rect{3, 1, 18, 16}});
    for (int at = 0; at < 18 * 16; ++at)
        ASSERT_EQ(part.values[at], whole.values[whole.indexOf({3 + at % 18, 1 + at / 18})]);
    EXPECT_EQ(part.values[0], (Color{3.5, 1.5, 5, 5}));
}

TEST(Frame, CoarseDerivativesComeFromTheBottomLeft) {
    Runnable run(
        "void main() { float a = gl_FragCoord.x * gl_FragCoord.y; color = vec4(dFdx(a), dFdy(a), "
        "0, 0); }");
    run.inputs.driver.coarseDerivatives = true;
    EXPECT_EQ(run.probe({3, 5}).color, (Color{4.5, 2.5, 0, 0}));
}

TEST(Frame, JobsPauseInsideALoopAndOutliveTheirEvaluator) {
    std::unique_ptr<FrameJob> frame;
    std::unique_ptr<ProbeJob> probe;
    {
        Runnable run("void main() { for (int i = 0; i < 500; i++) color.x += 1.0; }");
        frame = run.evaluator.startFrame(run.inputs);
        probe = run.evaluator.startProbe(run.inputs, {1, 1});
    }
    EXPECT_FALSE(frame->advance(100));
    EXPECT_EQ(frame->progress(), 0);
    EXPECT_FALSE(probe->advance(100));
    while (!frame->advance(100) || !probe->advance(100)) {
    }
    EXPECT_EQ(frame->progress(), 1);
    EXPECT_EQ(frame->raster().values.back()[0], 500);
    EXPECT_EQ(probe->take().color[0], 500);
}

TEST(Frame, AScanCountsEachHazardsPixelsAndEachSitesCost) {
    Runnable run("void main() { color = vec4(sqrt(gl_FragCoord.x - 3.0)); }");
    const auto job = run.evaluator.startFrame(run.inputs, {.scan = true});
    job->advance(kUnlimitedFuel);
    const Scan& scan = job->scan();
    ASSERT_EQ(scan.hazards.size(), 1U);
    EXPECT_EQ(scan.hazards[0].kind, HazardKind::NotANumber);
    EXPECT_EQ(scan.hazards[0].pixelCount, 3U * 18);
    EXPECT_LT(scan.hazards[0].example.x, 3);
    // A subtraction, a root and four stores.
    EXPECT_EQ(std::reduce(scan.operationsBySite.begin(), scan.operationsBySite.end()),
              6U * 22 * 18);
}

Runnable withVertexStage(const std::string& position) {
    Runnable run(
        Sources{"a.frag",
                {{"a.frag", Runnable::withHeader("\n#pragma fragscope vertex \"a.vert\"\n"
                                                 "in float u; flat in int id; void main() { color "
                                                 "= vec4(u, dFdx(u), id, gl_FragCoord.w); }")},
                 {"a.vert",
                  "#version 300 es\nout float u; flat out int id; void main() { vec2 c = "
                  "vec2(gl_VertexID & 1, gl_VertexID >> 1);"
                  "u = c.x; id = gl_VertexID; gl_Position = " +
                      position + "; }"}}});
    run.inputs.width = run.inputs.height = 16;
    return run;
}

TEST(VertexStage, CoversItsQuadOnceAndExtrapolatesHelpers) {
    // From (3, 4) to (11, 12), so that the diagonal runs through pixel centres.
    Runnable run = withVertexStage("vec4((vec2(3, 4) + 8.0 * c) / 8.0 - 1.0, 0, 1)");
    const Raster frame = run.render();
    EXPECT_EQ(std::ranges::count(frame.flags, kCovered), 64);
    EXPECT_EQ(run.probe({3, 4}).color, (Color{0.0625, 0.125, 2, 1}));
    EXPECT_EQ(frame.values[frame.indexOf({10, 11})], (Color{0.9375, 0.125, 3, 1}));
    EXPECT_FALSE(run.probe({2, 4}).covered);
}

TEST(VertexStage, InterpolatesWithPerspective) {
    // The right edge has w = 3. At a share s of the way across, u is (s / 3) / (1 - s + s / 3).
    Runnable run = withVertexStage("vec4(2.0 * c - 1.0, 0, 1) * (1.0 + 2.0 * c.x)");
    const float s = 7.5F / 16;
    const Color color = run.probe({7, 2}).color;
    EXPECT_NEAR(color[0], (s / 3) / (1 - s + s / 3), 1e-6);
    EXPECT_NEAR(color[3], 1 - s + s / 3, 1e-6);
}

TEST(VertexStage, TilesAndProbesAgreeOnATurnedAndClippedQuad) {
    Runnable run =
        withVertexStage("vec4(mat2(1.5, 0.6, -0.5, 1.4) * (c - 0.5), 1.6 * c.y, 1.0 + 0.3 * c.x)");
    run.inputs.width = run.inputs.height = 45;
    const Raster frame = run.render();
    for (int at = 0; at < 45 * 45; at += 2) {
        const Trace trace = run.probe({at % 45, at / 45});
        ASSERT_EQ(trace.covered, frame.flags[at] == kCovered) << at;
        ASSERT_EQ(trace.color, frame.values[at]) << at;
    }
    EXPECT_TRUE(run.probe({22, 22}).covered);
    EXPECT_FALSE(run.probe({18, 33}).covered);  // Beyond the far plane.
}

TEST(Textures, FilterWrapAndChooseTheirLevel) {
    Runnable run(R"(uniform sampler2D image, unbound;
        float red(sampler2D from, vec2 at) { return textureLod(from, at, 0.0).r; }
        void main() {
            color = 255.0 * vec4(red(image, vec2(0.5, 0.25)), red(image, vec2(1.25, 0.25)),
                                 texture(image, gl_FragCoord.xy).r, texelFetch(image, ivec2(0, 1), 0).r);
            if (texture(unbound, vec2(0)) != vec4(0, 0, 0, 1) || textureSize(image, 0) != ivec2(2)) discard;
            if (texelFetch(unbound, ivec2(0), 0).a != 1.0 || texelFetch(unbound, ivec2(1), 0).a != 0.0) discard;
        })");
    Texture& texture = run.inputs.textures[run.inputs.uniforms[run.shader->uniforms[0].offset]];
    texture.image = makeMipmaps({2, 2, {0, 0, 0, 0, 100, 0, 0, 0, 60, 0, 0, 0, 200, 0, 0, 0}});
    const auto expectNear = [&](const Color& expected) {
        for (std::size_t at = 0; at < 4; ++at)
            EXPECT_NEAR(run.probe().color[at], expected[at], 1e-3) << at;
    };
    expectNear({50, 0, 90, 60});
    texture.sampling.filter = Filter::Nearest;
    texture.sampling.wrap = Wrap::Mirror;
    expectNear({100, 100, 0, 60});
}

TEST(Textures, TakeOneLevelForAQuadEvenIfSomeOfItIsIdle) {
    // From the quad's corner at (2.5, 4.5), x * y grows by 4.5 along x. Pixel (3, 5) has 5.5.
    Runnable run(R"(uniform sampler2D image;
        void main() {
            vec2 p = gl_FragCoord.xy;
            color = 255.0 * texture(image, vec2(p.x * p.y / 4.5 * 4.0, 0) / 8.0);
            if (p.x > 3.0 && p.y > 5.0) color.g = 255.0 * texture(image, p * 2.0 / 8.0).g;
        })");
    TextureImage image;
    for (int level = 0; level < 4; ++level) {
        const int side = 8 >> level;
        image.levels.push_back(
            {side, side, 1, std::vector<std::uint8_t>(4UL * side * side, 10 * level)});
    }
    run.inputs.textures[run.inputs.uniforms[run.shader->uniforms[0].offset]].image =
        std::make_shared<TextureImage>(image);
    EXPECT_NEAR(run.probe().color[0], 20, 1e-3);
    EXPECT_NEAR(run.probe().color[1], 10, 1e-3);
}

}  // namespace
}  // namespace fragscope
