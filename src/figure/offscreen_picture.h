#pragma once

#include <memory>
#include <optional>

#include "figure/painter.h"

namespace fragscope {
inline namespace deferred {

/// A mapped picture that is drawn as a figure's is, on the GPU where it can be, but for its values.
class OffscreenPicture final : private Screen {
public:
    explicit OffscreenPicture(Gpu* gpu) : painter_(this, gpu) {}

    void request(PictureRequest request);
    void advance(Evaluator& evaluator, Deadline deadline) { painter_.advance(evaluator, deadline); }
    [[nodiscard]] const Painter& painter() const { return painter_; }

    /// Call it until it gives every pixel's numbers, or an empty raster if they cannot be had.
    [[nodiscard]] std::optional<Raster> readValues();

private:
    void show(GpuFrame& /*frame*/, const Painting& /*painting*/, int, int) override {}
    void show(const Image& /*image*/) override {}

    Painter painter_;
    std::unique_ptr<GpuReadback> readback_;
};

}  // namespace deferred
}  // namespace fragscope
