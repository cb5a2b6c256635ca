#include "eval/hazard_sets.h"

namespace fragscope::eval {

std::uint32_t HazardSets::indexOf(Scan& scan, HazardKind kind, SiteId site) {
    const auto hazardsAt = [&](SiteId at) -> std::vector<std::uint32_t>& {
        if (at >= hazardsAt_.size()) hazardsAt_.resize(at + 1);
        return hazardsAt_[at];
    };
    for (; knownHazards_ < scan.hazards.size(); ++knownHazards_)
        hazardsAt(scan.hazards[knownHazards_].site).push_back(knownHazards_);
    for (const std::uint32_t index : hazardsAt(site)) {
        if (scan.hazards[index].kind == kind) return index;
    }
    scan.hazards.push_back({kind, site});
    return knownHazards_;
}

std::uint32_t HazardSets::setWith(Scan& scan, std::uint32_t set, std::uint32_t hazard) {
    for (auto next = static_cast<std::uint32_t>(largerSets_.size()); next < scan.hazardSets.size();
         ++next) {
        largerSets_.emplace_back();
        if (next > 0) largerSets_[scan.hazardSets[next].rest].push_back(next);
    }
    for (const std::uint32_t larger : largerSets_[set]) {
        if (scan.hazardSets[larger].hazard == hazard) return larger;
    }
    scan.hazardSets.push_back({set, hazard});
    return static_cast<std::uint32_t>(largerSets_.size());
}

void HazardSets::note(Scan& scan, std::uint32_t hazard, Pixel pixel, std::size_t index) {
    if (scan.hazards[hazard].pixelCount++ == 0) scan.hazards[hazard].example = pixel;
    scan.hazardsByPixel[index] = setWith(scan, scan.hazardsByPixel[index], hazard);
}

}  // namespace fragscope::eval
