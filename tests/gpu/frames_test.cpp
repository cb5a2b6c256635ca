#include <gtest/gtest.h>

#include <algorithm>

#include "driver/driver.h"
#include "driver/subject.h"
#include "eval/evaluator.h"
#include "gpu/gl.h"
#include "inspect/color_map.h"

namespace fragscope {
namespace {

using Floats = std::array<float, 4>;

Subject frameOf(const std::string& code, int width = 8, int height = 8) {
    return Subject::ofText(kTestHeader + code, width, height);
}

/// The first site of a kind whose text starts so.
SiteId siteOf(const Shader& shader, SiteKind kind, std::string_view start) {
    const std::vector<Site>& sites = shader.fragment->sites;
    for (SiteId id = 0; id < sites.size(); ++id) {
        const std::string_view text = shader.files[sites[id].span.file].text();
        if (sites[id].kind == kind && text.substr(sites[id].span.begin).starts_with(start))
            return id;
    }
    throw std::runtime_error("no such site");
}

std::string failureOf(const Subject& subject) {
    const auto frame = sharedGpu().startFrame(subject.shader, subject.inputs);
    EXPECT_EQ(frame->finish(), GpuStatus::Failed);
    return frame->failure();
}

void expectNearlyEqual(const Image& expected, const Image& actual) {
    for (std::size_t i = 0; i < expected.rgba.size(); ++i) {
        ASSERT_NEAR(expected.rgba[i], actual.rgba[i], 1) << "pixel " << i / 4;
    }
}

TEST(Frame, FeedsEveryKindOfUniform) {
    Subject subject = frameOf(R"(
        struct Light { bool on; vec2 at[2]; };
        uniform Light lights[2]; uniform mat2x3 m; uniform uvec2 u; uniform int i;
        void main() {
            color = vec4(lights[1].on ? lights[1].at[1].x : 0.0, m[1][0], u.y >> 31, i);
        })");
    subject.set("lights[1].on", {1});
    subject.set("lights[1].at", {1, 2, 3, 4});
    subject.set("m", {1, 2, 3, 4, 5, 6});
    subject.set("u", {0, 4e9});
    subject.set("i", {-7});
    EXPECT_EQ(drawInstrumented(subject.shader, subject.inputs).values[0], (Floats{3, 4, 1, -7}));
}

TEST(Frame, HalfwayFromBlackToWhiteIsOverAHalfOnBothSides) {
    auto [shader, inputs] = frameOf(
        "uniform highp sampler2D t; void main() { color.r = float(texture(t, vec2(0.5)).r > 0.5); "
        "}");
    inputs.textures[0] = {makeMipmaps({2, 1, {0, 0, 0, 0, 255, 255, 255, 255}}), {Filter::Linear}};
    EXPECT_EQ(drawInstrumented(shader, inputs).values[0][0], 1);
    EXPECT_EQ(Evaluator(shader).render(inputs).values[0][0], 1);
}

TEST(Frame, MarksOnlyThePixelsThatExhaustTheLoopBudget) {
    auto [shader, inputs] = frameOf(R"(void main() {
        for (int i = 0; i < 4; i++) for (float x = 1.0; x < gl_FragCoord.x; x++) color.r++;
    })");
    inputs.loopBudget = 20;  // Column 4 takes 4 + 4 × 4.
    const Raster raster = drawInstrumented(shader, inputs);
    EXPECT_EQ(raster.flags[4], kCovered);
    EXPECT_EQ(raster.values[4][0], 16);
    EXPECT_EQ(raster.flags[5], kCovered | kExhausted);
    EXPECT_EQ(raster.values[5], Floats{});
}

TEST(Frame, EndsEveryKindOfEndlessLoop) {
    for (const std::string loop : {"for (;;) color.r++;", "do color.r++; while (true);",
                                   "while (true) continue;", "for (int i = 0; i < 4; i++) i--;",
                                   "for (float x = 1e9; x < 1.0000001e9; x++) color.r++;",
                                   "for (uint i = 3u; i >= 0u; i--) color.r++;",
                                   ("for (int i = 0; i < 999; i++) for (int j = 0; j < 999; j++) "
                                    "for (int k = 0; k < 999; k++) color.r++;")}) {
        const auto [shader, inputs] = frameOf("void main() { " + loop + " }", 2, 2);
        EXPECT_EQ(drawInstrumented(shader, inputs).flags[0], kCovered | kExhausted) << loop;
    }
}

TEST(Frame, NeverShowsALoopThatTheDriverCutShort) {
    auto [shader, inputs] = frameOf(
        "void main() { for (float x = 0.0; x < 1e5 * gl_FragCoord.w; x++) color.r++; }", 2, 2);
    inputs.loopBudget = 200'000;
    const Raster raster = drawInstrumented(shader, inputs);
    EXPECT_TRUE(raster.values[0][0] == 1e5F || (raster.flags[0] & kExhausted) != 0);
}

TEST(Frame, SlicesAndRectanglesJoinUp) {
    const auto [shader, inputs] = frameOf(R"(void main() {
        for (float x = 0.0; x < gl_FragCoord.w; x++) color.xy += gl_FragCoord.xy;
        color.zw = fwidth(color.xy);
    })",
                                          301, 203);
    const auto frame = sharedGpu().startFrame(shader, inputs);
    EXPECT_EQ(frame->advance(), GpuStatus::Working) << "a new program with loops is timed first";
    EXPECT_EQ(frame->progress(), 0);
    for (const Rect rect : {Rect{0, 0, 301, 203}, Rect{100, 50, 31, 7}}) {
        const Raster raster = drawInstrumented(shader, inputs, {.rect = rect});
        for (int y = rect.y; y < rect.y + rect.height; ++y) {
            for (int x = rect.x; x < rect.x + rect.width; ++x) {
                ASSERT_EQ(raster.values[raster.indexOf({x, y})],
                          (Floats{x + 0.5F, y + 0.5F, 1, 1}));
            }
        }
    }
}

