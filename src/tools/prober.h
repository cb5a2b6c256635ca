#pragma once

#include <memory>

#include "draw/deadline.h"
#include "eval/evaluator.h"

namespace fragscope {

/// A finished run of one pixel, with what it ran on.
struct Probed {
    Trace trace;
    Inputs inputs;

    /// Whether it takes milliseconds to make, and more to walk.
    [[nodiscard]] bool isLong() const { return trace.events.size() >= 30'000; }
};

/// Keeps the trace of the newest request, a slice at a time. The last finished one stays meanwhile.
class Prober {
public:
    /// Cancels the request before it. With a driver's trace, it replays that.
    void request(Evaluator& evaluator, const Inputs& inputs, Pixel pixel,
                 const GpuTrace* gpu = nullptr);
    void requestBrief(Evaluator& evaluator, const Inputs& inputs, Pixel pixel);
    /// Returns whether a new trace was finished.
    bool advance(Deadline deadline);

    [[nodiscard]] bool busy() const { return job_ != nullptr; }
    [[nodiscard]] const Probed* latest() const { return latest_.get(); }
    /// The same, to keep.
    [[nodiscard]] const std::shared_ptr<const Probed>& shared() const { return latest_; }

private:
    std::unique_ptr<ProbeJob> job_;
    Inputs requested_;
    std::shared_ptr<const Probed> latest_;
};

}  // namespace fragscope
