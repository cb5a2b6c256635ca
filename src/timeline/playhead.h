#pragma once

#include <memory>
#include <optional>

#include "timeline/history.h"

namespace fragscope {
inline namespace deferred {

/// Gets to any frame of a History by running those before it, from the nearest checkpoint. Several
/// may move through one History.
class Playhead {
public:
    explicit Playhead(std::shared_ptr<History> history) : history_(std::move(history)) {}

    /// Works towards a frame, from the History's first on. Returns whether it `isAt` it. It returns
    /// early while it waits for the GPU, and never passes a halt.
    bool advanceTo(int frame, Deadline deadline);
    /// Whether every buffer of that frame has been drawn, as the History now has it.
    [[nodiscard]] bool isAt(int frame) const;

    /// The frame that it is at or working on, and the buffers before that. None before it starts,
    /// and when the History has changed under it.
    [[nodiscard]] std::optional<int> frame() const;
    [[nodiscard]] const Buffers& before() const { return before_; }
    /// Of that frame.
    [[nodiscard]] float progress() const;
    /// Where it set out from for the frame that it was last asked for.
    [[nodiscard]] int departure() const { return departure_; }

    /// As `buffersReadBy`, in the frame that it `isAt`.
    [[nodiscard]] Buffers buffersFor(std::size_t pass) const;

private:
    void setOutFor(int frame);
    void begin(int frame, Buffers before);
    /// Returns whether it got anywhere.
    bool advancePass(Deadline deadline);

    std::shared_ptr<History> history_;
    std::uint32_t revision_ = 0;
    int frame_ = -1;
    int goal_ = -1;
    int departure_ = 0;
    Buffers before_;
    Buffers now_;
    std::size_t pass_ = 0;  // The next to draw.
    std::optional<PassJob> job_;
};

}  // namespace deferred
}  // namespace fragscope
