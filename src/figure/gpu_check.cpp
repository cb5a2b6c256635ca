#include "figure/gpu_check.h"

namespace fragscope {
namespace {

/// A pointer that is moving reports at least this often. A software driver waits to be surer.
constexpr double kRestSeconds = 0.025;
constexpr double kSoftwareRestSeconds = 0.2;
/// Between one answer and the next question, while the clock runs.
constexpr double kPlayingRestSeconds = 0.3;
/// Recording needs a program of its own, and a browser may draw no frame while its driver compiles
/// one. So after an edit, the longer the shader, the surer it must be that the typing has stopped.
constexpr double kTypingSecondsPerSite = 0.0005;
constexpr double kMostTypingSeconds = 2;
/// How long a run may take to arrive. A software driver takes its time from the page.
constexpr double kUnaskedSeconds = 5;
constexpr double kUnaskedSoftwareSeconds = 0.5;
constexpr double kAskedSeconds = 30;
/// So many are waited for in any case, or a busy machine would cut even a short run.
constexpr std::size_t kLeastRecords = 2048;
/// A software driver compiles a larger program for seconds, and the pictures wait meanwhile.
constexpr std::size_t kMostUnaskedSoftwareSites = 6000;

double typingSecondsOf(const GoodShader& shader) {
    const auto sites = static_cast<double>(shader.outline.program().sites.size());
    return std::min(sites * kTypingSecondsPerSite, kMostTypingSeconds);
}

}  // namespace

void GpuCheck::follow(const Subject& subject) {
    const bool samePixel = subject.shader == shader_ && subject.pixel == pixel_ &&
                           subject.inputs.width == inputs_.width &&
                           subject.inputs.height == inputs_.height;
    if (samePixel && subject.animating && subject.time != time_) {
        // An animation never rests, so its answer stands, with its time, until the next one.
        outdated_ = true;
        if (opinion_.answer) opinion_.earlierTime = answerTime_;
    } else if (samePixel && subject.inputs == inputs_ && (subject.animating || !outdated_)) {
        time_ = subject.time;
        return;
    } else {
        std::string failure = subject.shader == shader_ ? std::move(opinion_.failure) : "";
        const bool edited = shader_ && subject.shader && subject.shader != shader_;
        *this = {};
        opinion_.failure = std::move(failure);
        shader_ = subject.shader;
        if (shader_ && shader_->shader->shown == Stage::Vertex) opinion_.failure = kNoGpuVertexRun;
        pixel_ = subject.pixel;
        restingSince_ = steadySeconds() + (edited ? typingSecondsOf(*shader_) : 0);
    }
    inputs_ = subject.inputs;
    time_ = subject.time;
}

bool GpuCheck::advance(const Circumstances& now, const std::shared_ptr<const Probed>& cpus,
                       Deadline deadline) {
    if (!now.gpu) opinion_.failure = "there is no WebGL2 or OpenGL ES 3 context";
    if (now.gpu && now.cpuDraws) opinion_.failure = "the CPU drew this picture";
    if (!opinion_.failure.empty()) return false;

    if (!receiving_ && !replay_.busy()) {
        if (job_ && now.asked && !askedBefore_) {
            firstArrival_.reset();
            receiving_ = true;
        } else if (!wantsAnother()) {
            return false;
        } else if (!start(now, cpus)) {
            return !opinion_.declined;
        }
    }
    if (receiving_ && receive(now)) return true;
    if (!replay_.busy()) return false;
    if (replay_.advance(deadline)) conclude();
    return true;
}

/// While the clock runs, the GPU is asked again for as long as the CPU's values would mislead.
bool GpuCheck::wantsAnother() const {
    return !opinion_.answer || (outdated_ && !job_ && opinion_.runToShow());
}

bool GpuCheck::start(const Circumstances& now, const std::shared_ptr<const Probed>& cpus) {
    const Program& program = shader_->outline.program();
    opinion_.declined = !now.asked && now.gpu->isSoftware() &&
                        (now.drawsCoarsely || program.sites.size() > kMostUnaskedSoftwareSites);
    const bool pictureFirst = now.drawing && !outdated_;
    const double rest = opinion_.answer         ? kPlayingRestSeconds
                        : now.gpu->isSoftware() ? kSoftwareRestSeconds
                                                : kRestSeconds;
    if (opinion_.declined || !cpus || pictureFirst || steadySeconds() < restingSince_ + rest)
        return false;

    cpus_ = cpus;
    askedTime_ = time_;
    outdated_ = false;
    firstArrival_.reset();
    job_ =
        now.gpu->startProbe(shader_->shader, cpus_->inputs, probeRequestFor(program, cpus_->trace));
    return receiving_ = true;
}

bool GpuCheck::receive(const Circumstances& now) {
    const GpuStatus status = job_->advance();
    if (status == GpuStatus::Failed) {
        opinion_ = {.failure = job_->failure()};
        job_.reset();
        return receiving_ = false;
    }
    opinion_.progress = job_->progress();
    const GpuTrace* trace = job_->trace();
    if (status == GpuStatus::Working) {
        if (!trace) return true;
        if (!firstArrival_) firstArrival_ = steadySeconds();
        const double allowed = now.asked               ? kAskedSeconds
                               : now.gpu->isSoftware() ? kUnaskedSoftwareSeconds
                                                       : kUnaskedSeconds;
        const bool hasEnough =
            trace->complete || trace->records.at(laneInQuad(pixel_)).size() >= kLeastRecords;
        if (!trace->exhausted && (!hasEnough || steadySeconds() < *firstArrival_ + allowed))
            return true;
    }
    askedBefore_ = now.asked;
    replay_.request(shader_->evaluator, cpus_->inputs, pixel_, trace);
    return receiving_ = false;
}

void GpuCheck::conclude() {
    const GpuTrace& trace = *job_->trace();
    opinion_ = {std::make_shared<GpuAnswer>(
        GpuAnswer{compareWithGpu(shader_->outline, cpus_->trace, replay_.latest()->trace, trace),
                  replay_.shared(), trace.exhausted})};
    answerTime_ = askedTime_;
    if (outdated_) opinion_.earlierTime = answerTime_;
    if (trace.complete || trace.exhausted) job_.reset();
    restingSince_ = steadySeconds();
}

}  // namespace fragscope
