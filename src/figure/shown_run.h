#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "figure/gpu_check.h"
#include "inspect/occurrences.h"
#include "tools/tracker.h"

namespace fragscope {

/// One pixel's run: the CPU's at once, and the GPU's when it has come. The last one stays while the
/// next is worked out, unless it is of another shader. While the pointer moves over a shader with
/// long runs, the CPU's may be brief. The whole one takes its place when the pointer rests.
class ShownRun {
public:
    /// Says which run is wanted. It starts no work.
    void aim(const GpuCheck::Subject& subject);
    [[nodiscard]] bool isAimedAt(const GoodShader& shader, Pixel pixel) const {
        return shader_.get() == &shader && pixel_ == pixel;
    }
    /// Call `pick` after these two, before reading anything below.
    void advance(Deadline deadline, bool mayBeBrief = false);
    /// Returns whether there is more to do.
    bool askGpu(const GpuCheck::Circumstances& now, Deadline deadline) {
        return gpuCheck_.advance(now, cpusIsStale() || isBrief() ? nullptr : prober_.shared(),
                                 deadline);
    }
    /// Forgets the run, and wants none.
    void clear();
    /// Call it before the old Gpu goes, and then `aim`.
    void forgetGpu() { gpuCheck_ = {}; }
    /// Picks each site's occurrence by the pins: in the GPU's run if `gpus` and there is one.
    void pick(const std::vector<Pin>& pins, bool gpus);

    /// Null before the first one of this shader.
    [[nodiscard]] const Probed* probed() const { return shown_.get(); }
    [[nodiscard]] const Occurrences* occurrences() const {
        return occurrences_ ? &*occurrences_ : nullptr;
    }
    [[nodiscard]] const GpuOpinion& gpuOpinion() const { return gpuCheck_.opinion(); }
    [[nodiscard]] bool isGpus() const { return shown_ && shown_->trace.replay; }
    [[nodiscard]] bool isBrief() const {
        return prober_.latest() && prober_.latest()->trace.isBrief();
    }
    [[nodiscard]] bool working() const { return prober_.busy(); }
    /// Whether it is of an earlier pixel or earlier inputs.
    [[nodiscard]] bool stale() const { return cpusIsStale() && !isGpus(); }
    [[nodiscard]] std::uint32_t revision() const { return picked_.revision(); }

private:
    [[nodiscard]] bool cpusIsStale() const { return !started_ || (working() && !completes_); }

    std::shared_ptr<const GoodShader> shader_;
    Inputs inputs_;
    Pixel pixel_;
    bool started_ = true;
    bool hasLongRuns_ = false;  // Of this shader.
    bool completes_ = false;    // The prober is making the whole of the brief run that it has.
    Deadline rest_;             // Until this the pointer counts as moving.
    Prober prober_;
    GpuCheck gpuCheck_;

    Tracker<std::shared_ptr<const Probed>, std::vector<Pin>> picked_;
    std::shared_ptr<const Probed> shown_;
    std::optional<Occurrences> occurrences_;
};

}  // namespace fragscope
