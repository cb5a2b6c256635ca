#pragma once

#include <memory>

#include "gpu/device.h"

namespace fragscope {

/// What all of a mesh leaves at one pixel. The tag is signed, so one primitive that is drawn alone
/// gives the same tag only if it is the one that won.
class WholeDraw : public GpuJob {
public:
    /// Once Done.
    [[nodiscard]] const TargetRead::Texel& texel() const { return texel_; }

protected:
    GpuStatus finishWith(const TargetRead::Texel& texel) {
        texel_ = texel;
        return GpuStatus::Done;
    }

private:
    TargetRead::Texel texel_;
};

inline namespace deferred {

/// `pass` is of plain code.
[[nodiscard]] std::unique_ptr<WholeDraw> startWholeDraw(std::shared_ptr<GpuDevice> device,
                                                        std::shared_ptr<ShaderPass> pass,
                                                        const Inputs& inputs, Pixel pixel);

}  // namespace deferred
}  // namespace fragscope
