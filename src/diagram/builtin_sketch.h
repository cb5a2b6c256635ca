#pragma once

#include <optional>
#include <string>

#include "diagram/drawing.h"
#include "diagram/probed_run.h"

namespace fragscope {

struct BuiltinSketch {
    Drawing drawing;
    std::string caption;  // Names are in backticks.
};

/// The curve or the vectors of this run of a built-in, as its row in the table asks. None for any
/// other event, and for arguments that cannot be drawn.
[[nodiscard]] std::optional<BuiltinSketch> sketchBuiltin(const ProbedRun& run, EventId event);

}  // namespace fragscope
