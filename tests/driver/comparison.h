#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "draw/gpu_trace.h"
#include "eval/trace.h"
#include "program/shader.h"

namespace fragscope {

/// Two numbers agree within the larger of `absolute` and `relative` × the first. NaNs agree.
struct Tolerance {
    double absolute = 0;
    double relative = 0;

    [[nodiscard]] bool admits(double expected, double actual) const;
};

inline constexpr Tolerance kValueTolerance{1e-3, 1e-3};

struct Mismatch {
    std::size_t pixels = 0;
    std::string first;  // Where, and both sides' numbers.
};

/// Over the pixels of `within`, or all. Flags count only if `actual` has any.
[[nodiscard]] Mismatch compareRasters(const Raster& expected, const Raster& actual,
                                      Tolerance tolerance, std::optional<Rect> within = {});

/// Describes the first step or call at which the runs part. Empty if they never do.
[[nodiscard]] std::string compareTraces(const Shader& shader, const Trace& cpu, const GpuTrace& gpu,
                                        Tolerance tolerance);

}  // namespace fragscope
