// The GPU and the CPU at work on one picture.

#include "figure/painter.h"

#include <gtest/gtest.h>

#include "driver/driver.h"
#include "driver/subject.h"
#include "gpu/gl.h"

namespace fragscope {
namespace {

/// Keeps the last picture that the CPU had a hand in.
struct Easel : Screen {
    explicit Easel(const std::string& code, Gpu* gpu = &sharedGpu(), int side = 8)
        : subject(Subject::ofText(kTestHeader + code, side, side)),
          evaluator(subject.shader),
          painter(this, gpu) {
        subject.inputs.loopBudget = 100;
        subject.inputs.operationBudget = 50'000;
    }

    void show(GpuFrame&, const Painting&, int, int) override { picture.reset(); }
    void show(const Image& image) override { picture = image; }

    void draw(std::optional<Selector> selector = {}, ColorMap map = {}) {
        draw({subject.shader, subject.inputs, std::move(selector), std::move(map)});
    }
    void draw(const PictureRequest& request) {
        painter.request(request);
        while (painter.busy() || painter.progress() < 1) {
            painter.advance(evaluator, Deadline::after(3600));
            if (painter.gpu()) glFinish();
        }
    }
    [[nodiscard]] int greenAt(int x, int y) const {
        return picture.value().rgba[4 * (y * picture->width + x) + 1];
    }
    [[nodiscard]] std::string stoppedLoop() const {
        const Span loop = painter.stoppage().value().loop.value();
        return subject.shader->files[0].text().substr(loop.begin, 9);
    }

    Subject subject;
    Evaluator evaluator;
    Painter painter;
    std::optional<Image> picture;
};

TEST(Painter, TheCpuFinishesLoopsThatAreTooLongForTheGpu) {
    Easel easel(R"(void main() {
        int count = 0;
        for (int i = 0; i < (gl_FragCoord.x > 3.0 ? 204 : 51); i++) count++;
        color = vec4(0, float(count) / 255.0, 0, 1);
    })");
    for (int frame = 0; frame < 2; ++frame) {
        easel.draw();
        EXPECT_EQ(easel.greenAt(2, 5), 51);
        EXPECT_EQ(easel.greenAt(3, 5), 204);
        EXPECT_TRUE(easel.painter.finishedByCpu());
        EXPECT_FALSE(easel.painter.stoppage());
    }
}

TEST(Painter, AnEndlessLoopIsNamed) {
    const std::pair<const char*, const char*> cases[]{
        {"while (gl_FragCoord.x > 3.0) for (int i = 0; i < 999; i++) color.r++;", "while (gl"},
        {"for (int i = 0; i < 9; i++) while (i == 3) color.r++;", "while (i "},
        {"for (int i = 0; i < 6000; i++) color.r++; while (true) color += sin(color);",
         "while (tr"},
        {"for (int i = 0; i < 9; i++) for (;;) {}", "for (;;) "},
    };
    for (const auto& [loops, named] : cases) {
        for (Gpu* gpu : {&sharedGpu(), static_cast<Gpu*>(nullptr)}) {
            Easel easel(std::string("void main() { ") + loops + " }", gpu, 64);
            easel.draw();
            EXPECT_EQ(easel.stoppedLoop(), named) << loops;
            EXPECT_EQ(easel.greenAt(63, 58), 26) << "the stripes' light red";
        }
    }
}

TEST(Painter, LlvmpipeIsSparedWhatItWouldTakeLongToCompile) {
    std::string cases = "switch (int(gl_FragCoord.x)) {";
    std::string sums;
    for (int i = 0; i < 1000; ++i) {
        cases += "case " + std::to_string(i) + ": color.g = 1.0; break;";
        for (int j = 0; j < 5; ++j) sums += "color.g += gl_FragCoord.x * gl_FragCoord.y;";
    }
    sharedGpu();
    const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (!renderer.starts_with("llvmpipe")) GTEST_SKIP() << "the driver is not llvmpipe";
    for (const std::string& body :
         {cases + "}", sums,
          std::string(
              "float a[1000]; a[int(gl_FragCoord.x)] = 1.0; color.g = a[int(gl_FragCoord.y)];")}) {
        Easel easel("void main() { color.a = 1.0; " + body + " }");
        easel.draw();
        EXPECT_EQ(easel.greenAt(3, 3), 255);
        EXPECT_NE(easel.painter.gpuFailure(), "");
    }
}

TEST(Painter, ALegendHasTheLeastOfAllPixels) {
    Easel easel("void main() { float r = length(gl_FragCoord.xy); color = vec4(r); }", &sharedGpu(),
                400);
    const std::vector<Site>& sites = easel.subject.shader->fragment->sites;
    const auto declaration = std::ranges::find(sites, SiteKind::Declare, &Site::kind);
    easel.draw(Selector{static_cast<SiteId>(declaration - sites.begin())}, {MapKind::Grey});
    EXPECT_NEAR(easel.painter.range().low, std::hypot(0.5, 0.5), 1e-5);
    EXPECT_NEAR(easel.painter.range().high, std::hypot(399.5, 399.5), 1e-3);
}

TEST(Painter, ARampsHistogramIsLevel) {
    Easel easel("void main() { color = gl_FragCoord; }", &sharedGpu(), 384);
    easel.draw({easel.subject.shader, easel.subject.inputs, {}, {MapKind::Grey}, true, 0});
    // Each bin has six columns of pixels, and the sample one in four.
    EXPECT_GT(std::ranges::min(easel.painter.histogram().value().heights.at(0)), 0.99F);
}

TEST(Painter, AnotherRangeOrChannelRunsNoPixelAgain) {
    for (Gpu* gpu : {&sharedGpu(), static_cast<Gpu*>(nullptr)}) {
        Easel easel("void main() { color = vec4(gl_FragCoord.xy * vec2(1, 10), 0, 1); }", gpu);
        PictureRequest request{easel.subject.shader, easel.subject.inputs, {}, {MapKind::Grey}};
        request.channel = 0;
        easel.draw(request);
        EXPECT_EQ(easel.painter.range(), (ValueRange{0.5, 7.5}));

        // Whatever this ran would come out as zeros.
        Easel other("void main() { color = vec4(0); }", gpu);
        request.channel = 1;
        easel.painter.request(request);
        easel.painter.advance(other.evaluator, Deadline::after(0));
        EXPECT_FALSE(easel.painter.drawing());
        easel.draw(request);
        EXPECT_EQ(easel.painter.range(), (ValueRange{5, 75}));
    }
}

TEST(Painter, TheGpuReadsAnImageUpsideDownAsTheCpuDoes) {
    auto [shader, inputs] = Subject::ofText(kTestHeader + std::string(R"(uniform sampler2D image;
        void main() { color = texelFetch(image, ivec2(0, gl_FragCoord.y), 0); })"),
                                            2, 2);
    const auto levels = makeMipmaps({1, 2, {0, 0, 0, 0, 255, 255, 255, 255}});
    for (const bool vflip : {true, false}) {
        inputs.textures[0] = {levels, {.vflip = vflip}};
        EXPECT_EQ(drawInstrumented(shader, inputs).values[0][0], vflip ? 0 : 1);
        EXPECT_EQ(Evaluator(shader).render(inputs).values[0][0], vflip ? 0 : 1);
    }
}

}  // namespace
}  // namespace fragscope
