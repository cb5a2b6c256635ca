// Seeded meshes, drawn three ways: see "Meshes" in docs/correctness.md.

#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>

#include "differential/random_scene.h"
#include "differential/thorough.h"
#include "driver/comparison.h"
#include "driver/driver.h"
#include "eval/evaluator.h"
#include "inspect/gpu_comparison.h"

namespace fragscope {
namespace {

constexpr Tolerance kSceneTolerance{1.0 / 255};

unsigned sceneCount() { return thorough() ? 400 : 24; }

/// How often two ways of drawing differ, at the pixels that either covers.
struct SceneTally {
    std::size_t covered = 0;
    std::size_t otherWinner = 0;
    std::size_t otherValue = 0;

    void add(const Raster& one, const Raster& other) {
        for (std::size_t i = 0; i < one.values.size(); ++i) {
            const auto near = [](float a, float b) { return kSceneTolerance.admits(a, b); };
            if (one.values[i][3] != 0 || other.values[i][3] != 0) ++covered;
            if (one.values[i][3] != other.values[i][3]) {
                ++otherWinner;
            } else if (!std::ranges::equal(one.values[i], other.values[i], near)) {
                ++otherValue;
            }
        }
    }

    [[nodiscard]] double agreeing(std::string_view name) const {
        if (thorough()) {
            std::cout << name << ": of " << covered << " pixels, " << otherWinner
                      << " have another winner and " << otherValue << " another value\n";
        }
        return 1 - static_cast<double>(otherWinner + otherValue) / static_cast<double>(covered);
    }
};

class Scenes : public testing::TestWithParam<Primitive> {
protected:
    static std::vector<Subject> scenes() {
        std::vector<Subject> all;
        all.reserve(sceneCount());
        for (unsigned seed = 0; seed < sceneCount(); ++seed) all.push_back(randomScene(seed));
        std::erase_if(all, [](const Subject& s) { return s.inputs.mesh->primitive != GetParam(); });
        return all;
    }
};

TEST_P(Scenes, AgreeBetweenCpuGpuAndOriginalText) {
    SceneTally printed;
    SceneTally evaluated;
    std::size_t otherFlags = 0;
    for (const auto& [shader, inputs] : scenes()) {
        const Raster original = drawOriginal(*shader, inputs);
        const Raster gpu = drawInstrumented(shader, inputs);
        const Raster cpu = Evaluator(shader).render(inputs);
        printed.add(original, gpu);
        evaluated.add(original, cpu);
        for (std::size_t i = 0; i < cpu.flags.size(); ++i)
            otherFlags += cpu.flags[i] != gpu.flags[i] ? 1 : 0;
    }
    EXPECT_GT(printed.covered, 1000U);
    EXPECT_GE(printed.agreeing("GPU path"), 0.999);
    // Nearly all of a line's pixels are at an edge, and rounding a point's moves a whole row.
    const double least = GetParam() == Primitive::Triangles ? 0.999 : 0.99;
    EXPECT_GE(evaluated.agreeing("CPU"), least);
    EXPECT_LE(otherFlags, (1 - least) * static_cast<double>(evaluated.covered));
}

TEST_P(Scenes, GiveTheGpusOwnRunOfThePrimitiveThatWon) {
    std::size_t recorded = 0;
    std::size_t declined = 0;
    std::vector<Subject> all = scenes();
    all.resize(all.size() / 3);
    for (const auto& [shader, inputs] : all) {
        Evaluator evaluator(shader);
        const Raster drawn = drawInstrumented(shader, inputs);
        std::size_t covered = 0;
        for (int i = 0; i < inputs.width * inputs.height; ++i) {
            if (drawn.flags[i] == 0 || covered++ % 97 != 0) continue;
            const Pixel pixel{i % inputs.width, i / inputs.width};
            const Trace cpu = evaluator.probe(inputs, pixel);
            const auto probe =
                sharedGpu().startProbe(shader, inputs, probeRequestFor(*shader->fragment, cpu));
            ASSERT_EQ(probe->finish(), GpuStatus::Done) << probe->failure();
            const GpuTrace& gpu = *probe->trace();
            ++(gpu.otherWinner ? declined : recorded);
            if (gpu.otherWinner) continue;
            const Trace replayed = evaluator.probe(inputs, pixel, &gpu);
            EXPECT_TRUE(replayed.replay->whole);
            EXPECT_EQ(replayed.color[3], gpu.color[3]);
            EXPECT_TRUE(std::ranges::equal(replayed.color, gpu.color, floatsAgree));
        }
    }
    if (thorough()) std::cout << recorded << " runs recorded, and " << declined << " declined\n";
    EXPECT_GT(recorded, 0U);
    EXPECT_LE(declined, 1 + recorded / 20);
}

INSTANTIATE_TEST_SUITE_P(, Scenes,
                         testing::Values(Primitive::Triangles, Primitive::Lines, Primitive::Points),
                         [](const auto& kind) {
                             return std::string(kPrimitiveNames.at(cornersOf(kind.param) - 1));
                         });

}  // namespace
}  // namespace fragscope
