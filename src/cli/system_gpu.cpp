#include "cli/system_gpu.h"

namespace fragscope {

Gpu* SystemGpu::open() {
#ifdef __EMSCRIPTEN__
    opened_ = {nullptr, "this build of fragscope has no GPU"};
#else
    if (!opened_) opened_ = GlContext::open();
    if (!gpu_ && opened_->context) gpu_ = std::make_unique<Gpu>();
#endif
    return gpu_.get();
}

}  // namespace fragscope
