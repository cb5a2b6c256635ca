#include "inspect/frame_scan.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "inspect/hazards.h"

namespace fragscope {
namespace {

/// Locating one takes passes over the frame. The rest keep the first pixel that was found.
constexpr std::size_t kMostLocated = 32;
constexpr std::array<std::uint8_t, 4> kProblemTint{255, 0, 200, 170};

/// Calls `visit` with the index of each pixel that has a hazard at one of `sites`.
template <typename Visit>
void forEachAffected(const Scan& scan, std::span<const SiteId> sites, Visit visit) {
    std::vector<std::uint8_t> affected(scan.hazardSets.size());
    for (std::size_t i = 1; i < affected.size(); ++i) {
        const auto [rest, hazard] = scan.hazardSets[i];
        affected[i] = affected[rest] || std::ranges::count(sites, scan.hazards[hazard].site) > 0;
    }
    for (std::size_t i = 0; i < scan.hazardsByPixel.size(); ++i) {
        if (affected[scan.hazardsByPixel[i]]) visit(i);
    }
}

/// Counts the problem's pixels, and takes the one nearest to their middle as its example.
void locateProblem(const Scan& scan, Rect rect, FrameProblem& problem) {
    const auto forEachPixel = [&](auto visit) {
        forEachAffected(scan, {&problem.site, 1}, [&](std::size_t i) {
            visit(Pixel{rect.x + static_cast<int>(i % rect.width),
                        rect.y + static_cast<int>(i / rect.width)});
        });
    };
    double sumX = 0;
    double sumY = 0;
    double count = 0;
    forEachPixel([&](Pixel pixel) {
        sumX += pixel.x;
        sumY += pixel.y;
        ++count;
    });
    problem.pixelCount = static_cast<std::uint32_t>(count);
    double least = INFINITY;
    forEachPixel([&](Pixel pixel) {
        const double distance = std::abs(pixel.x - sumX / count) + std::abs(pixel.y - sumY / count);
        if (distance >= least) return;
        least = distance;
        problem.example = pixel;
    });
}

std::vector<LineCost> costsByLine(const Outline& outline, const std::vector<double>& bySite) {
    std::vector<LineCost> costs;
    for (SiteId id = 0; id < bySite.size(); ++id) {
        if (bySite[id] == 0 || outline.site(id).hidden) continue;
        const Line line = outline.lineOf(id);
        auto cost = std::ranges::lower_bound(costs, line, {}, &LineCost::line);
        if (cost == costs.end() || cost->line != line) cost = costs.insert(cost, {line});
        cost->operations += bySite[id];
    }
    return costs;
}

}  // namespace

std::vector<FrameProblem> problemsOf(const Outline& outline, const Scan& scan, Rect rect) {
    std::vector<FrameProblem> problems;
    for (const Scan::Hazard& hazard : scan.hazards) {
        if (outline.site(hazard.site).hidden) continue;
        const FrameProblem problem{hazard.kind,
                                   hazard.site,
                                   outline.lineOf(hazard.site),
                                   hazard.pixelCount,
                                   hazard.example,
                                   std::string(hazardTitle(hazard.kind)),
                                   true,
                                   outline.program().stage,
                                   hazard.vertexCount,
                                   hazard.vertex};
        const auto same = std::ranges::find(problems, hazard.site, &FrameProblem::site);
        if (same == problems.end()) {
            problems.push_back(problem);
            continue;
        }
        // One site may have two kinds, as a division that is 0/0 at one pixel and 1/0 at others.
        const bool graver = isMild(same->kind) != isMild(problem.kind)
                                ? isMild(same->kind)
                                : problem.pixelCount > same->pixelCount;
        if (graver) *same = problem;
    }
    rankProblems(problems);
    for (FrameProblem& problem :
         std::span(problems).first(std::min(problems.size(), kMostLocated))) {
        locateProblem(scan, rect, problem);
    }
    return problems;
}

void describeProblem(const Outline& outline, const Trace& example, FrameProblem& problem) {
    if (outline.program().stage == Stage::Vertex && example.winner) {
        // The corner on show may be one that is clear of it.
        for (std::size_t corner = example.winner->corners.size(); corner-- > 0;) {
            const Trace& run = *example.winner->corners[corner].run;
            if (std::ranges::count(run.hazards, problem.site, &HazardEvent::site) == 0) continue;
            describeProblem(outline, run, problem);
            problem.corner = static_cast<int>(corner);
        }
        return;
    }
    for (HazardNote& note : hazardNotes(outline, example)) {
        const Stage stage = note.corner ? Stage::Vertex : outline.program().stage;
        if (note.site != problem.site || stage != problem.stage) continue;
        problem.kind = note.kind;
        problem.corner = static_cast<int>(note.corner.value_or(0));
        problem.message = std::move(note.message);
        problem.reachesOutput = note.reachesOutput;
    }
}

void rankProblems(std::vector<FrameProblem>& problems) {
    std::ranges::sort(problems, {}, [](const FrameProblem& problem) {
        return std::tuple(!problem.reachesOutput, isMild(problem.kind),
                          problem.stage != Stage::Vertex, ~problem.pixelCount, problem.site,
                          problem.kind);
    });
}

void tintProblems(const Scan& scan, std::span<const SiteId> sites, Image& image) {
    forEachAffected(scan, sites,
                    [&](std::size_t i) { std::ranges::copy(kProblemTint, &image.rgba[i * 4]); });
}

std::vector<LineCost> lineCosts(const Outline& outline, const Trace& trace) {
    std::vector<double> bySite(trace.runsBySite.size());
    for (SiteId id = 0; id < bySite.size(); ++id) {
        bySite[id] = static_cast<double>(trace.runsBySite[id]) * operationCost(outline.site(id));
    }
    return costsByLine(outline, bySite);
}

std::vector<LineCost> lineCosts(const Outline& outline, const Scan& scan) {
    std::vector<double> bySite;
    bySite.reserve(scan.operationsBySite.size());
    for (const std::uint64_t total : scan.operationsBySite) {
        bySite.push_back(static_cast<double>(total) /
                         static_cast<double>(scan.operationsByPixel.size()));
    }
    return costsByLine(outline, bySite);
}

std::uint64_t operationsWithin(const Outline& outline, const Trace& trace,
                               std::string_view function) {
    std::uint64_t total = 0;
    EventId counted = 0;  // One overload may call another.
    for (const TraceFrame& frame : std::span(trace.frames).subspan(trace.frames.empty() ? 0 : 1)) {
        const Site& site = outline.site(frame.site);
        if (site.kind != SiteKind::Expression || site.expr->function->name != function) continue;
        for (counted = std::max(counted, frame.firstEvent); counted < frame.endEvent; ++counted)
            total += operationCost(outline.site(trace.events[counted].site));
    }
    return total;
}

Raster costRaster(const Scan& scan, Rect rect) {
    Raster raster(rect);
    for (std::size_t i = 0; i < raster.values.size(); ++i) {
        raster.values[i][0] = static_cast<float>(scan.operationsByPixel[i]);
        raster.flags[i] = scan.operationsByPixel[i] > 0 ? kReached : 0;
    }
    return raster;
}

}  // namespace fragscope
