#pragma once

// What the command line says of a captured frame.

#include "cli/scene.h"
#include "inspect/probe_report.h"

namespace fragscope {

/// A line for each, and under it what could not be captured.
void listDraws(const Capture& capture, const Console& console);

/// None unless the scene is a captured draw. It warns of each gap.
[[nodiscard]] std::optional<CaptureReport> reportOnCapture(const Scene& scene, const Trace& trace,
                                                           const Console& console);
/// Likewise warns, for a verb that runs the whole frame.
void warnOfGaps(const Scene& scene, const Console& console);

}  // namespace fragscope