TEST(Frame, RefusesWhatWouldHangTheDriversCompiler) {
    std::string code = "float f0(float x) { return sin(x); }\n";
    for (int i = 1; i <= 40; ++i) {
        const std::string callee = "f" + std::to_string(i - 1);
        code += "float f" + std::to_string(i) + "(float x) { return " + callee + "(x) + " + callee +
                "(-x); }\n";
    }
    EXPECT_TRUE(failureOf(frameOf(code + "void main() { color.r = f40(gl_FragCoord.x); }"))
                    .starts_with("with its calls inlined"));
    EXPECT_TRUE(failureOf(frameOf("void main() { float big[100000]; color.r = big[5]; }"))
                    .starts_with("`big` is too large"));
}

TEST(Picture, TakesTheLastOccurrenceUnderTheFirstCallPathThatMeetsThePins) {
    const auto [shader, inputs] = frameOf(R"(
        float scene(float t) { float d = t * 2.0; return d; }
        void main() {
            for (int i = 0; i < int(gl_FragCoord.x); i++) color.r += scene(float(i));
            color.g = scene(100.0);
            discard;
        })");
    const SiteId d = siteOf(*shader, SiteKind::Declare, "d =");
    const SiteId loop = siteOf(*shader, SiteKind::Loop, "for");
    const SiteId shadow = siteOf(*shader, SiteKind::Expression, "scene(100");
    const auto row = [&, &shader = shader, &inputs = inputs](std::vector<Pin> pins) {
        const Raster raster =
            drawInstrumented(shader, inputs, {.selector = Selector{d, std::move(pins)}});
        std::vector<float> values;
        values.reserve(5);
        for (std::size_t x = 0; x < 5; ++x) {
            values.push_back((raster.flags[x] & kReached) != 0 ? raster.values[x][0] : -1);
        }
        return values;
    };
    EXPECT_EQ(row({}), (std::vector<float>{200, 0, 2, 4, 6}));
    EXPECT_EQ(row({{loop, 2}}), (std::vector<float>{-1, -1, -1, 4, 4}));
    EXPECT_EQ(row({{shadow}}), (std::vector<float>{200, 200, 200, 200, 200}));
}

