#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "draw/raster.h"
#include "program/program.h"

namespace fragscope {

/// Whether two runs gave the same number, as nearly as drivers can be expected to.
[[nodiscard]] inline bool floatsAgree(float first, float second) {
    constexpr double kTolerance = 1e-3;
    if (!std::isfinite(first) || !std::isfinite(second))
        return first == second || (std::isnan(first) && std::isnan(second));
    return std::abs(static_cast<double>(first) - second) <=
           kTolerance * std::max(1.0F, std::abs(first));
}

/// By site: the expressions whose values a driver records. They are what each statement stores,
/// returns or tests, each branch inside an expression, and each call on which drivers may differ.
/// A value that is only copied is left out, as the cost grows with the square of the records.
/// All are scalars, vectors or matrices.
[[nodiscard, gnu::abi_tag("deferred")]] std::vector<bool> recordedSites(const Program& program);

/// How many records a value takes.
[[nodiscard]] inline std::uint32_t recordsFor(const Type& type) {
    return (type.scalarCount() + 3) / 4;
}

/// A pixel's place in its 2×2 quad.
[[nodiscard]] inline std::uint32_t laneInQuad(Pixel pixel) {
    return static_cast<std::uint32_t>((pixel.x & 1) + 2 * (pixel.y & 1));
}

struct GpuProbeRequest {
    Pixel pixel;
    /// What the run is likely to take, going by the CPU's. They only size the windows.
    std::uint64_t records = 0;
    std::uint64_t operations = 0;
    std::uint32_t maxRecords = 1'000'000;
    /// The primitive of a mesh that won the pixel on the CPU, if any did. No other is recorded.
    std::optional<std::uint32_t> primitive{};
    std::uint32_t instance = 0;
};

/// What a driver computed at one pixel. The evaluator makes a whole Trace from it.
struct GpuTrace {
    /// Four scalars of an occurrence of one of `recordedSites`. A matrix takes several in a row.
    struct Record {
        SiteId site = kNoSite;
        std::array<Word, 4> words{};
    };

    /// By `laneInQuad`. The neighbours have some only if the shader takes derivatives.
    std::array<std::vector<Record>, 4> records;
    std::array<float, 4> color{};  // Of the plain draw, as in a Raster.
    bool discarded = false;
    bool exhausted = false;     // It ran out of its loop budget.
    bool complete = true;       // If not, the run went on past the last of `records`.
    bool colorChanged = false;  // The instrumented shader's colour is not the plain draw's.
    /// The driver gave the pixel to another primitive than the CPU did, so there are no records.
    bool otherWinner = false;
};

}  // namespace fragscope
