#pragma once

#include "draw/gpu_trace.h"
#include "eval/trace.h"
#include "inspect/outline.h"

namespace fragscope {

/// The GPU's steps with their calls and iterations, so that Occurrences and `lineValues` show the
/// GPU's values. It has no sub-expressions, and takes its pixel and inputs from `cpu`.
[[nodiscard]] Trace traceOfGpu(const Outline& outline, const Trace& cpu, const GpuTrace& gpu);

}  // namespace fragscope