TEST(Picture, StartsAtAnyScalar) {
    const auto [shader, inputs] =
        frameOf("void main() { mat3 m = mat3(1, 2, 3, 4, 5, 6, 7, 8, 9); }");
    const Selector selector{siteOf(*shader, SiteKind::Declare, "m ="), {}, 6};
    EXPECT_EQ(drawInstrumented(shader, inputs, {.selector = selector}).values[0],
              (Floats{7, 8, 9, 0}));
}

TEST(Sample, TakesAGridAndMissesNoExhaustedPixel) {
    const auto [shader, inputs] =
        frameOf("void main() { while (gl_FragCoord.xy == vec2(39.5, 0.5)); color = gl_FragCoord; }",
                40, 20);
    const auto frame = sharedGpu().startFrame(shader, inputs);
    ASSERT_EQ(frame->finish(), GpuStatus::Done);
    const auto readback = frame->sample(4, 0);
    ASSERT_EQ(readback->finish(), GpuStatus::Done);
    const auto [sample, spread] = readback->take();
    EXPECT_EQ(sample.rect, (Rect{0, 0, 4, 4}));
    EXPECT_EQ(sample.values[sample.indexOf({1, 2})], (Floats{15.5, 12.5, 0.5, 1}));
    EXPECT_EQ(std::ranges::count(sample.flags, kCovered), 16);
    EXPECT_TRUE(spread.hasExhausted);
}

TEST(Sample, HasTheSpreadOfEveryPixel) {
    const auto [shader, inputs] = frameOf(R"(void main() {
        ivec2 at = ivec2(gl_FragCoord.xy);
        if (at == ivec2(9, 9)) return;
        vec2 v = at == ivec2(0, 19) ? vec2(uintBitsToFloat(0x7FC00000u), -3.0) : gl_FragCoord.xy;
        color = v.xyxy;
    })",
                                          40, 20);
    const auto frame = sharedGpu().startFrame(
        shader, inputs, {.selector = Selector{siteOf(*shader, SiteKind::Declare, "v =")}});
    ASSERT_EQ(frame->finish(), GpuStatus::Done);
    const auto sampling = frame->sample(4, 2);
    ASSERT_EQ(sampling->finish(), GpuStatus::Done);
    EXPECT_EQ(sampling->take().spread,
              (Spread{.least = -3, .most = 39.5, .hasNan = true, .hasUnreached = true}));
}

TEST(Paint, MatchesTheCpuForColoursAndMaps) {
    constexpr int kSide = 25;
    auto [shader, inputs] = frameOf(R"(void main() {
        vec2 p = gl_FragCoord.xy / 20.0;
        if (p.y > 1.1) return;
        if (p.x > 1.1) discard;
        float d = p.y < 0.1 ? uintBitsToFloat(0x7FC00000u) : length(p) - 0.7;
        color = vec4(p, d, p.x + 0.2);
    })",
                                    kSide, kSide);
    const std::array<float, 3> background{0.2F, 0.4F, 0.9F};
    const auto colors = sharedGpu().startFrame(shader, inputs);
    ASSERT_EQ(colors->finish(), GpuStatus::Done);
    expectNearlyEqual(composite(drawInstrumented(shader, inputs), background),
                      paintedImage(*colors, {.background = background}, kSide));

    const GpuFrameRequest request{.selector = Selector{siteOf(*shader, SiteKind::Declare, "d =")}};
    const auto values = sharedGpu().startFrame(shader, inputs, request);
    ASSERT_EQ(values->finish(), GpuStatus::Done);
    const ColorMap map{.kind = MapKind::Signed, .range = {-1, 1}};
    expectNearlyEqual(paint(map, drawInstrumented(shader, inputs, request)),
                      paintedImage(*values, {colorMapGlsl(), map.uniforms()}, kSide));

    for (const int channel : {1, 2, 3}) {
        const Raster alone = channelOf(drawInstrumented(shader, inputs), channel, true);
        expectNearlyEqual(
            paint(map, alone),
            paintedImage(*colors, {colorMapGlsl(), map.uniforms(), {}, channel}, kSide));
        const auto sampling = colors->sample(4, 1, channel);
        ASSERT_EQ(sampling->finish(), GpuStatus::Done);
        EXPECT_EQ(sampling->take().spread, spreadOf(alone, 1));
    }
}

