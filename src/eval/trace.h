#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "draw/raster.h"
#include "program/draw_call.h"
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

/// What a trial of a pixel showed: see eval/trials.h. It names no event, so that it can be attached
/// to any Trace of that pixel.
struct TrialFinding {
    /// One scalar of the site's value; or for a jump in a texture read, its level.
    struct Values {
        std::uint32_t scalar = 0;
        Word usual = 0;  // In `highp`, or with the jump.
        Word tried = 0;
    };

    HazardKind kind = HazardKind::HalfPrecision;
    SiteId site = kNoSite;
    std::uint32_t run = 0;           // Of the site, from 0.
    std::optional<Values> values{};  // None if the two runs could not be compared there.
    float colorShift = 0;            // The most that a channel moved, from 0 to 1.
    std::uint8_t changedFlags = 0;   // PixelFlags.
};

/// One texel's part in a texture read.
struct WeightedTexel {
    std::uint16_t x = 0;  // As `texelFetch` counts.
    std::uint16_t y = 0;
    std::uint16_t layer = 0;  // Or the slice, or the face.
    std::uint16_t level = 0;
    std::array<float, 4> value{};  // For a depth, before it is compared.
    float weight = 0;
};

struct Winner;

/// One pixel's run. Of a shown vertex stage, the inputs, the events and all that goes with them are
/// one corner's.
struct Trace {
    struct Input {
        const Variable* variable = nullptr;
        std::vector<Word> value;
        const Variable* output = nullptr;  // The vertex stage's that it was blended from, if any.
    };

    /// A texture read. It has no texels if the sampler is unbound, or a fetch is outside it.
    struct Read {
        EventId event = 0;          // Of the call.
        std::uint32_t texture = 0;  // In `Inputs::textures`.
        float level = 0;            // The one read, where a fraction blends two.
        /// In `texels`: for each level one, or four from the bottom left, row by row. A volume has
        /// four in each of two slices, and a cube map's corner has three.
        std::uint32_t firstTexel = 0;
        std::uint32_t texelCount = 0;
    };

    /// How much of it is a driver's run, which the CPU followed.
    struct Replay {
        EventId end = 0;       // The CPU worked out the events from here on by itself.
        bool whole = false;    // It took the driver's values to the end.
        bool strayed = false;  // They did not fit the program, so none of it is to be trusted.
    };

    Pixel pixel;
    std::array<float, 4> color{};  // As in a Raster.
    bool covered = true;           // If not, there are no events, but see `vanished`.
    bool discarded = false;
    bool exhausted = false;
    /// Past kMaxTraceEvents or kMaxTraceWords. Events from `cut` on are then only, for each site,
    /// its last occurrence and its last under its first call path, in order, with their frames.
    bool truncated = false;
    EventId cut = 0;               // events.size() unless truncated.
    std::optional<Replay> replay;  // None for the CPU's own run.
    /// By site: whether its events were left out. It is empty unless the trace is *brief*, which is
    /// several times quicker to make. That has only the values that are listed beside the code, and
    /// no hazards, and its reads name no event.
    std::vector<std::uint8_t> omitted;
    std::uint64_t operations = 0;
    /// The run of a vertex that ran out of operations, so that nothing could be drawn.
    std::shared_ptr<const Trace> endlessVertex;
    /// Set if a mesh has no shape that could cover any pixel. A shown vertex stage then has the
    /// events of `vertex`, which is a corner of the first.
    struct Vanished {
        bool isCulled = false;  // Some would be in view, were they not.
        std::uint32_t vertex = 0;
        std::array<float, 4> position{};
    };
    std::optional<Vanished> vanished;
    std::shared_ptr<const Winner> winner;  // Null unless it is covered and there is a vertex stage.

    /// gl_FragCoord and what was interpolated, or a vertex's attributes; and in half mode, the
    /// uniforms that are rounded.
    std::vector<Input> inputs;
    std::vector<Event> events;
    std::vector<Word> words;
    std::vector<TraceFrame> frames;  // A parent comes before its children.
    std::vector<HazardEvent> hazards;
    std::vector<std::uint32_t> runsBySite;  // How often each site ran, past the cut too.
    std::vector<Read> reads;                // Up to the cut.
    std::vector<WeightedTexel> texels;
    std::vector<TrialFinding> findings;  // Each is among the hazards too.

    [[nodiscard]] bool isBrief() const { return !omitted.empty(); }
    [[nodiscard]] std::span<const Word> valueOf(EventId event) const {
        return std::span(words).subspan(events[event].firstWord, events[event].wordCount);
    }
    [[nodiscard]] std::span<const WeightedTexel> texelsOf(const Read& read) const {
        return std::span(texels).subspan(read.firstTexel, read.texelCount);
    }
    /// Null unless that event is a read.
    [[nodiscard]] const Read* readAt(EventId event) const;
    /// Adds a finding, and its hazard.
    void attach(const TrialFinding& finding);
};

/// The triangle, the line or the point that won a pixel.
struct Winner {
    struct Corner {
        std::uint32_t vertex = 0;  // Its `gl_VertexID`.
        /// Its share of each varying that is not `flat`, with perspective. They add up to 1.
        double weight = 0;
        /// In the frame's pixels, which may be outside it. None if it is behind the eye.
        std::optional<std::array<double, 2>> point{};
        std::vector<Trace::Input> outputs{};  // Each that the vertex stage has, with `gl_Position`.
        std::shared_ptr<const Trace> run{};   // The CPU's run of the vertex stage.

        /// Empty if it is no output.
        [[nodiscard]] std::span<const Word> valueOf(const Variable& output) const;
    };

    Primitive primitive = Primitive::Triangles;
    std::uint32_t index = 0;  // Among the mesh's.
    std::uint32_t instance = 0;
    std::vector<Corner> corners;
    /// What is left of it inside the frame and between the near and the far plane, in pixels: a
    /// polygon, or a line's two ends.
    std::vector<std::array<double, 2>> outline;
    std::uint32_t others = 0;  // How many more cover the pixel, and lost it.
};

}  // namespace fragscope
