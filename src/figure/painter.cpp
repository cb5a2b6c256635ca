#include "figure/painter.h"

#include <algorithm>
#include <utility>

#include "inspect/exhaustion.h"

namespace fragscope {
namespace {

constexpr int kSampleSide = 96;
constexpr float kAlmostDone = 0.99F;
/// A picture younger than this is finished before the next one starts, or a drag would show none.
constexpr double kPatienceSeconds = 0.4;

bool showsSameThing(const PictureRequest& a, const PictureRequest& b) {
    return a.shader == b.shader && a.selector == b.selector && a.channel == b.channel;
}

bool hasSameValues(const PictureRequest& a, const PictureRequest& b) {
    return a.shader == b.shader && a.selector == b.selector && a.mapped() == b.mapped() &&
           a.inputs == b.inputs;
}

}  // namespace

void Painter::setGpu(Gpu* gpu) {
    sampling_.reset();
    readback_.reset();
    gpuFrame_.reset();
    cpuFrame_.reset();
    cpuJob_.reset();
    stage_ = Stage::Shown;
    requested_ = {};
    current_ = {};
    gpu_ = gpu;
}

void Painter::request(PictureRequest request) {
    if (requested_.changed(request)) next_ = std::move(request);
}

std::optional<Histogram> Painter::histogram() const {
    if (!legend_ || !sample_ || shownMap_.kind == MapKind::Boolean) return {};
    return histogramOf(shownMap_, sample_->grid, sample_->spread);
}

bool Painter::wantsCrew() const {
    constexpr double kLongSeconds = 0.25;
    return !crew_ && stage_ == Stage::Cpu && seconds() > kLongSeconds;
}

float Painter::progress() const {
    switch (stage_) {
        case Stage::Gpu: return gpuFrame_->progress();
        case Stage::Cpu: return std::min(cpuJob_->progress(), kAlmostDone);
        case Stage::Reading:
        case Stage::Tracing: return kAlmostDone;
        case Stage::Shown: break;
    }
    if (next_) return 0;
    // Only its sample tells a first picture's range, and whether the GPU finished every pixel.
    return gpuFrame_ && !sample_ ? kAlmostDone : 1;
}

void Painter::advance(Evaluator& evaluator, Deadline deadline) {
    const bool working = stage_ != Stage::Shown;
    const bool compiling = stage_ == Stage::Gpu && progress() == 0;
    stopwatch_.lap(working && !compiling);

    if (next_ && (!working || seconds() > kPatienceSeconds || !showsSameThing(*next_, current_))) {
        start(evaluator);
    }
    if (stage_ == Stage::Gpu) advanceGpu(evaluator);
    advanceSample();
    if (stage_ == Stage::Reading) advanceReading(evaluator);
    if (cpuJob_) advanceCpu(evaluator, deadline);
}

void Painter::start(Evaluator& evaluator) {
    if (next_->shader != current_.shader) {
        gpuFailure_ = gpu_ ? gpu_->reasonToAvoid(*next_->shader) : "";
        gpuFallsShort_ = false;
    }
    const bool sameValues = hasSameValues(*next_, current_);
    if (!showsSameThing(*next_, current_)) {
        sample_.reset();
        sampling_.reset();
        sampled_ = showsCurrent_ = false;
        // They would be taken to describe the picture that is coming.
        legend_.reset();
        if (!sameValues) stoppage_.reset();
        ++revision_;
    }
    current_ = std::move(*next_);
    next_.reset();
    if (sameValues && (stage_ != Stage::Shown || gpuFrame_ || cpuFrame_)) return recolor();
    cpuFrame_.reset();
    cpuJob_.reset();
    readback_.reset();
    gpuFrame_.reset();
    tracer_ = {};
    sampled_ = false;
    stopwatch_.reset();
    if (!gpu_ || !gpuFailure_.empty()) return startCpu(evaluator);
    gpuFrame_ = gpu_->startFrame(current_.shader, current_.inputs,
                                 {{}, current_.selector, !current_.mapped()});
    stage_ = Stage::Gpu;
}

/// A picture that is still being drawn, or waits for its sample, takes the new map when it is
/// shown.
void Painter::recolor() {
    if (stage_ != Stage::Shown) return;
    if (cpuFrame_) {
        showCpuFrame(*cpuFrame_);
    } else if (!current_.mapped() || sample_) {
        showGpuFrame();
    }
}

void Painter::startCpu(Evaluator& evaluator, std::optional<Raster> drawn) {
    if (!drawn) {
        drawn.emplace(current_.inputs.frame());
        std::ranges::fill(drawn->flags, kExhausted);
    }
    gpuFrame_.reset();
    sampling_.reset();
    cpuJob_ = evaluator.startFrame(current_.inputs, {.selector = current_.selector,
                                                     .stopWhenExhausted = true,
                                                     .unfinished = std::move(drawn),
                                                     .crew = crew_});
    cpuJobIsAlone_ = crew_ == nullptr;
    stage_ = Stage::Cpu;
}

void Painter::startReading() {
    readback_ = gpuFrame_->read();
    stage_ = Stage::Reading;
}

void Painter::advanceGpu(Evaluator& evaluator) {
    const GpuStatus status = gpuFrame_->advance();
    if (status == GpuStatus::Failed) {
        gpuFailure_ = gpuFrame_->failure();
        startCpu(evaluator);
    } else if (status == GpuStatus::Done && gpuFallsShort_ && gpuFrame_->hasValues()) {
        startReading();
    } else if (status == GpuStatus::Done) {
        stage_ = Stage::Shown;
        // The frame before this one gives the range, so that animation need not wait for a sample.
        if (!current_.mapped() || sample_) showGpuFrame();
    } else if (!showsCurrent_ && !current_.mapped() && seconds() > kPatienceSeconds) {
        // With nothing truer to look at, the reader can watch the picture arrive.
        showGpuFrame();
    }
}

void Painter::advanceSample() {
    const bool drawn = gpuFrame_ && stage_ == Stage::Shown;
    if (sampling_) {
        const GpuStatus status = sampling_->advance();
        if (status == GpuStatus::Working) return;
        const bool first = !sample_;
        sample_ = status == GpuStatus::Done ? sampling_->take() : FrameSample();
        sampling_.reset();
        gpuFallsShort_ = sample_->spread.hasExhausted;
        if (drawn && gpuFallsShort_ && gpuFrame_->hasValues()) return startReading();
        if (drawn && (sampled_ || first)) {
            const ValueRange before = shownMap_.range;
            describe();
            if (current_.mapped() && (first || shownMap_.range != before)) showGpuFrame();
        }
    }
    if (!drawn) return;
    if (gpuFrame_->hasValues() && !std::exchange(sampled_, true)) {
        sampling_ = gpuFrame_->sample(kSampleSide, current_.mapped() ? current_.map.components : 0,
                                      current_.channel);
    } else if (!current_.mapped()) {
        gpuFrame_.reset();
    }
}

void Painter::advanceReading(Evaluator& evaluator) {
    const GpuStatus status = readback_->advance();
    if (status == GpuStatus::Working) return;
    std::optional<Raster> drawn;
    if (status == GpuStatus::Done) drawn = readback_->take();
    readback_.reset();
    gpuFallsShort_ = !drawn || spreadOf(*drawn, 0).hasExhausted;
    startCpu(evaluator, std::move(drawn));
}

void Painter::advanceCpu(Evaluator& evaluator, Deadline deadline) {
    if (stage_ == Stage::Cpu) {
        if (cpuJobIsAlone_ && crew_ && evaluator.shader() == current_.shader)
            startCpu(evaluator, std::move(cpuJob_->raster()));
        if (!advanceUntil(*cpuJob_, deadline)) return;
        if (!cpuJob_->stoppedAt()) return finishCpu(std::nullopt);
        tracer_.request(evaluator, current_.inputs, *cpuJob_->stoppedAt());
        stage_ = Stage::Tracing;
    }
    if (!tracer_.advance(deadline)) return;
    const Trace& trace = tracer_.latest()->trace;
    finishCpu(Stoppage{trace.pixel, current_.shader, unfinishedLoop(*current_.shader, trace)});
    tracer_ = {};
}

void Painter::describe() {
    shownMap_ = current_.map;
    legend_.reset();
    if (current_.mapped() && sample_) {
        if (current_.fitRange)
            shownMap_.range = fitRange(shownMap_, sample_->grid, sample_->spread);
        legend_ = legendOf(shownMap_, sample_->spread);
    }
    ++revision_;
}

[[gnu::noinline]] void Painter::addMap(Painting& painting) const {
    painting.colorMap = colorMapGlsl();
    painting.uniforms = shownMap_.uniforms();
}

void Painter::showGpuFrame() {
    describe();
    Painting painting{.background = current_.shader->background,
                      .channel = current_.channel,
                      .opaque = current_.inputs.fixed.opaque};
    if (current_.mapped()) addMap(painting);
    screen_->show(*gpuFrame_, painting, current_.inputs.width, current_.inputs.height);
    showsCurrent_ = stage_ == Stage::Shown;
    partial_ = !showsCurrent_;
    stoppage_.reset();
    finishedByCpu_ = false;
}

void Painter::finishCpu(std::optional<Stoppage> stoppage) {
    showCpuFrame(cpuJob_->raster());
    if (current_.mapped()) cpuFrame_ = cpuJob_->raster();
    cpuJob_.reset();
    stage_ = Stage::Shown;
    partial_ = false;
    finishedByCpu_ = gpuFallsShort_ && !stoppage;
    stoppage_ = std::move(stoppage);
}

void Painter::showCpuFrame(const Raster& raster) {
    if (current_.mapped()) {
        sample_ = {current_.channel ? channelOf(raster, *current_.channel, !current_.selector)
                                    : raster};
        sample_->spread = spreadOf(sample_->grid, current_.map.components);
    }
    describe();
    screen_->show(current_.mapped() ? paint(shownMap_, sample_->grid)
                                    : composite(raster, current_.shader->background,
                                                current_.inputs.fixed.opaque));
    showsCurrent_ = true;
}

}  // namespace fragscope
