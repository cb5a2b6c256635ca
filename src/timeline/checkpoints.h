#pragma once

#include <map>

#include "timeline/plan.h"

namespace fragscope {
inline namespace deferred {

/// The buffers as they were before some frames, from which later frames can be run again.
class Checkpoints {
public:
    using Kept = std::map<int, Buffers>;

    /// Keeps `room` at most, close together near this frame and ever further apart away from it.
    /// `first` is the frame that can be run without any.
    void keep(int frame, const Buffers& before, std::size_t room, int first);
    /// Drops those that this frame led to.
    void dropAfter(int frame) { kept_.erase(kept_.upper_bound(frame), kept_.end()); }

    /// The latest from which `frame` can be reached. Null if there is none.
    [[nodiscard]] const Kept::value_type* upTo(int frame) const;
    [[nodiscard]] std::size_t count() const { return kept_.size(); }

private:
    Kept kept_;
};

}  // namespace deferred
}  // namespace fragscope
