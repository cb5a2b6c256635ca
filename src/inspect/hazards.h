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
    int column = 0;
    std::string message;  // With the values: "square root of -0.25".
    bool reachesOutput = false;
    /// The line that it is marked on: `line`, or the shader's own call into an included file.
    Line markedLine;
    /// "call 2 of 2, from `main`", if the values beside `markedLine` are of another occurrence.
    std::string occurrence;
    /// Of the trace's Winner, if it happened in that corner's run. The site and the event are then
    /// the vertex stage's, and `markedLine` declares an input that it fed, or else is `main`'s.
    std::optional<std::size_t> corner{};
};

/// Each site once: those that reach the output first; then the grave before the mild; then as they
/// ran. Those of the pixel's corners come before the fragment stage's that matter as much.
[[nodiscard]] std::vector<HazardNote> hazardNotes(const Outline& outline, const Trace& trace);
/// What to mark beside the values that `shown` picks, in the same order: only what happened under
/// its pins, and inside `call`. What is in an included file is marked there, and once more on each
/// line of the shader's own file that led to it.
[[nodiscard]] std::vector<HazardNote> hazardMarks(const Occurrences& shown, FrameId call = 0);

/// Its `kind` in JSON: `nan`, `inf`, `negative-power`…
[[nodiscard]] inline std::string_view hazardName(HazardKind kind) { return hazardOf(kind).name; }
/// What happened, without values: "normalize of a zero vector".
[[nodiscard]] inline std::string_view hazardTitle(HazardKind kind) { return hazardOf(kind).title; }

}  // namespace fragscope
