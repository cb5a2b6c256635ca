#pragma once

#include "eval/evaluator.h"
#include "eval/frame_observers.h"

namespace fragscope::eval {

/// The fragment bytecode must be for a Trace, and with a `gpu`, adopt its `recordedSites`.
[[nodiscard]] std::unique_ptr<ProbeJob> makeProbeJob(const Stages& stages, const Inputs& inputs,
                                                     Pixel pixel, const GpuTrace* gpu = nullptr);
/// The stages must be those of a probe.
[[nodiscard]] std::unique_ptr<ProbeJob> makeVertexProbeJob(const Stages& stages,
                                                           const Inputs& inputs,
                                                           std::uint32_t vertex);

class TiledJob : public FrameJob {
public:
    /// Before it starts, in place of the colour. It hears only `collect`.
    virtual void observeWith(std::unique_ptr<FrameObserver> collector) = 0;
};

/// The fragment bytecode must watch what the request needs, which is of the fragment stage.
[[nodiscard]] std::unique_ptr<TiledJob> makeFrameJob(const Stages& stages, const Inputs& inputs,
                                                     FrameRequest request);

}  // namespace fragscope::eval
