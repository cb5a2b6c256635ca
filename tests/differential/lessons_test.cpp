#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "differential/lesson_passes.h"
#include "differential/thorough.h"
#include "driver/comparison.h"
#include "driver/driver.h"
#include "driver/subject.h"
#include "eval/evaluator.h"
#include "inspect/gpu_comparison.h"
#include "support/files.h"

namespace fragscope {
namespace {

constexpr int kLessonWidth = 80;
constexpr int kLessonHeight = 50;
/// For lessons with buffers: early on, and once a flood is whole and a planted NaN has spread.
constexpr std::array kLessonFrames{3, 39};

std::size_t allowedPixels(const Inputs& inputs) {
    const int pixels = std::min(inputs.width * inputs.height, kLessonWidth * kLessonHeight);
    return static_cast<std::size_t>(pixels) / 1000;
}

/// The lesson's shader or, if it has buffers, each of its passes in each of those frames.
std::vector<Subject> subjectsOfLesson(const std::filesystem::path& path, int width, int height) {
    std::vector<Subject> subjects;
    for (const int frame : kLessonFrames) {
        std::ranges::move(passesOfLesson(path, width, height, frame), std::back_inserter(subjects));
        if (subjects.size() == 1) break;
    }
    return subjects;
}

/// Setting 0 is the author's. The others move every control and the time, by the annotations.
Subject lessonAt(const Subject& lesson, int setting) {
    Subject subject = lesson;
    if (setting == 0) return subject;
    std::mt19937 random(static_cast<unsigned>(setting));
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(random()) / std::mt19937::max();
    };
    feedHostInputs(*subject.shader, {.time = between(0, 10)}, subject.inputs);
    for (const Uniform& uniform : subject.shader->uniforms) {
        const Annotation& annotation = uniform.annotation;
        std::vector<double> values = annotation.defaults;
        values.resize(uniform.type.scalarCount());
        if (annotation.view) {
            values = {between(-0.2, 0.2), between(-0.2, 0.2), between(0.7, 2)};
        } else if (annotation.handle) {
            for (double& value : values) value += between(-0.3, 0.3);
        } else if (annotation.range || annotation.color) {
            const Annotation::Range range = annotation.range.value_or(Annotation::Range{});
            for (double& value : values) value = between(range.low, range.high);
        } else {
            continue;
        }
        for (double& value : values) {
            if (uniform.type.base != Base::Float) value = std::round(value);
        }
        subject.set(uniform.name, values);
    }
    return subject;
}

/// The author's setting with each other choice made, and with each switch flipped.
std::vector<Subject> choicesOf(const Subject& lesson) {
    std::vector<Subject> subjects;
    for (const Uniform& uniform : lesson.shader->uniforms) {
        const Annotation& annotation = uniform.annotation;
        const std::size_t count = uniform.type.base == Base::Bool ? 2 : annotation.choices.size();
        for (std::size_t choice = 0; choice < count; ++choice) {
            const auto value = static_cast<double>(choice);
            if (value == (annotation.defaults.empty() ? 0 : annotation.defaults[0])) continue;
            subjects.emplace_back(lesson).set(uniform.name, {value});
        }
    }
    return subjects;
}

/// The starting shaders of "Why is it black?" have their faults on purpose, and so has the smoke.
bool hasPlantedBug(const std::filesystem::path& path) {
    if (path.filename() == "smoke.frag") return true;
    return path.parent_path().filename() == "black" && !path.stem().string().ends_with("_solution");
}

/// The others, in subfolders, are the essays' smaller figures. There are too many to try as hard.
bool isMainLesson(const std::filesystem::path& path) {
    return path.parent_path().filename() == "lessons";
}

class Lesson : public testing::TestWithParam<std::filesystem::path> {
protected:
    /// A lesson that fixes its size may count on that to keep a seam between two quads.
    [[nodiscard]] std::vector<Subject> atOwnSizeOr(std::array<int, 2> usual) const {
        if (passes_.size() > 1) return passes_;
        const auto [width, height] = passes_.back().shader->fixedSize.value_or(usual);
        return subjectsOfLesson(GetParam(), width, height);
    }

