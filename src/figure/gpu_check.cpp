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

void GpuCheck::follow(const Figure& figure) {
    const bool samePixel = figure.shader() == shader_ && figure.pixel() == pixel_ &&
                           figure.inputs().width == inputs_.width &&
                           figure.inputs().height == inputs_.height;
    if (samePixel && figure.inputs() == inputs_) return;

    // An animation never rests, so its answer stands, with its time, until the clock is stopped.
    const bool onlyTimePassed = samePixel && figure.state().playing && figure.hasClock() &&
                                (figure.state().host.time != time_ || outdated_);
    if (onlyTimePassed) {
        outdated_ = true;
        if (answer_) answer_->earlierTime = time_;
        return;
    }
    std::string failure = figure.shader() == shader_ ? std::move(failure_) : "";
    cancel();
    failure_ = std::move(failure);
    shader_ = figure.shader();
    inputs_ = figure.inputs();
    pixel_ = figure.pixel();
    time_ = figure.state().host.time;
    restingSince_ = steadySeconds();
}

bool GpuCheck::update(const Figure& figure, bool thorough) {
    follow(figure);
    Gpu* gpu = figure.painter().gpu();
    if (!gpu) failure_ = "there is no WebGL2 or OpenGL ES 3 context";
    if (!shader_ || !failure_.empty()) return false;

    if (!job_) {
        if (answer_ && (answer_->trace.complete || thorough_ || !thorough)) return false;
        declined_ =
            !thorough && (figure.coarseness() > 1 || !figure.painter().gpuFailure().empty() ||
                          shader_->fragment->sites.size() > kMostUnaskedSites);
        if (declined_) return false;
        const bool pictureFirst = figure.painter().drawing() && !outdated_;
        if (figure.stale() || !figure.probed() || pictureFirst ||
            (!thorough && steadySeconds() < restingSince_ + kRestSeconds)) {
            return true;
        }
        asked_ = figure.probed()->trace;
        inputs_ = figure.probed()->inputs;
        time_ = figure.state().host.time;
        outdated_ = false;
        thorough_ = thorough;
        answer_.reset();
        job_ = gpu->startProbe(shader_, inputs_, pixel_, thorough ? kThoroughSteps : kUnaskedSteps);
    }

    const GpuStatus status = job_->advance();
    if (status == GpuStatus::Working) return true;
    if (status == GpuStatus::Failed) {
        failure_ = job_->failure();
    } else {
        GpuTrace trace = job_->take();
        answer_ = {compareWithGpu(*figure.outline(), asked_, trace), std::move(trace),
                   outdated_ ? std::optional(time_) : std::nullopt};
    }
    job_.reset();
    asked_ = {};
    return thorough && !thorough_;
}

}  // namespace fragscope
