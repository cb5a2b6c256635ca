#pragma once

#include <memory>

#include "figure/simulation.h"

namespace fragscope {
inline namespace deferred {

/// With a Playhead of its own, so that the figure stays at its frame.
[[nodiscard]] std::unique_ptr<PastReader> makePastReader(
    std::shared_ptr<const Simulation::Cast> cast, const std::shared_ptr<History>& history);

}  // namespace deferred
}  // namespace fragscope
