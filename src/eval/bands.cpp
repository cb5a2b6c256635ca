#include "eval/bands.h"

#include <algorithm>
#include <utility>

#include "eval/trials.h"

namespace fragscope::eval {
inline namespace deferred {
namespace {

/// The height of a tile. With so few, all hands finish together, however uneven the picture's cost.
constexpr int kRowsPerBand = 16;

}  // namespace

BandResult resultOf(FrameJob& finished) {
    return {std::move(finished.raster()), std::move(finished.scan()), finished.stoppedAt()};
}

BandedJob::BandedJob(const Inputs& inputs, FrameRequest request)
    : inputs_(inputs),
      request_(std::move(request)),
      raster_(request_.unfinished ? std::exchange(*request_.unfinished, {})
                                  : Raster(request_.rect.value_or(inputs.frame()))) {
    const auto [x, bottom, width, height] = raster_.rect;
    const int rows = request_.scan ? kRowsPerTrial : kRowsPerBand;
    for (int y = bottom; y < bottom + height;) {
        const int end = std::min((y & ~1) + rows, bottom + height);
        bands_.push_back({{x, y, width, end - y}});
        y = end;
    }
    if (!request_.scan) return;
    scan_.hazardsByPixel.resize(raster_.values.size());
    scan_.operationsByPixel.resize(raster_.values.size());
}

float BandedJob::progress() const {
    return isDone() ? 1 : static_cast<float>(joined_) / static_cast<float>(bands_.size());
}

std::optional<std::size_t> BandedJob::take() {
    for (std::size_t band = joined_; band < bands_.size(); ++band) {
        if (!std::exchange(bands_[band].isTaken, true)) return band;
    }
    return {};
}

FrameRequest BandedJob::requestFor(std::size_t band) const {
    FrameRequest request = request_;
    request.rect = bands_[band].rect;
    if (request.unfinished) request.unfinished = raster_.rowsIn(*request.rect);
    return request;
}

void BandedJob::finish(std::size_t band, BandResult result) {
    // A trial that never ends stops only the trials.
    const auto endsFrame = [](const BandResult& each) {
        return each.stoppedAt &&
               (each.raster.flags[each.raster.indexOf(*each.stoppedAt)] & kExhausted) != 0;
    };
    for (std::size_t above = band + 1; endsFrame(result) && above < bands_.size(); ++above)
        bands_[above].isTaken = true;
    bands_[band].result = std::move(result);
    while (!isDone() && bands_[joined_].result) {
        const BandResult next = *std::exchange(bands_[joined_++].result, std::nullopt);
        raster_.putRows(next.raster);
        if (request_.scan) joinScan(next);
        if (endsFrame(next) || !stoppedAt_) stoppedAt_ = next.stoppedAt;
        if (endsFrame(next)) joined_ = bands_.size();
    }
}

void BandedJob::joinScan(const BandResult& result) {
    const Scan& part = result.scan;
    std::vector<std::uint32_t> hazards;
    for (const Scan::Hazard& found : part.hazards) {
        hazards.push_back(sets_.indexOf(scan_, found.kind, found.site));
        Scan::Hazard& whole = scan_.hazards[hazards.back()];
        if (whole.pixelCount == 0) whole.example = found.example;
        whole.pixelCount += found.pixelCount;
    }
    std::vector<std::uint32_t> sets{0};
    for (const Scan::HazardSet& set : std::span(part.hazardSets).subspan(1))
        sets.push_back(sets_.setWith(scan_, sets[set.rest], hazards[set.hazard]));
    const std::size_t start = raster_.indexOf({raster_.rect.x, result.raster.rect.y});
    for (std::size_t at = 0; at < part.hazardsByPixel.size(); ++at) {
        scan_.hazardsByPixel[start + at] = sets[part.hazardsByPixel[at]];
        scan_.operationsByPixel[start + at] = part.operationsByPixel[at];
    }
    scan_.operationsBySite.resize(part.operationsBySite.size());
    for (std::size_t site = 0; site < part.operationsBySite.size(); ++site)
        scan_.operationsBySite[site] += part.operationsBySite[site];
}

}  // namespace deferred
}  // namespace fragscope::eval
