#include "gpu/gpu.h"

#include "gpu/context.h"
#include "gpu/device.h"
#include "instrument/workload.h"

namespace fragscope {

GpuStatus GpuJob::waitAndAdvance() {
    glFinish();
    return advance();
}

GpuStatus GpuJob::finish() {
    GpuStatus status = advance();
    while (status == GpuStatus::Working) status = waitAndAdvance();
    return status;
}

GpuStatus GpuJob::fail(std::string reason) {
    failure_ = std::move(reason);
    return GpuStatus::Failed;
}

Gpu::Gpu() : device_(std::make_shared<GpuDevice>()) {}

DriverTraits Gpu::traits() const { return device_->traits(); }

bool Gpu::isSoftware() const { return device_->isSoftware(); }

bool Gpu::isLost() const { return contextIsLost(); }

void Gpu::wait() const { glFinish(); }

int Gpu::maxSide() const { return device_->maxSide(); }

std::string Gpu::reasonToAvoid(const Shader& shader) const {
    // Such a driver draws on the CPU too, only a few times quicker, and blocks while it compiles.
    constexpr double kLongestCompileSeconds = 8;
    double seconds = Workload(*shader.fragment).compileSeconds(device_->renderer());
    if (shader.vertex) seconds += Workload(*shader.vertex).compileSeconds(device_->renderer());
    if (seconds < kLongestCompileSeconds) return {};
    return "the GPU is a software driver that would take too long to compile this shader";
}

}  // namespace fragscope
