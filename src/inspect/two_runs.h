#pragma once

// Two runs side by side: of two pixels, or of one pixel in two versions of a shader.

#include <optional>
#include <span>
#include <vector>

#include "inspect/line_values.h"

namespace fragscope {

/// The run that the probed one is compared with.
struct OtherRun {
    const Outline& outline;
    const Trace& trace;
    const Inputs& inputs;
    /// As `matchSites` gives them from the probed shader. Empty if it is the same shader.
    std::span<const SiteId> sites{};

    [[nodiscard]] SiteId siteFor(SiteId own) const { return sites.empty() ? own : sites[own]; }
};

inline namespace deferred {

/// An occurrence in the probed run, and its counterpart in the other.
struct EventPair {
    EventId own = kNoEvent;
    EventId other = kNoEvent;
};

/// The first condition that went the other way: of an `if`, a loop, a `switch` or a `?:`, or the
/// left of an `&&` or `||` that guards a call.
[[nodiscard]] std::optional<EventPair> firstBranch(const Outline& outline, const Trace& own,
                                                   const OtherRun& other);
/// The first step whose value is not the same, to a thousandth.
[[nodiscard]] std::optional<EventPair> firstChange(const Outline& outline, const Trace& own,
                                                   const OtherRun& other);

struct Parting {
    enum class Kind : std::uint8_t {
        Branch,    // A condition went the other way.
        Choice,    // Another operand won a `min`, a `?:` or the like, or another line ran last.
        Jump,      // The operands are close, and the values are not.
        Constant,  // A variable was given another constant, as a material's number is.
    };

    Kind kind = Kind::Jump;
    EventPair at;
};

/// For two pixels of one shader. It goes back from the colour, each time to the operand that
/// differs most, and lists where the difference was made, the nearest to the colour first.
[[nodiscard]] std::vector<Parting> partingsBehindColor(const Outline& outline, const Trace& own,
                                                       const Trace& other);

/// Going back from the colour stops at the last threshold. These are the first few that fed both
/// colours, from the start of the run: constants, then the edges of `fract`, `atan` and the like.
[[nodiscard]] std::vector<Parting> earlyPartings(const Outline& outline, const Trace& own,
                                                 const OtherRun& other);

/// Both of those. The further one is from the colour, the more likely it is the cause, and most of
/// all if both find it.
[[nodiscard]] std::vector<Parting> likeliestPartings(const Outline& outline, const Trace& own,
                                                     const OtherRun& other);

/// Gives each value that of the other run, picked by the same pins.
void addOtherValues(std::vector<LineValues>& lines, const Occurrences& own, const OtherRun& other);

}  // namespace deferred
}  // namespace fragscope
