#pragma once

#include <optional>

#include "cli/scene.h"
#include "inspect/probe_report.h"

namespace fragscope {

/// For `--origin`. None if the run's colour is finite.
[[nodiscard]] std::optional<OriginReport> originOf(const Scene& scene, const Trace& trace);

/// For `--why`: the lines of the runs that wrote the texels which fed this one.
[[nodiscard]] std::vector<FeedingLine> earlierLinesOf(const Scene& scene, const Trace& trace);

}  // namespace fragscope
