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

std::string Gpu::renderer() const {
    const GLubyte* name = glGetString(GL_RENDERER);
    return name ? reinterpret_cast<const char*>(name) : "";
}

int Gpu::maxSide() const { return device_->maxSide(); }

bool Gpu::lost() const { return contextIsLost(); }

}  // namespace fragscope
