#pragma once

// The places that wrote the texels which a run read from buffers.

#include <vector>

#include "inspect/probe_report.h"
#include "inspect/why.h"
#include "tools/past.h"
#include "tools/tool.h"

namespace fragscope {
inline namespace deferred {

struct TexelSource : RunOutput {
    float weight = 0;       // Over all the reads that took it.
    Channels channels = 0;  // Those that were used.
};

/// `cells` are scalars of texture reads, and any others are passed over. Each place comes once, and
/// the heaviest first.
[[nodiscard]] std::vector<TexelSource> texelSourcesOf(const Past& past, const Outline& outline,
                                                      const Probed& run,
                                                      std::span<const Cell> cells);
/// Adds an item for each of the first few, which goes there with that tool open.
void offerTexelSources(const Situation& now, std::span<const Cell> cells, const ToolKind* tool,
                       ToolView& view);

/// In a capture, adds an item for what the run's colour was blended over, if that shows through.
void offerWhatIsUnder(const Situation& now, ToolView& view);

/// Carries Why on from a run's colour, through the texels that fed it, into the runs that wrote
/// them: in this frame and the one before, and 256 of each pass at most. It waits for the answer.
[[nodiscard]] std::vector<FeedingLine> whyAcrossPasses(const Outline& outline, const Probed& run,
                                                       const Past& past);

}  // namespace deferred
}  // namespace fragscope
