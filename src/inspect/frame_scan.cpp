#include "inspect/frame_scan.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "inspect/hazards.h"
#include "ops/sort.h"

namespace fragscope {
namespace {

constexpr std::uint32_t kSharedHazardBit = 31;
constexpr std::array<std::uint8_t, 4> kProblemTint{255, 0, 200, 170};

Pixel middleOf(const Scan& scan, Rect rect, std::uint32_t bit) {
    const auto forEachPixel = [&](auto visit) {
        for (std::size_t i = 0; i < scan.hazardsByPixel.size(); ++i) {
            if ((scan.hazardsByPixel[i] & bit) == 0) continue;
            visit(Pixel{rect.x + static_cast<int>(i % rect.width),
                        rect.y + static_cast<int>(i / rect.width)});
        }
    };
    double sumX = 0;
    double sumY = 0;
    double count = 0;
    forEachPixel([&](Pixel pixel) {
        sumX += pixel.x;
        sumY += pixel.y;
        ++count;
    });
    Pixel nearest;
    double least = INFINITY;
    forEachPixel([&](Pixel pixel) {
        const double distance = std::abs(pixel.x - sumX / count) + std::abs(pixel.y - sumY / count);
        if (distance >= least) return;
        least = distance;
        nearest = pixel;
    });
    return nearest;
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
    for (std::uint32_t i = 0; i < scan.hazards.size(); ++i) {
        const Scan::Hazard& hazard = scan.hazards[i];
        if (outline.site(hazard.site).hidden) continue;
        const std::uint32_t bit = 1U << std::min(i, kSharedHazardBit);
        FrameProblem problem{hazard.kind,
                             hazard.site,
                             outline.lineOf(hazard.site),
                             bit,
                             hazard.pixelCount,
                             i < kSharedHazardBit ? middleOf(scan, rect, bit) : hazard.example,
                             std::string(hazardTitle(hazard.kind))};
        const auto same = std::ranges::find(problems, hazard.site, &FrameProblem::site);
        if (same == problems.end()) {
            problems.push_back(problem);
            continue;
        }
        // One site may have two kinds, as a division that is 0/0 at one pixel and 1/0 at others.
        const std::uint32_t bits = same->bit | bit;
        const bool graver = isMild(same->kind) != isMild(problem.kind)
                                ? isMild(same->kind)
                                : problem.pixelCount > same->pixelCount;
        if (graver) *same = problem;
        same->bit = bits;
    }
    rankProblems(problems);
    return problems;
}

void describeProblem(const Outline& outline, const Trace& example, FrameProblem& problem) {
    for (HazardNote& note : hazardNotes(outline, example)) {
        if (note.site != problem.site) continue;
        problem.message = std::move(note.message);
        problem.reachesOutput = note.reachesOutput;
    }
}

void rankProblems(std::vector<FrameProblem>& problems) {
    sortBy(problems, [](const FrameProblem& problem) {
        return std::tuple(!problem.reachesOutput, isMild(problem.kind), ~problem.pixelCount,
                          problem.site);
    });
}

Image tintProblems(const Scan& scan, Rect rect, std::uint32_t bits) {
    Image image{rect.width, rect.height, std::vector<std::uint8_t>(scan.hazardsByPixel.size() * 4)};
    for (std::size_t i = 0; i < scan.hazardsByPixel.size(); ++i) {
        if ((scan.hazardsByPixel[i] & bits) != 0)
            std::ranges::copy(kProblemTint, &image.rgba[i * 4]);
    }
    return image;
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
