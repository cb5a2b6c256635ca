#include "figure/painter.h"

#include <algorithm>

namespace fragscope {
namespace {

constexpr int kSampleSide = 96;
constexpr float kAlmostDone = 0.99F;
/// A picture younger than this is finished before the next one starts, or a drag would show none.
constexpr double kPatienceSeconds = 0.4;
/// A longer gap between two calls is a hidden tab, not drawing.
constexpr double kLongestGapSeconds = 0.25;

bool showsSameThing(const PictureRequest& a, const PictureRequest& b) {
    return a.shader == b.shader && a.selector == b.selector;
}

}  // namespace

void Painter::setGpu(Gpu* gpu) {
    readback_.reset();
    gpuFrame_.reset();
    cpuJob_.reset();
    gpuFailure_.clear();
    gpu_ = gpu;
}

void Painter::request(PictureRequest request) { next_ = std::move(request); }

float Painter::progress() const {
    if (cpuJob_) return cpuJob_->progress();
    if (gpuFrame_ && !finished_) return gpuFrame_->progress();
    if (next_) return 0;
    // A site's first picture is not shown until a sample has given its range.
    return gpuFrame_ && current_.selector && !sample_ ? kAlmostDone : 1;
}

void Painter::advance(Evaluator& evaluator, Deadline deadline) {
    const double now = steadySeconds();
    const bool working = cpuJob_ || (gpuFrame_ && !finished_);
    if (working && progress() > 0) seconds_ += std::min(now - lastAdvance_, kLongestGapSeconds);
    lastAdvance_ = now;

    if (next_ && (!working || seconds_ > kPatienceSeconds || !showsSameThing(*next_, current_))) {
        start(evaluator);
    }
    if (gpuFrame_ && !finished_) advanceGpu(evaluator);
    if (gpuFrame_ || readback_) advanceSample();
    if (cpuJob_) advanceCpu(deadline);
}

void Painter::start(Evaluator& evaluator) {
    if (next_->shader != current_.shader) gpuFailure_.clear();
    if (!showsSameThing(*next_, current_)) {
        sample_.reset();
        readback_.reset();
    }
    current_ = std::move(*next_);
    next_.reset();
    cpuJob_.reset();
    gpuFrame_.reset();
    finished_ = sampled_ = shownPartly_ = false;
    seconds_ = 0;
    if (gpu_ && gpuFailure_.empty()) {
        gpuFrame_ = gpu_->startFrame(current_.shader, current_.inputs, {{}, current_.selector});
    } else {
        cpuJob_ = evaluator.startFrame(current_.inputs, {{}, current_.selector});
    }
}

void Painter::advanceGpu(Evaluator& evaluator) {
    const GpuStatus status = gpuFrame_->advance();
    if (status == GpuStatus::Failed) {
        gpuFailure_ = gpuFrame_->failure();
        gpuFrame_.reset();
        cpuJob_ = evaluator.startFrame(current_.inputs, {{}, current_.selector});
    } else if (status == GpuStatus::Done) {
        finished_ = true;
        // The frame before this one gives the range, so that animation need not wait for a sample.
        if (!current_.selector || sample_) showGpuFrame();
    } else if (revision_ == 0 || shownPartly_) {
        // With nothing else to look at, the reader can watch the first picture arrive.
        shownPartly_ = !current_.selector && seconds_ > kPatienceSeconds;
        if (shownPartly_) showGpuFrame();
    }
}

void Painter::advanceSample() {
    if (readback_) {
        const GpuStatus status = readback_->advance();
        if (status == GpuStatus::Working) return;
        const bool first = !sample_;
        sample_ = status == GpuStatus::Done ? readback_->take() : Raster();
        readback_.reset();
        if (gpuFrame_ && finished_ && (sampled_ || first)) {
            const ValueRange before = shownMap_.range;
            describe(*sample_);
            if (current_.selector && (first || shownMap_.range != before)) showGpuFrame();
        }
    }
    if (!gpuFrame_ || !finished_) return;
    if (sampled_) {
        gpuFrame_.reset();
    } else {
        readback_ = gpuFrame_->read(kSampleSide);
        sampled_ = true;
    }
}

void Painter::advanceCpu(Deadline deadline) {
    if (!advanceUntil(*cpuJob_, deadline)) return;
    const Raster& raster = cpuJob_->raster();
    describe(raster);
    screen_->show(current_.selector ? paint(shownMap_, raster)
                                    : composite(raster, current_.shader->background));
    cpuJob_.reset();
}

void Painter::describe(const Raster& sample) {
    shownMap_ = current_.map;
    legend_.reset();
    if (current_.selector) {
        if (current_.fitRange) shownMap_.range = fitRange(shownMap_, sample);
        legend_ = legendOf(shownMap_, sample);
    }
    exhausted_ = std::ranges::any_of(sample.flags, [](auto flags) { return flags & kExhausted; });
    ++revision_;
}

void Painter::showGpuFrame() {
    describe(sample_ ? *sample_ : Raster());
    Painting painting{.background = current_.shader->background};
    if (current_.selector) {
        painting.colorMap = colorMapGlsl();
        painting.uniforms = shownMap_.uniforms();
    }
    screen_->show(*gpuFrame_, painting, current_.inputs.width, current_.inputs.height);
}

}  // namespace fragscope