TEST(Paint, APictureThatIsOnlyShownNeedsNoValuesUnlessALoopMayNotEnd) {
    constexpr int kSide = 25;
    const std::string discards = "if (p.y > 1.1) discard;";
    const std::vector<std::pair<std::string, std::string>> kinds{
        {"3", discards}, {"3", "color.b += dFdx(p.x * p.y);"}, {"int(p.x * 9.0)", discards}};
    for (const auto& [bound, more] : kinds) {
        const auto [shader, inputs] = frameOf(R"(#pragma fragscope background 0.2 0.4 0.9
        void main() {
            vec2 p = gl_FragCoord.xy / 20.0;
            color = vec4(p, p.y < 0.1 ? uintBitsToFloat(0x7FC00000u) : -1.0, p.x);
            )" + more + "for (int i = 0; i < " + bound +
                                                  "; i++) color.a += 0.05; }",
                                              kSide, kSide);
        const auto shown = sharedGpu().startFrame(shader, inputs, {.onlyShown = true});
        ASSERT_EQ(shown->finish(), GpuStatus::Done);
        EXPECT_EQ(shown->hasValues(), bound != "3");
        expectNearlyEqual(composite(Evaluator(shader).render(inputs), {0.2F, 0.4F, 0.9F}),
                          paintedImage(*shown, {.background = shader->background}, kSide));
    }
}

TEST(Probe, ReadsALongRunInWindowsAndSaysWhereItStops) {
    for (const std::string one : {"1.0", "dFdx(gl_FragCoord.x)"}) {
        const auto [shader, inputs] =
            frameOf("void main() { for (int i = 0; i < 500; i++) color.r += " + one + "; }");
        // A condition, any derivative and a sum each time round, then a condition.
        const std::size_t each = one == "1.0" ? 2 : 3;
        const GpuTrace whole = traceInstrumented(shader, inputs, {5, 4});
        const auto& records = whole.records[laneInQuad({5, 4})];
        ASSERT_EQ(records.size(), 500 * each + 1);
        EXPECT_TRUE(whole.complete);
        for (std::size_t i = 1; i <= 500; ++i) {
            ASSERT_EQ(floatOf(records[each * i - 1].words[0]), static_cast<float>(i));
        }
        const GpuTrace cut = traceInstrumented(shader, inputs, {5, 4}, 100);
        EXPECT_EQ(cut.records[laneInQuad({5, 4})].size(), 100U);
        EXPECT_FALSE(cut.complete);
        EXPECT_EQ(cut.color[0], 500);
    }
}

TEST(Probe, RecordsTheWholeQuadOfAShaderThatTakesDerivatives) {
    const auto [shader, inputs] = frameOf(
        "void main() { float v = gl_FragCoord.x + 10.0 * gl_FragCoord.y; color.r = dFdx(v); }");
    const GpuTrace trace = traceInstrumented(shader, inputs, {5, 4});
    const std::array expected{49.5F, 50.5F, 59.5F, 60.5F};
    for (std::size_t lane = 0; lane < 4; ++lane)
        EXPECT_EQ(floatOf(trace.records.at(lane).at(0).words[0]), expected.at(lane));
}

}  // namespace
}  // namespace fragscope
