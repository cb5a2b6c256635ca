#include "figure/prober.h"

namespace fragscope {

void Prober::request(Evaluator& evaluator, const Inputs& inputs, Pixel pixel) {
    job_ = evaluator.startProbe(inputs, pixel);
    requested_ = inputs;
}

bool Prober::advance(Deadline deadline) {
    if (!job_) return false;
    while (!job_->advance(kFuelPerSlice)) {
        if (deadline.passed()) return false;
    }
    latest_ = Probed{job_->take(), std::move(requested_)};
    job_.reset();
    return true;
}

}  // namespace fragscope
