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
    bool reachesOutput = true;      // At the example.
    Stage stage = Stage::Fragment;  // Whose site it is.
    /// As in `Scan::Hazard`. If no pixel shows those vertices, there is no `example`.
    std::uint32_t vertexCount = 0;
    std::uint32_t vertex = 0;
    int corner = 0;  // Which of the example's has it.
};

/// Each site once, ranked.
[[nodiscard]] std::vector<FrameProblem> problemsOf(const Outline& outline, const Scan& scan,
                                                   Rect rect);
/// Fills in what a trace of the problem's example pixel, or of its vertex, says.
void describeProblem(const Outline& outline, const Trace& example, FrameProblem& problem);
/// Those that reach the output first, then the grave before the mild, then the vertex stage's, then
/// the widest spread.
void rankProblems(std::vector<FrameProblem>& problems);
/// Tints each pixel that has a hazard at one of `sites`. The image has the scan's size.
void tintProblems(const Scan& scan, std::span<const SiteId> sites, Image& image);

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
