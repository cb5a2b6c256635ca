#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "draw/raster.h"
#include "program/hazard.h"
#include "program/program.h"

namespace fragscope {

using EventId = std::uint32_t;
using FrameId = std::uint32_t;

inline constexpr std::uint32_t kMaxTraceEvents = 1'000'000;
inline constexpr std::uint32_t kMaxTraceWords = 16'000'000;
/// The `a` of `a[i]` or `a.b` is recorded without its value if it has more scalars than this.
inline constexpr std::uint32_t kMaxRecordedBase = 16;

/// One occurrence of a site. Events are in the order in which they finish:
///  - operands left to right, then the expression. A Literal has no event, nor has an operand
///    that `&&`, `||` or `?:` skipped. A variable to the left of an operator comes after a right
///    operand that has effects;
///  - an assignment: the target's index expressions; the right side; the target itself, from its
///    root outwards, if the operator reads it; the assignment; its Write;
///  - a Write or an OutArgument, then at once its Part if it has one;
///  - a call: the arguments (an `out` one only its index expressions); in a new frame, the
///    Parameters and the body; back outside, the OutArguments; the call;
///  - a statement's expression, then its Declare, Condition or Return.
/// GLSL has no recursion, so an operand's event is the latest earlier event of its site.
struct Event {
    SiteId site = kNoSite;
    FrameId frame = 0;
    std::uint32_t firstWord = 0;
    std::uint32_t wordCount = 0;
};

/// A call, or one iteration of a loop. An iteration holds its condition, body and step, so a
/// `for` loop that ends by its condition has one more frame than it has runs of its body.
/// Frame 0 holds the globals' initialisers and `main`.
struct TraceFrame {
    FrameId parent = 0;
    SiteId site = kNoSite;  // The Call's Expression site, or the Loop site.
    std::uint32_t iteration = 0;
    EventId firstEvent = 0;  // The events inside it, nested frames included.
    EventId endEvent = 0;
};

struct HazardEvent {
    HazardKind kind = HazardKind::NotANumber;
    SiteId site = kNoSite;
    /// The occurrence of `site`. For an IndexRange in what an assignment or a call writes to,
    /// the next event. In a truncated trace, kPastTheCut for the first hazard of each site
    /// beyond the cut.
    EventId event = 0;
    FrameId frame = 0;  // Past the cut, the innermost one around it that was recorded.

    static constexpr EventId kPastTheCut = UINT32_MAX;
};

/// One pixel's run.
struct Trace {
    struct Input {
        const Variable* variable = nullptr;
        std::vector<Word> value;
    };

    Pixel pixel;
    std::array<float, 4> color{};  // As in a Raster.
    bool covered = true;           // If not, there are no events.
    bool discarded = false;
    bool exhausted = false;
    /// Past kMaxTraceEvents or kMaxTraceWords. Events from `cut` on are then only, for each site,
    /// its last occurrence and its last under its first call path, in order, with their frames.
    bool truncated = false;
    EventId cut = 0;  // events.size() unless truncated.
    /// Rebuilt from a driver's steps: it has no other events, and nothing past a cut.
    bool stepsOnly = false;
    std::uint64_t operations = 0;

    std::vector<Input> inputs;  // Each Input variable: gl_FragCoord and what was interpolated.
    std::vector<Event> events;
    std::vector<Word> words;
    std::vector<TraceFrame> frames;  // A parent comes before its children.
    std::vector<HazardEvent> hazards;
    std::vector<std::uint32_t> runsBySite;  // How often each site ran, past the cut too.

    [[nodiscard]] std::span<const Word> valueOf(EventId event) const {
        return std::span(words).subspan(events[event].firstWord, events[event].wordCount);
    }
};

}  // namespace fragscope
