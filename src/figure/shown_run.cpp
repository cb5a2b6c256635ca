#include "figure/shown_run.h"

#include <utility>

namespace fragscope {
namespace {

/// A few of a moving pointer's reports.
constexpr double kPointerRestSeconds = 0.06;

}  // namespace

void ShownRun::aim(const GpuCheck::Subject& subject) {
    gpuCheck_.follow(subject);
    if (subject.shader == shader_ && subject.pixel == pixel_ && subject.inputs == inputs_) return;
    if (std::exchange(shader_, subject.shader) != subject.shader) {
        prober_ = {};
        hasLongRuns_ = false;
    } else if (subject.pixel != pixel_) {
        rest_ = Deadline::after(kPointerRestSeconds);
        hasLongRuns_ =
            hasLongRuns_ || working() || (prober_.latest() && prober_.latest()->isLong());
    }
    inputs_ = subject.inputs;
    pixel_ = subject.pixel;
    started_ = false;
}

void ShownRun::clear() {
    gpuCheck_ = {};
    prober_ = {};
    shader_.reset();
    inputs_ = {};
    started_ = true;
}

void ShownRun::advance(Deadline deadline, bool mayBeBrief) {
    const bool isMoving = mayBeBrief && hasLongRuns_ && !rest_.passed();
    const bool isNew = !std::exchange(started_, true);
    if (isNew && isMoving) {
        prober_.requestBrief(shader_->evaluator, inputs_, pixel_);
    } else if (isNew || (isBrief() && !isMoving && !working())) {
        prober_.request(shader_->evaluator, inputs_, pixel_);
        completes_ = true;
    }
    if (isNew) completes_ = false;
    prober_.advance(deadline);
}

void ShownRun::pick(const std::vector<Pin>& pins, bool gpus) {
    shown_ = gpus ? gpuOpinion().runToShow() : nullptr;
    if (!shown_) shown_ = prober_.shared();
    if (!picked_.changed(shown_, pins)) return;
    occurrences_.reset();
    if (shown_) occurrences_.emplace(shader_->outline, shown_->trace, pins);
}

}  // namespace fragscope
