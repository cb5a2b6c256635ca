#pragma once

// From a shader's passes to the Plan that a timeline runs.

#include <span>

#include "figure/good_passes.h"
#include "timeline/plan.h"

namespace fragscope {
inline namespace deferred {

/// `inputs` has each pass's, before any frame is fed to them.
[[nodiscard]] Plan planOf(const GoodPasses& passes, std::span<const Inputs> inputs, Date date);

/// Why the buffers cannot be made at these sizes. Usually empty.
[[nodiscard]] std::string refusalOfPlan(const Plan& plan);

/// The largest frame of this shape, up to this size, whose buffers leave room for a few
/// checkpoints.
[[nodiscard]] glm::ivec2 frameWithinBudget(const GoodPasses& passes, glm::ivec2 frame,
                                           std::size_t budgetBytes);

/// Whether some buffer's pass reads this uniform, or this element of one.
[[nodiscard]] bool feedsBuffers(const GoodPasses& passes, const std::string& name);

}  // namespace deferred
}  // namespace fragscope
