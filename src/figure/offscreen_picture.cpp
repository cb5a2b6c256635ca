#include "figure/offscreen_picture.h"

#include <utility>

namespace fragscope {
inline namespace deferred {

void OffscreenPicture::request(PictureRequest request) {
    painter_.request(std::move(request));
    if (painter_.drawing()) readback_.reset();
}

std::optional<Raster> OffscreenPicture::readValues() {
    if (painter_.busy()) return std::nullopt;
    if (painter_.stoppage()) return Raster();
    if (!readback_) readback_ = painter_.readGpuFrame();
    if (!readback_) return painter_.cpuFrame().value_or(Raster());
    const GpuStatus status = readback_->advance();
    if (status == GpuStatus::Working) return std::nullopt;
    const std::unique_ptr<GpuReadback> ended = std::move(readback_);
    return status == GpuStatus::Done ? ended->take() : Raster();
}

}  // namespace deferred
}  // namespace fragscope
