#include "gpu/gpu.h"

#include "gpu/context.h"
#include "gpu/device.h"

namespace fragscope {

GpuStatus GpuJob::finish() {
    GpuStatus status = advance();
    while (status == GpuStatus::Working) {
        glFinish();
        status = advance();
    }
    return status;
}

GpuStatus GpuJob::fail(std::string reason) {
    failure_ = std::move(reason);
    return GpuStatus::Failed;
}

Gpu::Gpu() : device_(std::make_shared<GpuDevice>()) {}

DriverTraits Gpu::traits() const { return device_->traits(); }

int Gpu::maxSide() const { return device_->maxSide(); }

}  // namespace fragscope
