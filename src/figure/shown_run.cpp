#include "figure/shown_run.h"

#include <utility>

#include "inspect/gpu_run.h"

namespace fragscope {

void ShownRun::aim(const std::shared_ptr<const GoodShader>& shader, const Inputs& inputs,
                   Pixel pixel) {
    aimed_.changed(shader, inputs, pixel);
    if (std::exchange(shader_, shader) == shader) return;
    prober_ = {};
    ++traces_;
}

void ShownRun::advance(const Inputs& inputs, Pixel pixel, Deadline deadline) {
    if (std::exchange(started_, aimed_.revision()) != aimed_.revision())
        prober_.request(shader_->evaluator, inputs, pixel);
    if (prober_.advance(deadline)) ++traces_;
}

void ShownRun::pick(const std::vector<Pin>& pins,
                    const std::shared_ptr<const GpuAnswer>& followed) {
    if (!picked_.changed(traces_, pins, followed)) return;
    occurrences_.reset();
    gpuTrace_.reset();
    if (!probed()) return;
    if (followed) gpuTrace_ = traceOfGpu(shader_->outline, probed()->trace, followed->trace);
    occurrences_.emplace(shader_->outline, gpuTrace_ ? *gpuTrace_ : probed()->trace, pins);
}

}  // namespace fragscope
