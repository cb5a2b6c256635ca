#pragma once

// Two hazards show only when a pixel is run again in another way, which is a *trial*, and its
// colour changes: HalfPrecision with `mediump` in binary16, and DerivativeJump with jumps mended.

#include <memory>

#include "eval/compiled.h"
#include "eval/evaluator.h"

namespace fragscope::eval {

/// A scan is tried this many rows at a time, which bounds the memory that it takes.
inline constexpr int kRowsPerTrial = 32;

/// Once `job` is done, these go on to the trials that can find something, and add that to its Trace
/// or its Scan. Where none can, they return `job` itself.
[[nodiscard]] std::unique_ptr<ProbeJob> withTrials(std::unique_ptr<ProbeJob> job,
                                                   const std::shared_ptr<Compiled>& compiled,
                                                   const Inputs& inputs);
/// A trial can only be compared with the CPU's own run, so a replay is given what that finds.
[[nodiscard]] std::unique_ptr<ProbeJob> replayWithTrials(std::unique_ptr<ProbeJob> replay,
                                                         const std::shared_ptr<Compiled>& compiled,
                                                         const Inputs& inputs, Pixel pixel);
[[nodiscard]] std::unique_ptr<FrameJob> withTrials(std::unique_ptr<FrameJob> job,
                                                   const std::shared_ptr<Compiled>& compiled,
                                                   const Inputs& inputs);

}  // namespace fragscope::eval