    std::vector<Subject> passes_ = subjectsOfLesson(GetParam(), kLessonWidth, kLessonHeight);
    int settings_ = thorough() || isMainLesson(GetParam()) ? 3 : 1;
};

TEST_P(Lesson, FrameMatchesTheDriver) {
    for (const Subject& pass : passes_) {
        Evaluator evaluator(pass.shader);
        for (int setting = 0; setting < settings_; ++setting) {
            const auto [shader, inputs] = lessonAt(pass, setting);
            const Raster cpu = evaluator.render(inputs);
            for (const Raster& gpu :
                 {drawOriginal(*shader, inputs), drawInstrumented(shader, inputs)}) {
                const Mismatch mismatch = compareRasters(cpu, gpu, {1.0 / 255});
                EXPECT_LE(mismatch.pixels, allowedPixels(inputs))
                    << setting << ' ' << mismatch.first;
            }
        }
    }
}

/// The other tests give both sides the CPU's buffers. Here a difference has frames to grow in.
TEST(LessonsWithBuffers, EndAlikeWhicheverSideDrawsThem) {
    const int frame = kLessonFrames.back();
    for (const std::filesystem::path& path : filesUnder("shaders/lessons/memory", ".frag")) {
        const Subject cpu = passesOfLesson(path, kLessonWidth, kLessonHeight, frame).back();
        const Subject gpu =
            passesOfLesson(path, kLessonWidth, kLessonHeight, frame, &sharedGpu()).back();
        const Mismatch mismatch =
            compareRasters(Evaluator(cpu.shader).render(cpu.inputs),
                           drawInstrumented(gpu.shader, gpu.inputs), {1.0 / 255});
        EXPECT_LE(mismatch.pixels, allowedPixels(cpu.inputs)) << path << ' ' << mismatch.first;
    }
}

TEST_P(Lesson, EveryChoiceMatchesTheDriverWithNoHazard) {
    for (const Subject& sized : atOwnSizeOr({kLessonWidth, kLessonHeight})) {
        std::vector<Subject> subjects = choicesOf(sized);
        subjects.push_back(sized);
        Evaluator evaluator(sized.shader);
        for (const auto& [shader, inputs] : subjects) {
            const auto job = evaluator.startFrame(inputs, {.scan = true});
            ASSERT_TRUE(job->advance(kUnlimitedFuel));
            const Mismatch mismatch =
                compareRasters(job->raster(), drawInstrumented(shader, inputs), {1.0 / 255});
            EXPECT_LE(mismatch.pixels, allowedPixels(inputs)) << mismatch.first;
            if (hasPlantedBug(GetParam())) continue;
            for (const Scan::Hazard& hazard : job->scan().hazards) {
                const Span span = shader->fragment->sites[hazard.site].span;
                const SourceFile& file = shader->files[span.file];
                ADD_FAILURE() << "a hazard at " << file.name() << ':' << file.lineOf(span.begin);
            }
        }
    }
}

/// No lesson teaches either, not even those with a planted bug.
TEST_P(Lesson, HasNoJumpAndNothingForPhonesToSpoil) {
    for (const Subject& sized : atOwnSizeOr({161, 101})) {
        EXPECT_FALSE(sized.shader->hasHalves());
        std::vector<Subject> subjects = choicesOf(sized);
        for (int setting = 0; setting < 3; ++setting) subjects.push_back(lessonAt(sized, setting));
        Evaluator evaluator(sized.shader);
        for (const auto& [shader, inputs] : subjects) {
            const auto job = evaluator.startFrame(inputs, {.scan = true});
            ASSERT_TRUE(job->advance(kUnlimitedFuel));
            for (const Scan::Hazard& hazard : job->scan().hazards) {
                const Span span = shader->fragment->sites[hazard.site].span;
                const SourceFile& file = shader->files[span.file];
                EXPECT_FALSE(isFoundByTrial(hazard.kind))
                    << file.name() << ':' << file.lineOf(span.begin);
            }
        }
    }
}

class MainLesson : public Lesson {};

TEST_P(MainLesson, EveryLineMatchesTheDriver) {
    for (const Subject& pass : passes_) {
        const Outline outline(pass.shader);
        Evaluator evaluator(pass.shader);
        int lines = 0;
        for (int line = 1; line <= pass.shader->files[0].lineCount(); ++line) {
            const std::optional<SiteId> site = outline.siteOfLine({0, line});
            if (!site) continue;
            ++lines;
            const Selector selector = outline.selectorFor(*site);
            for (int setting = 0; setting < settings_; ++setting) {
                const auto [shader, inputs] = lessonAt(pass, setting);
                const Mismatch mismatch = compareRasters(
                    evaluator.render(inputs, {.selector = selector}),
                    drawInstrumented(shader, inputs, {.selector = selector}), kValueTolerance);
                EXPECT_LE(mismatch.pixels, allowedPixels(inputs))
                    << "line " << line << ", setting " << setting << ", " << mismatch.first;
            }
        }
        EXPECT_GT(lines, 0);
    }
}

TEST_P(Lesson, ReadsGpuAgrees) {
    for (const Subject& pass : passes_) {
        const Outline outline(pass.shader);
        Evaluator evaluator(pass.shader);
        for (int setting = 0; setting < settings_; ++setting) {
            const auto [shader, inputs] = lessonAt(pass, setting);
            for (const Pixel usual : {Pixel{40, 25}, {31, 20}, {52, 29}, {1, 48}}) {
                const Pixel pixel{usual.x % inputs.width, usual.y % inputs.height};
                const Trace cpu = evaluator.probe(inputs, pixel);
                const auto probe =
                    sharedGpu().startProbe(shader, inputs, probeRequestFor(*shader->fragment, cpu));
                ASSERT_EQ(probe->finish(), GpuStatus::Done) << probe->failure();
                const GpuTrace& gpu = *probe->trace();
                const GpuComparison comparison =
                    compareWithGpu(outline, cpu, evaluator.probe(inputs, pixel, &gpu), gpu);
                EXPECT_EQ(comparison.summary, "GPU agrees") << comparison.detail;
            }
        }
    }
}

/// A ray that rounding lets take one more step has other values, so marchers match only in colour.
std::vector<std::filesystem::path> lessonsToMatchByLine() {
    std::vector<std::filesystem::path> files = filesUnder("shaders/lessons", ".frag");
    std::erase_if(files, [](const std::filesystem::path& file) {
        return thorough() ? file.parent_path().filename() == "march" : !isMainLesson(file);
    });
    return files;
}

std::string nameOfLesson(const testing::TestParamInfo<std::filesystem::path>& lesson) {
    const std::filesystem::path& file = lesson.param;
    std::string name = file.parent_path().filename().string() + "_" + file.stem().string();
    std::ranges::replace(name, '-', '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(, Lesson, testing::ValuesIn(filesUnder("shaders/lessons", ".frag")),
                         nameOfLesson);
INSTANTIATE_TEST_SUITE_P(, MainLesson, testing::ValuesIn(lessonsToMatchByLine()), nameOfLesson);

}  // namespace
}  // namespace fragscope
