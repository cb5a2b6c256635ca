#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "figure/compilation.h"
#include "inspect/occurrences.h"
#include "tools/gpu_opinion.h"
#include "tools/prober.h"
#include "tools/watch.h"

namespace fragscope {

/// The probed pixel's run, whose values stand beside the code. The last one stays while the next
/// is worked out, unless it is of another shader.
class ShownRun {
public:
    /// Says which run is wanted. It starts no work.
    void aim(const std::shared_ptr<const GoodShader>& shader, const Inputs& inputs, Pixel pixel);
    /// Takes what `aim` last took. Call `pick` before reading anything below.
    void advance(const Inputs& inputs, Pixel pixel, Deadline deadline);
    /// Picks each site's occurrence by the pins: in the GPU's run if one is given, or the CPU's.
    void pick(const std::vector<Pin>& pins, const std::shared_ptr<const Probed>& gpus);

    /// Null before the first one of this shader.
    [[nodiscard]] const Probed* probed() const { return shown_.get(); }
    /// The CPU's, whichever is shown. Null while it is stale.
    [[nodiscard]] std::shared_ptr<const Probed> cpus() const {
        return stale() ? nullptr : prober_.shared();
    }
    [[nodiscard]] const Occurrences* occurrences() const {
        return occurrences_ ? &*occurrences_ : nullptr;
    }
    [[nodiscard]] bool working() const { return prober_.busy(); }
    /// Whether it is of an earlier pixel or earlier inputs.
    [[nodiscard]] bool stale() const { return started_ != aimed_.revision() || working(); }
    [[nodiscard]] std::uint32_t revision() const { return picked_.revision(); }

private:
    std::shared_ptr<const GoodShader> shader_;
    Watch<std::shared_ptr<const GoodShader>, Inputs, Pixel> aimed_;
    std::uint32_t started_ = 0;
    Prober prober_;

    Watch<std::shared_ptr<const Probed>, std::vector<Pin>> picked_;
    std::shared_ptr<const Probed> shown_;
    std::optional<Occurrences> occurrences_;
};

}  // namespace fragscope
