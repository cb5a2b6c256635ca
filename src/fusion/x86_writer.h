#pragma once

#include "fusion/fusion.h"
#include "fusion/kernel_plan.h"

namespace fragscope::fusion {

/// Vectors of 8 lanes are AVX2's, and those of 16 are AVX-512's.
constexpr std::uint32_t vectorRegisterCount(std::uint32_t vectorLanes) { return 2 * vectorLanes; }

/// Sets the `kernel` for each plan, and returns the memory that they are in. That is null if the
/// system will not give any that can be run.
[[nodiscard]] std::shared_ptr<const void> writeX86(std::span<const KernelPlan> plans,
                                                   std::uint32_t vectorLanes,
                                                   std::span<Fused> fused);

}  // namespace fragscope::fusion
