#include "tools/prober.h"

namespace fragscope {

void Prober::request(Evaluator& evaluator, const Inputs& inputs, Pixel pixel, const GpuTrace* gpu) {
    job_ = evaluator.startProbe(inputs, pixel, gpu);
    requested_ = inputs;
}

void Prober::requestBrief(Evaluator& evaluator, const Inputs& inputs, Pixel pixel) {
    job_ = evaluator.startBriefProbe(inputs, pixel);
    requested_ = inputs;
}

bool Prober::advance(Deadline deadline) {
    if (!job_ || !advanceUntil(*job_, deadline)) return false;
    latest_ = std::make_shared<Probed>(Probed{job_->take(), std::move(requested_)});
    job_.reset();
    return true;
}

}  // namespace fragscope
