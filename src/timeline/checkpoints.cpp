#include "timeline/checkpoints.h"

#include <cmath>

namespace fragscope {
inline namespace deferred {

void Checkpoints::keep(int frame, const Buffers& before, std::size_t room, int first) {
    if (frame > first) kept_.try_emplace(frame, before);
    while (kept_.size() > room) {
        // The one to go leaves the smallest gap for its distance from here.
        auto least = kept_.end();
        double leastLoss = INFINITY;
        int previous = first;
        for (auto each = kept_.begin(); each != kept_.end(); previous = each++->first) {
            const auto next = std::next(each);
            const int gap =
                next == kept_.end() ? 2 * (each->first - previous) : next->first - previous;
            const double loss = gap / (std::abs(each->first - frame) + 1.0);
            if (loss >= leastLoss) continue;
            least = each;
            leastLoss = loss;
        }
        kept_.erase(least);
    }
}

const Checkpoints::Kept::value_type* Checkpoints::upTo(int frame) const {
    const auto after = kept_.upper_bound(frame);
    return after == kept_.begin() ? nullptr : &*std::prev(after);
}

}  // namespace deferred
}  // namespace fragscope
