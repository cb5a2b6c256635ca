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
    [[nodiscard]] EventId eventOf(SiteId site) const { return choices_[site].event; }
    /// Whether the trace was cut, so that the site's picture may show another occurrence.
    [[nodiscard]] bool isPartial(SiteId site) const;
    /// "iteration 5 of 12", "call 3 of 212, from `march`", or both. Empty for what ran once.
    /// Labels count from 1.
    [[nodiscard]] std::string labelOf(EventId event) const;
    /// How often the body ran, in the run of the loop that this iteration belongs to.
    [[nodiscard]] std::uint32_t iterationCount(FrameId iteration) const;
    /// The fewest pins that pick this event, or that come nearest to it.
    [[nodiscard]] std::vector<Pin> pinsTo(EventId event) const;

private:
    struct Choice {
        EventId event = kNoEvent;
        std::uint32_t callPath = 0;
        std::uint32_t neededPins = 0;  // A bit for each of `pins_`.
    };
    struct FrameFacts {
        std::uint32_t callPath = 0;  // Equal for equal stacks of call sites.
        std::uint32_t metPins = 0;
        std::uint32_t ordinal = 0;  // Among the calls of its function, from 1.
        FrameId firstIteration = 0;
        FrameId lastIteration = 0;  // Kept in the first.
    };

    void describeFrames();
    [[nodiscard]] std::string callLabel(FrameId call) const;

    const Outline* outline_;
    const Trace* trace_;
    std::vector<Pin> pins_;
    std::vector<Choice> choices_;
    std::vector<FrameFacts> frames_;
    std::vector<std::uint32_t> callsByFunction_;
};

}  // namespace fragscope
