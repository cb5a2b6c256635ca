#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "eval/trace.h"
#include "inspect/outline.h"

namespace fragscope {

inline constexpr EventId kNoEvent = UINT32_MAX;

/// For every site, the one occurrence that `outline.selectorFor(site, pins)` picks in a trace.
/// Making it is one quick pass; the outline and the trace must outlive it.
class Occurrences {
public:
    Occurrences(const Outline& outline, const Trace& trace, std::span<const Pin> pins = {});

    [[nodiscard]] const Outline& outline() const { return *outline_; }
    [[nodiscard]] const Trace& trace() const { return *trace_; }
    [[nodiscard]] std::span<const Pin> pins() const { return pins_; }

    /// kNoEvent if the site did not run under the pins.
    [[nodiscard]] EventId eventOf(SiteId site) const { return choices_[site].index; }
    /// Whether the trace was cut or omits the site, so that its picture may show another
    /// occurrence.
    [[nodiscard]] bool isPartial(SiteId site) const;
    /// "iteration 5 of 12", "call 3 of 212, from `march`", or both. Empty for what ran once.
    /// Labels count from 1.
    [[nodiscard]] std::string labelOf(EventId event) const;
    [[nodiscard]] std::string labelOfFrame(FrameId frame) const;
    /// Whether a run of the site in this frame meets every pin that can hold the site.
    [[nodiscard]] bool meetsPins(SiteId site, FrameId frame) const {
        return (frames_[frame].metPins & neededPins_[site]) == neededPins_[site];
    }
    /// Whether the values beside the site's line are those of this frame.
    [[nodiscard]] bool showsFrame(SiteId site, FrameId frame) const;
    /// The call whose values the function's lines show. Zero if there is none under the pins.
    [[nodiscard]] FrameId callOf(const Function& function) const {
        return callChoices_[function.id].index;
    }
    /// How often the body ran, in the run of the loop that this iteration belongs to.
    [[nodiscard]] std::uint32_t iterationCount(FrameId iteration) const;
    /// The last iteration of the run of this loop that the pins around it pick. Zero if none ran.
    [[nodiscard]] FrameId lastIterationOf(SiteId loop) const { return loopChoices_[loop].index; }
    /// The first iteration of the run of the loop that this one belongs to.
    [[nodiscard]] FrameId firstIterationOf(FrameId iteration) const {
        return frames_[iteration].firstIteration;
    }
    /// Whether it comes from another call, or an earlier iteration, than the lines around it.
    [[nodiscard]] bool isElsewhere(EventId event) const;
    /// The pins that pick this very event.
    [[nodiscard]] std::vector<Pin> pinsTo(EventId event) const;
    /// The same without each iteration that would be picked anyway, so that the site's picture is
    /// of every pixel's last. It takes a pass over the trace for each loop.
    [[nodiscard]] std::vector<Pin> fewestPinsTo(EventId event) const;

    /// Picks again, for each site but `kept`, among the occurrences that meet the pins: one of
    /// `leading` if it can, or else a `wanted` one, and as far as it can from one call of each
    /// function. No Selector picks these, so they are only for listing.
    void prefer(const std::vector<bool>& wanted, std::span<const EventId> leading, SiteId kept);

private:
    struct FrameFacts {
        std::uint32_t callPath = 0;  // Equal for equal stacks of call sites.
        std::uint32_t metPins = 0;
        std::uint32_t ordinal = 0;  // Among the calls of its function, from 1.
        FrameId firstIteration = 0;
        FrameId lastIteration = 0;  // Kept in the first.
    };
    struct Choice {
        static constexpr std::uint32_t kNoPath = UINT32_MAX;

        std::uint32_t index = 0;  // Of an event or a frame.
        std::uint32_t callPath = kNoPath;

        void offer(std::uint32_t candidate, const FrameFacts& where, std::uint32_t neededPins);
    };

    void describeFrames();
    /// Returns, by frame, the call that it is or is in.
    std::vector<FrameId> preferCalls(const std::vector<std::uint8_t>& merits);
    [[nodiscard]] bool isLoop(FrameId frame) const;
    [[nodiscard]] std::string callLabel(FrameId call) const;

    const Outline* outline_;
    const Trace* trace_;
    std::vector<Pin> pins_;
    std::vector<std::uint32_t> neededPins_;  // By site, with a bit for each of `pins_`.
    std::vector<Choice> choices_;
    std::vector<Choice> loopChoices_;
    std::vector<Choice> callChoices_;  // By function.
    std::vector<FrameFacts> frames_;
    std::vector<std::uint32_t> callsByFunction_;
};

/// Whether `frame` is `outer` or lies inside it.
[[nodiscard]] bool isWithin(const Trace& trace, FrameId frame, FrameId outer);

/// An event's line, or if that is in an included file, the line of the shader's own that called it.
[[nodiscard]] Line callerLineOf(const Outline& outline, const Trace& trace, EventId event);

}  // namespace fragscope
