#pragma once

// From a value to the writes that made it, one statement at a time.

#include <optional>
#include <string>
#include <vector>

#include "inspect/channels.h"
#include "inspect/dataflow.h"

namespace fragscope {
inline namespace deferred {

/// Some scalars of an event's value. For a store they are among those that it stored.
struct Strand {
    EventId event = kNoEvent;
    std::vector<std::uint32_t> scalars{};
};

/// A variable that a statement read, or a call that it made, and where that value came from.
struct Source {
    Strand operand;
    Strand write;         // It has no event for a uniform, an input, or what was never written.
    bool isCopy = false;  // The statement only passed it on.
};

/// The latest of the writes that gave these cells their values. It has no event if none did.
[[nodiscard]] Strand latestWriteTo(const Dataflow& dataflow, std::span<const Cell> cells);
/// All of an event's value, or `count` scalars of it from `scalar` on.
[[nodiscard]] Strand strandOf(const Dataflow& dataflow, EventId event,
                              std::optional<std::uint32_t> scalar = {}, std::uint32_t count = 1);
/// The last write to an output or to some channels of it, or else the `discard`. Only a buffer's
/// fourth number counts among all. Of a vertex, it is the last write to `gl_Position`.
[[nodiscard]] Strand strandOfOutput(const Dataflow& dataflow, Channels channels = kAllChannels,
                                    OutputIndex output = 0);

/// Those that fed it, in the order in which they ran. A write is found through parameters, `out`
/// arguments and stores that changed nothing; that of a call is its `return`. `withClamped` adds
/// what lost a `min`, a `max` or a `clamp` to a literal.
[[nodiscard]] std::vector<Source> sourcesOf(const Dataflow& dataflow, const Strand& strand,
                                            bool withClamped = false);
/// If it only names a variable or makes a call, the latest write behind it. Otherwise itself.
[[nodiscard]] Strand writeBehind(const Dataflow& dataflow, const Strand& strand);
/// The latest `if` or `switch` of the same call that let the event run, or kNoEvent.
[[nodiscard]] EventId conditionBehind(const Dataflow& dataflow, EventId event);

/// A few of the statements that fed it, itself first, each behind the one before. Of several
/// operands it follows a winner, then a zero behind a zero, then a colour to where that was made,
/// then the condition that chose that line.
[[nodiscard]] std::vector<EventId> shortPathFrom(const Dataflow& dataflow, Strand strand);

/// The event whose value stands beside the code: for a store to a member or an element, its Part.
[[nodiscard]] EventId listedEventOf(const Outline& outline, const Trace& trace, EventId event);
/// "dist", "map returns", or the text of a condition, cut to fit a button.
[[nodiscard]] std::string nameOfEvent(const Outline& outline, const Trace& trace, EventId event);
/// That name with its value: "dist = 0.25", "map returns 0.25", "d < 0.01 is true".
[[nodiscard]] std::string describeEvent(const Outline& outline, const Trace& trace, EventId event);

}  // namespace deferred
}  // namespace fragscope
