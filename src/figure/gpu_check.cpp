#include "figure/gpu_check.h"

namespace fragscope {
namespace {

constexpr double kRestSeconds = 0.25;
/// The cost grows with the square of the steps: on SwiftShader 1,024 take a thirtieth of a second.
constexpr std::uint32_t kUnaskedSteps = 1024;
constexpr std::uint32_t kThoroughSteps = 8192;
/// A larger program may keep a driver's compiler, and so the pictures, waiting for seconds.
constexpr std::size_t kMostUnaskedSites = 6000;

}  // namespace

void GpuCheck::follow(const Subject& subject) {
    const bool samePixel = subject.shader == shader_ && subject.pixel == pixel_ &&
                           subject.inputs.width == inputs_.width &&
                           subject.inputs.height == inputs_.height;
    if (samePixel && subject.inputs == inputs_) return;

    // An animation never rests, so its answer stands, with its time, until the clock is stopped.
    if (samePixel && subject.animating && (subject.time != time_ || outdated_)) {
        outdated_ = true;
        if (opinion_.answer) opinion_.earlierTime = time_;
        return;
    }
    std::string failure = subject.shader == shader_ ? std::move(opinion_.failure) : "";
    *this = {};
    opinion_.failure = std::move(failure);
    shader_ = subject.shader;
    inputs_ = subject.inputs;
    pixel_ = subject.pixel;
    time_ = subject.time;
    rest_ = Deadline::after(kRestSeconds);
}

bool GpuCheck::advance(Gpu* gpu, const Situation& now, double time, Load load) {
    if (!gpu) opinion_.failure = "there is no WebGL2 or OpenGL ES 3 context";
    if (!opinion_.failure.empty()) return false;

    // The reader has asked, so it goes further, and takes on heavy shaders.
    const bool thorough = now.asked.tool && now.asked.tool->asksGpu;
    if (!job_) {
        if (opinion_.answer && (opinion_.answer->trace.complete || thorough_ || !thorough))
            return false;
        opinion_.declined =
            !thorough && (load.struggling || shader_->fragment->sites.size() > kMostUnaskedSites);
        if (opinion_.declined) return false;
        const bool pictureFirst = load.drawing && !outdated_;
        if (now.stale || !now.probed || pictureFirst || (!thorough && !rest_.passed())) return true;
        asked_ = now.probed->trace;
        inputs_ = now.probed->inputs;
        time_ = time;
        outdated_ = false;
        thorough_ = thorough;
        opinion_ = {};
        job_ = gpu->startProbe(shader_, inputs_, pixel_, thorough ? kThoroughSteps : kUnaskedSteps);
    }

    const GpuStatus status = job_->advance();
    if (status == GpuStatus::Working) return true;
    if (status == GpuStatus::Failed) {
        opinion_.failure = job_->failure();
    } else {
        GpuTrace trace = job_->take();
        opinion_.answer = std::make_shared<GpuAnswer>(
            GpuAnswer{compareWithGpu(now.outline, asked_, trace), std::move(trace)});
        if (outdated_) opinion_.earlierTime = time_;
    }
    job_.reset();
    asked_ = {};
    return thorough && !thorough_;
}

}  // namespace fragscope
