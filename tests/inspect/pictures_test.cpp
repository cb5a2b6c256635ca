#include <algorithm>
#include <cmath>

#include "inspect/color_histogram.h"
#include "inspect/frame_scan.h"
#include "inspected.h"

namespace fragscope {
namespace {

using Rgb = Legend::Rgb;

Raster rowOf(const std::vector<float>& numbers) {
    Raster raster({0, 0, static_cast<int>(numbers.size()), 1});
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        raster.values[i][0] = numbers[i];
        raster.flags[i] = kReached;
    }
    return raster;
}

Rgb rgbAt(const Image& image, std::size_t index) {
    return {image.rgba[index * 4], image.rgba[index * 4 + 1], image.rgba[index * 4 + 2]};
}

TEST(ColorMaps, SuitTheType) {
    EXPECT_EQ(colorMapFor(Type::of(Base::Float), false).kind, MapKind::Signed);
    EXPECT_EQ(colorMapFor(Type::of(Base::Float), false, true).kind, MapKind::Grey);
    EXPECT_EQ(colorMapFor(Type::of(Base::Float, 3), true).kind, MapKind::Color);
    EXPECT_EQ(colorMapFor(Type::of(Base::Float, 3), false).kind, MapKind::Channels);
    EXPECT_EQ(colorMapFor(Type::of(Base::Uint), false).kind, MapKind::Integer);
    EXPECT_EQ(colorMapFor(Type::of(Base::Bool), false).kind, MapKind::Boolean);
}

TEST(ColorMaps, RangeIgnoresOutliersButNotASmallShape) {
    std::vector<float> ramp;
    for (int i = 0; i <= 200; ++i) ramp.push_back(static_cast<float>(i - 50));
    EXPECT_EQ(fitRange({MapKind::Signed}, rowOf(ramp)), (ValueRange{-50, 150}));
    ramp.insert(ramp.end(), {1e9F, NAN, -INFINITY});
    const ValueRange range = fitRange({MapKind::Signed}, rowOf(ramp));
    EXPECT_EQ(range.low, -50);
    EXPECT_NEAR(range.high, 150, 5);

    std::vector<float> mask(500);
    mask[7] = 1;
    EXPECT_EQ(fitRange({MapKind::Signed}, rowOf(mask)), (ValueRange{0, 1}));
}

TEST(ColorMaps, AVectorWithANegativeComponentHasZeroInTheMiddle) {
    const auto rangeOf = [](const std::array<float, 4>& vector) {
        Raster raster = rowOf({0});
        raster.values[0] = vector;
        return fitRange({MapKind::Channels, 3}, raster);
    };
    EXPECT_EQ(rangeOf({0, -1, 0}), (ValueRange{-1, 1}));
    EXPECT_EQ(rangeOf({0.6F, -0.6F, 0.53F}), (ValueRange{-1, 1}));
    EXPECT_EQ(rangeOf({7, -2, 0}), (ValueRange{-7, 7}));
    EXPECT_EQ(rangeOf({0.001F, -0.002F, 0}), (ValueRange{-0.002F, 0.002F}));
    EXPECT_EQ(rangeOf({2, 3, 5, -1}), (ValueRange{2, 5})) << "w is not drawn";
}

TEST(Histograms, CountTheFiniteValuesThatWereReached) {
    Raster raster = rowOf({0, 0, 0, 0, 48.5F, 64, NAN, 7});
    raster.flags.back() = 0;
    const Histogram histogram =
        histogramOf({MapKind::Grey, 1, {10, 20}}, raster, spreadOf(raster, 1));
    EXPECT_EQ(histogram.span, (ValueRange{0, 64}));
    std::vector<float> expected(64);
    expected[0] = 1;
    expected[48] = expected[63] = 0.5F;
    EXPECT_EQ(histogram.heights, std::vector(1, expected));
}

TEST(Histograms, SpanTheRangeAndSayWhatTheirEndsHold) {
    std::vector<float> numbers(200, 1);
    std::fill_n(numbers.begin(), 100, 2);
    numbers[0] = 1e9F;
    const Raster raster = rowOf(numbers);
    const Histogram histogram =
        histogramOf({MapKind::Grey, 1, {-3, 1}}, raster, spreadOf(raster, 1));
    EXPECT_EQ(histogram.low + " " + histogram.high, "-3 ≥ 2");

    const Raster flat = rowOf({-4, -4});
    EXPECT_EQ(histogramOf({MapKind::Grey, 1, {-4, -4}}, flat, spreadOf(flat, 1)).span,
              (ValueRange{-4, 0}));
}

TEST(ColorMaps, MarkSignsZeroNanInfinityAndWhatWasNotReached) {
    std::vector<float> numbers;
    for (int i = -100; i < 100; ++i) numbers.push_back(static_cast<float>(i) / 100);
    numbers.insert(numbers.end(), {NAN, INFINITY});
    numbers.resize(222);
    Raster raster = rowOf(numbers);
    std::fill(raster.flags.begin() + 202, raster.flags.end(), 0);
    const ColorMap map{MapKind::Signed, 1, {-1, 1}};
    const Image image = paint(map, raster);
    EXPECT_GT(rgbAt(image, 50)[2], 2 * rgbAt(image, 50)[0]);
    EXPECT_GT(rgbAt(image, 150)[0], 2 * rgbAt(image, 150)[2]);
    EXPECT_GT(rgbAt(image, 100)[2], 220);
    EXPECT_GT(rgbAt(image, 140)[1], rgbAt(image, 143)[1]) << "a contour at 0.4";
    EXPECT_EQ(rgbAt(image, 200), (Rgb{255, 0, 255}));
    EXPECT_EQ(rgbAt(image, 201), (Rgb{0, 255, 255}));
    EXPECT_NE(rgbAt(image, 209), rgbAt(image, 214));
    EXPECT_EQ(rgbAt(image, 209), rgbAt(image, 219));

    const Legend legend = legendOf(map, spreadOf(raster, map.components));
    EXPECT_EQ(legend.low + " " + legend.high + " " + legend.note, "-1 1 contours every 0.2");
    EXPECT_TRUE(legend.hatched);
    ASSERT_EQ(legend.keys.size(), 2U);
    EXPECT_EQ(legend.keys[0].label, "NaN");
}

TEST(ColorMaps, LegendKeysAreThePicturesColours) {
    const Raster raster = rowOf({2, 3, 4});
    ColorMap map{MapKind::Integer};
    map.range = fitRange(map, raster);
    const Legend legend = legendOf(map, spreadOf(raster, map.components));
    ASSERT_EQ(legend.keys.size(), 3U);
    EXPECT_EQ(legend.keys[1].label, "3");
    EXPECT_EQ(legend.keys[1].color, rgbAt(paint(map, raster), 1));
    EXPECT_NE(legend.keys[1].color, legend.keys[2].color);
}

TEST(ColorMaps, TheGlslTextPaintsAsTheCppDoes) {
    Inspected run("\n" + std::string(colorMapGlsl()) + R"(
        uniform vec4 mapArguments[2];
        void main() {
            vec4 value = vec4(gl_FragCoord.xy / 8.0 - 1.0, 0.25, 0.5);
            o = vec4(mapColor(value, gl_FragCoord.y > 2.0, vec2(0.125, 0), gl_FragCoord.xy, mapArguments[0], mapArguments[1]), 1);
        })");
    Raster raw({0, 0, 16, 16});
    for (int i = 0; i < 256; ++i) {
        const int row = i / 16;
        raw.values[i] = {(static_cast<float>(i % 16) + 0.5F) / 8 - 1,
                         (static_cast<float>(row) + 0.5F) / 8 - 1, 0.25F, 0.5F};
        raw.flags[i] = row >= 2 ? kReached : 0;
    }
    for (int kind = 0; kind <= static_cast<int>(MapKind::Slope); ++kind) {
        const ColorMap map{static_cast<MapKind>(kind), 4, {-5, 6}};
        const std::array<float, 8> uniforms = map.uniforms();
        ASSERT_FALSE(setUniform(*run.shader, "mapArguments",
                                std::vector<double>(uniforms.begin(), uniforms.end()), run.inputs));
        const Image fromGlsl = composite(run.evaluator.render(run.inputs), {});
        const Image fromCpp = paint(map, raw);
        for (std::size_t i = 0; i < fromCpp.rgba.size(); ++i)
            ASSERT_NEAR(fromGlsl.rgba[i], fromCpp.rgba[i], 1) << kind;
    }
}

TEST(ColorMaps, AColourGoesOverItsBackground) {
    Raster raster({0, 0, 2, 1});
    raster.values = {{{2, NAN, 0, 0.5F}}, {{1, 1, 1, 0}}};
    const Image image = composite(raster, {0, 0, 1});
    EXPECT_EQ(rgbAt(image, 0), (Rgb{128, 0, 128}));
    EXPECT_EQ(rgbAt(image, 1), (Rgb{0, 0, 255}));
}

TEST(FrameScan, FindsProblemsAndCosts) {
    Inspected run(R"(
        void main() {
            vec2 p = gl_FragCoord.xy;
            float few = 1.0 / (abs(p.x - 8.5) + abs(p.y - 2.5));
            float many = sqrt(p.x - 3.0);
            if (p.y > 8.0) {
                p = p * p + p;
            }
            o = vec4(few, many, p);
        })");
    const auto job = run.evaluator.startFrame(run.inputs, {.scan = true});
    job->advance(kUnlimitedFuel);
    const Rect rect = job->raster().rect;
    const std::vector<FrameProblem> problems = problemsOf(run.outline, job->scan(), rect);
    ASSERT_EQ(problems.size(), 2U);
    EXPECT_EQ(problems[0].line, run.lineWith("float many"));
    EXPECT_EQ(problems[0].pixelCount, 3U * 16);
    EXPECT_EQ(problems[0].example, (Pixel{1, 7}));
    EXPECT_EQ(problems[1].example, (Pixel{8, 2}));
    FrameProblem described = problems[1];
    describeProblem(run.outline, run.evaluator.probe(run.inputs, described.example), described);
    EXPECT_EQ(described.message, "division of 1 by zero");
    Image tint{16, 16, std::vector<std::uint8_t>(1024)};
    tintProblems(job->scan(), {&problems[1].site, 1}, tint);
    for (std::size_t i = 0; i < 256; ++i) EXPECT_EQ(tint.rgba[i * 4 + 3] != 0, i == 2 * 16 + 8);

    // Two products, two sums and two stores, in the upper half.
    const auto costOfBranch = [&](const std::vector<LineCost>& costs) {
        const auto found = std::ranges::find(costs, run.lineWith("p = p * p"), &LineCost::line);
        return found == costs.end() ? 0 : found->operations;
    };
    EXPECT_EQ(costOfBranch(lineCosts(run.outline, job->scan())), 3);
    EXPECT_EQ(costOfBranch(lineCosts(run.outline, run.trace)), 0);
    run.probe({3, 12});
    EXPECT_EQ(costOfBranch(lineCosts(run.outline, run.trace)), 6);
    const Raster costs = costRaster(job->scan(), rect);
    EXPECT_EQ(costs.values[costs.indexOf({3, 12})][0], static_cast<float>(run.trace.operations));
    EXPECT_EQ(costs.values[costs.indexOf({3, 12})][0] - costs.values[0][0], 6);
}

}  // namespace
}  // namespace fragscope
