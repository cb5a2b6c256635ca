// A figure whose buffers the GPU draws.

#include "../figure/passes_rig.h"
#include "driver/driver.h"

namespace fragscope {
namespace {

/// No two reductions of so large an angle agree, so only the GPU can say what the buffer holds.
constexpr const char* kChaotic =
    "c = vec4(fract(sin((SELF.x + p.x + 0.1 * p.y) * 3.1e7) * 43758.5453));";

const TextureImage& bufferOf(const Figure& figure) {
    const Inputs& inputs = figure.inputs();
    return *inputs.textures[inputs.liveReads.at(0).texture].image;
}

TEST(GpuBuffers, AProbeReadsWhatTheGpuDrewAndOnlyATileOfIt) {
    const Settings settings{{"size", "256 256"}, {"frame", "20"}, {"paused", ""}};
    PassesRig rig(kChaotic, settings, &sharedGpu());
    EXPECT_EQ(bufferOf(rig.figure).drawn->fetchedTexels(), 32 * 32);
    const Raster drawn = drawInstrumented(rig.figure.shader(), rig.figure.inputs());
    const float shown = rig.figure.probed()->trace.color[0];
    EXPECT_EQ(shown, drawn.values[drawn.indexOf(rig.figure.pixel())][0]);
    EXPECT_NE(shown, PassesRig(kChaotic, settings).figure.probed()->trace.color[0]);

    rig.colorAt(3);
    rig.colorAt(40);
    EXPECT_EQ(rig.colorAt(20)[0], shown);
}

TEST(GpuBuffers, AfterALostContextTheFramesAreRunAgainAndThatIsSaid) {
    PassesRig rig("c = SELF + iMouse.x;", {}, &sharedGpu());
    rig.play(3);
    rig.figure.apply(FeedMouse{Pixel{5, 1}, true});
    rig.play(4);
    rig.figure.setGpu(nullptr);
    EXPECT_FALSE(rig.figure.probed());
    rig.figure.setGpu(&sharedGpu());
    EXPECT_EQ(rig.colorAt(7)[0], 4 * 5);
    EXPECT_TRUE(bufferOf(rig.figure).drawn);
    EXPECT_NE(rig.noticesText().find("run again, with the same input"), std::string::npos);
}

TEST(GpuBuffers, OriginTakesTheGpusRunWhereOnlyThatHasTheNan) {
    // Of the many pixels, some have a hash under a half on the GPU and over it on the CPU.
    PassesRig rig(
        "c = SELF;\nif (iFrame == 1)\n"
        "c.x = sqrt(fract(sin(dot(p, vec2(1, 17)) * 3.1e7) * 43758.5453) - 0.5);",
        {{"frame", "1"}, {"paused", ""}, {"pass", "Buffer A"}}, &sharedGpu());
    const Raster cpus = rig.figure.evaluator().render(rig.figure.inputs());
    rig.figure.apply(ShowPass{"Image"});
    rig.colorAt(5);
    const Raster gpus = rig.figure.evaluator().render(rig.figure.inputs());
    int index = 0;
    while (!std::isnan(gpus.values.at(index)[0]) || std::isnan(cpus.values[index][0])) ++index;
    const Pixel pixel{index % 16, index / 16};
    rig.figure.apply(PinPixel{pixel});
    rig.settle();
    rig.figure.apply(OpenTool{{toolNamed("origin")}});
    rig.settle();
    EXPECT_EQ(rig.figure.situation().place, (Place{"Buffer A", 1, 0, pixel}));
    EXPECT_EQ(chosenTitle(rig.figure).value().line.number, 4);
}

}  // namespace
}  // namespace fragscope
