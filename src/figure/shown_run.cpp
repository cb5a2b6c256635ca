#include "figure/shown_run.h"

#include <utility>

namespace fragscope {

void ShownRun::aim(const std::shared_ptr<const GoodShader>& shader, const Inputs& inputs,
                   Pixel pixel) {
    aimed_.changed(shader, inputs, pixel);
    if (std::exchange(shader_, shader) != shader) prober_ = {};
}

void ShownRun::advance(const Inputs& inputs, Pixel pixel, Deadline deadline) {
    if (std::exchange(started_, aimed_.revision()) != aimed_.revision())
        prober_.request(shader_->evaluator, inputs, pixel);
    prober_.advance(deadline);
}

void ShownRun::pick(const std::vector<Pin>& pins, const std::shared_ptr<const Probed>& gpus) {
    shown_ = gpus ? gpus : prober_.shared();
    if (!picked_.changed(shown_, pins)) return;
    occurrences_.reset();
    if (shown_) occurrences_.emplace(shader_->outline, shown_->trace, pins);
}

}  // namespace fragscope
