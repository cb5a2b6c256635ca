#pragma once

// From a NaN or an infinity, back through one pixel's run to where it came in.

#include <cmath>
#include <optional>

#include "inspect/dataflow.h"

namespace fragscope {
inline namespace deferred {

/// The earliest value of a run on the way to one that is not finite.
struct NonFiniteRoot {
    enum class Kind : std::uint8_t {
        Made,       // From finite operands, or by a uniform or an input that was so already.
        Texel,      // A texture read met such a texel.
        Neighbour,  // A derivative of a value that is finite at this pixel.
    };

    Kind kind = Kind::Made;
    Cell cell;
    const WeightedTexel* texel = nullptr;  // In the trace.
};

/// A scalar of the event's value that is not finite: a NaN, if there is one.
[[nodiscard]] std::optional<Cell> nonFiniteIn(const Dataflow& dataflow, EventId event);
/// Likewise of the colour. Of a vertex, it is the first such of any output.
[[nodiscard]] std::optional<Cell> nonFiniteOutput(const Dataflow& dataflow);
/// It follows a NaN where there is one, and on from the infinities that made it.
[[nodiscard]] NonFiniteRoot rootOfNonFinite(const Dataflow& dataflow, Cell cell);

}  // namespace deferred
}  // namespace fragscope
