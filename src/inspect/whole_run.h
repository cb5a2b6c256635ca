#pragma once

// Ways into the rest of a pixel's run: its loops, its calls, and the parts of its values.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "inspect/color_map.h"
#include "inspect/line_values.h"
#include "inspect/value_parts.h"

namespace fragscope {

/// Up to four curves over iterations or along a row of pixels.
struct Plot {
    int components = 1;
    /// A value of NaN leaves a gap.
    std::vector<std::array<float, 4>> points;

    /// Of the finite values.
    [[nodiscard]] ValueRange range() const;
};

/// The run of a loop that the pins around it pick.
struct LoopRun {
    SiteId site = kNoSite;
    Line line;
    std::uint32_t count = 0;                 // How often the body ran.
    std::optional<std::uint32_t> iteration;  // From 0, if one is pinned. It may be past the count.
    bool partial = false;                    // The trace was cut, so there may have been more.
};

/// The loops of a file that ran, in order.
[[nodiscard]] std::vector<LoopRun> loopRuns(const Occurrences& occurrences, std::uint32_t file);

struct Series {
    SiteId site = kNoSite;
    Plot plot;
};

/// Each value declared or assigned directly in a loop, with a point for each iteration of its
/// LoopRun. A long run is sampled evenly, down to `maxPoints`.
[[nodiscard]] std::vector<Series> seriesOf(const Occurrences& occurrences, SiteId loop,
                                           std::uint32_t maxPoints = 256);

/// A Raster of a Selector, one pixel high.
[[nodiscard]] Plot plotOfRow(const Raster& row, int components);

/// A call, opened. Its body's values are `lineValues` under `pins`.
struct OpenCall {
    const Function* function = nullptr;
    std::vector<Pin> pins;
    Line firstLine;
    int lastLine = 0;
};

/// The calls to the shader's own functions that begin on a line, in the order in which they run.
[[nodiscard]] std::vector<SiteId> callsOn(const Outline& outline, Line line);
[[nodiscard]] OpenCall openCall(const Outline& outline, SiteId call, std::span<const Pin> pins);
/// The parameters as the function received them, under an OpenCall's pins.
[[nodiscard]] std::vector<ShownValue> argumentsOf(const Occurrences& occurrences,
                                                  const Function& function);

/// One of `partsOf(whole.type)`. It has no words if the trace did not keep those of the whole.
[[nodiscard]] ShownValue partValue(const ShownValue& whole, const ValuePart& part);

}  // namespace fragscope
