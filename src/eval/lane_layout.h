#pragma once

#include "eval/machine.h"

namespace fragscope::eval {

/// A Machine whose lanes each stand for a place in a Raster: a pixel, or a vertex in a row of them.
class LaneLayout {
public:
    LaneLayout(std::shared_ptr<const Bytecode> code, const Inputs& inputs, Observer& observer)
        : machine_(std::move(code), inputs, observer) {}

    [[nodiscard]] Machine& machine() { return machine_; }
    [[nodiscard]] const Machine& machine() const { return machine_; }
    [[nodiscard]] Pixel pixelOf(std::uint32_t lane) const {
        return {origin_.x + laneX_[lane], origin_.y + laneY_[lane]};
    }

protected:
    Machine machine_;
    Pixel origin_;
    alignas(16) std::array<std::int32_t, kMaxBlocks * kBlockLanes> laneX_{};
    alignas(16) std::array<std::int32_t, kMaxBlocks * kBlockLanes> laneY_{};
};

}  // namespace fragscope::eval
