#include "figure/shown_run.h"

#include <utility>

namespace fragscope {

void ShownRun::aim(const GpuCheck::Subject& subject) {
    gpuCheck_.follow(subject);
    if (subject.shader == shader_ && subject.pixel == pixel_ && subject.inputs == inputs_) return;
    if (std::exchange(shader_, subject.shader) != subject.shader) prober_ = {};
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

void ShownRun::advance(Deadline deadline) {
    if (!std::exchange(started_, true)) prober_.request(shader_->evaluator, inputs_, pixel_);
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
