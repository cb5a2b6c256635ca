#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "inspect/occurrences.h"

namespace fragscope {

/// A hazard at one pixel, for a reader.
struct HazardNote {
    HazardKind kind = HazardKind::NotANumber;
    SiteId site = kNoSite;
    EventId event = kNoEvent;  // The occurrence described, unless the trace was cut before it.
    Line line;
    Line callerLine;      // `line`, or if that is in an included file, the shader's own call.
    std::string message;  // With the values: "square root of -0.25".
    bool reachesOutput = false;
};

/// Each site once: those that reach the output first; then the grave before the mild; then as they
/// ran.
[[nodiscard]] std::vector<HazardNote> hazardNotes(const Outline& outline, const Trace& trace);

/// Its `kind` in JSON: `nan`, `inf`, `negative-power`…
[[nodiscard]] std::string_view hazardName(HazardKind kind);
/// What happened, without values: "normalize of a zero vector".
[[nodiscard]] std::string_view hazardTitle(HazardKind kind);
/// Whether drivers agree on the result all the same.
[[nodiscard]] inline bool isMild(HazardKind kind) { return kind == HazardKind::ReversedEdges; }

}  // namespace fragscope
