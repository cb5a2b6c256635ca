#pragma once

#include <array>
#include <span>
#include <vector>

#include "draw/gpu_trace.h"

namespace fragscope::eval {
inline namespace deferred {

/// Hands a driver's values to a replay of its run. Each site has a queue of its own, since a driver
/// may work out an expression's operands in another order than the CPU does.
class GpuValues {
public:
    GpuValues(const Program& program, const GpuTrace& gpu, Pixel pixel);

    /// Puts the site's next scalar in each of a quad's running `lanes` that has one left. Returns
    /// false, then and ever after, once the probed pixel has asked for one in vain.
    bool adopt(SiteId site, std::span<Word, 4> quad, std::uint32_t lanes);
    /// For after the run: whether the probed pixel took all that the driver recorded, and needed
    /// no more than it computed. If not, some values may have gone to the wrong occurrences.
    [[nodiscard]] bool fitted() const {
        return !isOfAnother_ && unspent_ == 0 && !(complete_ && ranOut_);
    }
    [[nodiscard]] bool complete() const { return complete_; }

private:
    /// By site. The next scalar is the last.
    std::array<std::vector<std::vector<Word>>, 4> queues_;
    std::uint32_t probedLane_;
    bool complete_;
    bool isOfAnother_;
    bool ranOut_ = false;
    std::size_t unspent_ = 0;
};

}  // namespace deferred
}  // namespace fragscope::eval
