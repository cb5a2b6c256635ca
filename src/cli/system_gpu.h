#pragma once

#include <memory>
#include <optional>
#include <string>

#include "gpu/context.h"
#include "gpu/gpu.h"

namespace fragscope {

/// The machine's GPU, opened when it is first wanted. It must outlive all that was drawn with it.
class SystemGpu {
public:
    /// Null if there is none, and then `failure` says why.
    [[nodiscard]] Gpu* open();
    /// As `Gpu::wait`, if it has been opened.
    void wait() const {
        if (gpu_) gpu_->wait();
    }
    [[nodiscard]] const std::string& failure() const { return opened_->failure; }

private:
    std::optional<GlContext::Opened> opened_;
    std::unique_ptr<Gpu> gpu_;
};

}  // namespace fragscope
