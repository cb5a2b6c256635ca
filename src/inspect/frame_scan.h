#pragma once

// What a Scan says about a whole frame, and what a pixel costs.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "eval/evaluator.h"
#include "inspect/outline.h"

namespace fragscope {

/// A hazard somewhere in the frame.
struct FrameProblem {
    HazardKind kind = HazardKind::NotANumber;
    SiteId site = kNoSite;
    Line line;
    std::uint32_t pixelCount = 0;
    Pixel example;        // Near the middle of those that have it, so that it survives a nudge.
    std::string message;  // Without values, until `describeProblem` adds the example's.
    bool reachesOutput = true;  // At the example.
};

/// Each site once, ranked.
[[nodiscard]] std::vector<FrameProblem> problemsOf(const Outline& outline, const Scan& scan,
                                                   Rect rect);
/// Fills in what a trace of the problem's example pixel says.
void describeProblem(const Outline& outline, const Trace& example, FrameProblem& problem);
/// Those that reach the output first, then the grave before the mild, then the widest spread.
void rankProblems(std::vector<FrameProblem>& problems);
/// Clear, but for a tint where a pixel has a hazard at one of `sites`.
[[nodiscard]] Image tintProblems(const Scan& scan, Rect rect, std::span<const SiteId> sites);

struct LineCost {
    Line line;
    double operations = 0;  // For one pixel: its own, without those of the functions that it calls.
};

/// The lines that cost anything, in order: at one pixel, or on average over a frame.
[[nodiscard]] std::vector<LineCost> lineCosts(const Outline& outline, const Trace& trace);
[[nodiscard]] std::vector<LineCost> lineCosts(const Outline& outline, const Scan& scan);
/// What one pixel spent inside its calls to the functions named `function`, callees included.
[[nodiscard]] std::uint64_t operationsWithin(const Outline& outline, const Trace& trace,
                                             std::string_view function);
/// Each pixel's operations, for MapKind::Heat.
[[nodiscard]] Raster costRaster(const Scan& scan, Rect rect);

}  // namespace fragscope
