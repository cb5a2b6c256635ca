#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "inspect/channels.h"
#include "inspect/dataflow.h"

namespace fragscope {

/// What fed a value at one pixel: through data and control flow, component by component,
/// following only the operand that won each `min`, `max`, `clamp`, `?:` or one-sided `mix`.
///
/// A condition counts if something that counts ran because of it, or if it skipped a write to a
/// variable that counts. A store that hands a variable its own value back does not count.
struct Why {
    std::vector<bool> events;
    std::vector<bool> sites;
    std::vector<const Variable*> givens;  // The uniforms and inputs that it read.
    std::vector<Cell> givenCells;         // What it took of those inputs.
    std::vector<Cell> reads;              // What it took of texture reads.
    std::vector<Line> lines;              // In order, each once.
    bool partial = false;                 // The trace was cut, or the pixel ran out of budget.
};

/// Some channels of a fragment's output, as its run leaves them. None if it has no such output.
[[nodiscard]] std::vector<Cell> cellsOfOutput(const Dataflow& dataflow, Channels channels,
                                              OutputIndex output);

/// Why the pixel has its colour or another output, or some channels of it; or why it was discarded.
/// Of a vertex, why it has all its outputs.
[[nodiscard]] Why whyOutput(const Dataflow& dataflow, Channels channels = kAllChannels,
                            OutputIndex output = 0);
/// Why these scalars of variables are what they are at the end of the run.
[[nodiscard]] Why whyCells(const Dataflow& dataflow, std::span<const Cell> cells);
/// Why an event has its value, or `count` scalars of it from `scalar` on.
[[nodiscard]] Why whyValue(const Dataflow& dataflow, EventId event,
                           std::optional<std::uint32_t> scalar = {}, std::uint32_t count = 1);

}  // namespace fragscope
