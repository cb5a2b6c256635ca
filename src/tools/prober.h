#pragma once

#include <memory>
#include <optional>

#include "eval/evaluator.h"
#include "tools/deadline.h"

namespace fragscope {

/// A finished run of one pixel, with what it ran on.
struct Probed {
    Trace trace;
    Inputs inputs;
};

/// Keeps the trace of the newest request, a slice at a time. The last finished one stays meanwhile.
class Prober {
public:
    /// Cancels the request before it.
    void request(Evaluator& evaluator, const Inputs& inputs, Pixel pixel);
    /// Returns whether a new trace was finished.
    bool advance(Deadline deadline);

    [[nodiscard]] bool busy() const { return job_ != nullptr; }
    [[nodiscard]] const Probed* latest() const { return latest_ ? &*latest_ : nullptr; }

private:
    std::unique_ptr<ProbeJob> job_;
    Inputs requested_;
    std::optional<Probed> latest_;
};

}  // namespace fragscope
