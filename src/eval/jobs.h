#pragma once

#include "eval/evaluator.h"
#include "eval/tile.h"

namespace fragscope::eval {

/// The fragment bytecode must watch Everything, and with a `gpu`, adopt its `recordedSites`.
[[nodiscard]] std::unique_ptr<ProbeJob> makeProbeJob(const Stages& stages, const Inputs& inputs,
                                                     Pixel pixel, const GpuTrace* gpu = nullptr);
/// The fragment bytecode must watch what the request needs.
[[nodiscard]] std::unique_ptr<FrameJob> makeFrameJob(const Stages& stages, const Inputs& inputs,
                                                     FrameRequest request);

}  // namespace fragscope::eval
