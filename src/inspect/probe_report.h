#pragma once

#include <string>

#include "draw/gpu_trace.h"
#include "draw/inputs.h"
#include "eval/trace.h"
#include "inspect/outline.h"

namespace fragscope {

struct ReportOptions {
    bool why = false;
    const GpuTrace* gpu = nullptr;
};

/// What `fragscope probe --json` prints and the element's `probe()` returns, on one line.
[[nodiscard]] std::string probeJson(const Outline& outline, const Trace& trace,
                                    const ReportOptions& options = {});
/// The same for people: the code with each line's values beside it, then the colour, the hazards
/// and the GPU's verdict. It ends with a newline.
[[nodiscard]] std::string probeText(const Outline& outline, const Trace& trace,
                                    const Inputs& inputs, const ReportOptions& options = {});

}  // namespace fragscope
