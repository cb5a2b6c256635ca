#pragma once

// Second passes, which read a frame's raw values.

#include "gpu/device.h"

namespace fragscope {

inline constexpr const char* kNoTargetMemory = "the GPU has no memory for a picture of this size";

/// Paints the bottom `rows` of a frame that lies in the bottom left of `source` onto `place` in the
/// current framebuffer.
void paintTarget(GpuDevice& device, const RawTarget& source, const Painting& painting, Rect place,
                 int rows);

/// Starts reading the frame `rect`, which lies in the bottom left of `source`, as `GpuFrame::read`
/// describes. Without a source the job fails.
[[nodiscard]] std::unique_ptr<GpuReadback> readTarget(GpuDevice& device, const RawTarget* source,
                                                      Rect rect, int maxSide, bool mayExhaust);

}  // namespace fragscope
