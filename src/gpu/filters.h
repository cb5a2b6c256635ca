#pragma once

// Second passes, which read a frame's raw values.

#include "gpu/device.h"

namespace fragscope {

inline constexpr const char* kNoTargetMemory = "the GPU has no memory for a picture of this size";

/// The arguments of `channelOf`, which a filter applies as it reads. With no channel it reads the
/// frame as it is.
struct ChannelPick {
    std::optional<int> channel;
    bool ofColor = false;
};

/// Paints the frame that lies in the bottom left of `source` onto `place` in the current
/// framebuffer.
void paintTarget(GpuDevice& device, const RawTarget& source, const Painting& painting,
                 ChannelPick pick, Rect place);

// These start reading the frame `rect`, which lies in the bottom left of `source`, as GpuFrame
// describes. Without a source the job fails.

[[nodiscard]] std::unique_ptr<GpuReadback> readTarget(const RawTarget* source, Rect rect);
[[nodiscard]] std::unique_ptr<GpuSampling> sampleTarget(GpuDevice& device, const RawTarget* source,
                                                        Rect rect, int maxSide, int components,
                                                        ChannelPick pick, bool mayExhaust);

}  // namespace fragscope
