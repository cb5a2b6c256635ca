// Each shader in half/ says, after `half:`, what the last step of a line comes to in half mode at
// pixel 3,2. The CPU must give those very numbers, and the driver the CPU's.

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <sstream>

#include "driver/comparison.h"
#include "driver/driver.h"
#include "driver/subject.h"
#include "eval/evaluator.h"
#include "support/files.h"

namespace fragscope {
namespace {

constexpr Pixel kHalfPixel{3, 2};

Subject inHalves(Subject subject) {
    subject.inputs.half = true;
    return subject;
}

class HalfCase : public testing::TestWithParam<std::filesystem::path> {
protected:
    Subject subject_ = inHalves(Subject::ofFile(GetParam(), 8, 8));
    Trace cpu_ = Evaluator(subject_.shader).probe(subject_.inputs, kHalfPixel);
};

TEST_P(HalfCase, GivesWhatItsCommentsSay) {
    const SourceFile& file = subject_.shader->files[0];
    std::map<int, std::vector<double>> lastSteps;
    for (EventId event = 0; event < cpu_.events.size(); ++event) {
        const Site& site = subject_.shader->fragment->sites[cpu_.events[event].site];
        if (!site.isStep()) continue;
        std::vector<double>& numbers = lastSteps[file.lineOf(site.span.begin)] = {};
        for (const Word word : cpu_.valueOf(event))
            numbers.push_back(numberOf(site.type.baseAt(numbers.size()), word));
    }
    int checked = 0;
    for (int line = 1; line <= file.lineCount(); ++line) {
        const std::string text(file.lineText(line));
        const std::size_t remark = text.find("// half:");
        if (remark == std::string::npos) continue;
        std::istringstream words(text.substr(remark + 8));
        std::vector<double> expected;
        for (std::string word; words >> word;) expected.push_back(std::stod(word));
        EXPECT_EQ(lastSteps[line], expected) << text;
        ++checked;
    }
    EXPECT_GT(checked, 0);
}

TEST_P(HalfCase, TracesAsTheCpuDoes) {
    const GpuTrace gpu = traceInstrumented(subject_.shader, subject_.inputs, kHalfPixel);
    // Drivers differ in the last bit of a texel, which is far less than binary16 drops.
    EXPECT_EQ(compareTraces(*subject_.shader, cpu_, gpu, {0, 2e-7}), "");
    EXPECT_EQ(gpu.color, cpu_.color);
    EXPECT_TRUE(gpu.complete);
}

INSTANTIATE_TEST_SUITE_P(, HalfCase, testing::ValuesIn(filesUnder("tests/gpu/half", ".frag")),
                         [](const auto& file) { return file.param.stem().string(); });

/// From the format's definition, for the bits of a positive one. Infinity reads as 65536.
float binary16(int bits) {
    const int exponent = bits >> 10;
    const int fraction = bits & 1023;
    return std::ldexp(static_cast<float>(exponent == 0 ? fraction : 1024 + fraction),
                      std::max(exponent, 1) - 25);
}

TEST(Half, EveryTieGoesToTheEvenNumberOnBothSides) {
    // Each pixel takes one binary16, the tie above it, and the floats on either side of that.
    const auto [shader, inputs] = inHalves(Subject::ofText(std::string(kTestHeader) + R"(
        void main() {
            int exponent = int(gl_FragCoord.y);
            float unit = intBitsToFloat((max(exponent, 1) + 102) << 23);
            float own = (floor(gl_FragCoord.x) + (exponent == 0 ? 0.0 : 1024.0)) * unit;
            int tie = floatBitsToInt(own + 0.5 * unit);
            mediump vec4 rounded = vec4(-own, intBitsToFloat(tie + ivec3(-1, 0, 1)));
            color = rounded;
        })",
                                                           1024, 31));
    for (const Raster& drawn :
         {Evaluator(shader).render(inputs), drawInstrumented(shader, inputs)}) {
        for (int bits = 0; bits < 31 * 1024; ++bits) {
            const float own = binary16(bits);
            const float next = bits + 1 == 31 * 1024 ? INFINITY : binary16(bits + 1);
            ASSERT_EQ(drawn.values[bits], (std::array{-own, own, bits % 2 == 0 ? own : next, next}))
                << bits;
        }
    }
}

TEST(Half, ALoopWhoseCounterStallsRunsOutOfItsBudget) {
    Subject subject = Subject::ofText(std::string(kTestHeader) + R"(
        void main() {
            color = vec4(0);
            for (mediump float x = 3000.0; x < 3004.0; x += 0.5) color.r += 0.125;
        })",
                                      2, 2);
    subject.inputs.operationBudget = 10'000;
    subject.inputs.loopBudget = 1000;
    EXPECT_EQ(drawInstrumented(subject.shader, subject.inputs).values[0][0], 1);
    subject.inputs.half = true;
    EXPECT_EQ(drawInstrumented(subject.shader, subject.inputs).flags[0], kCovered | kExhausted);
    EXPECT_EQ(Evaluator(subject.shader).render(subject.inputs).flags[0], kCovered | kExhausted);
}

}  // namespace
}  // namespace fragscope
