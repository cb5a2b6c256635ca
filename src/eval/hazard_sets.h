#pragma once

#include "eval/evaluator.h"

namespace fragscope::eval {
inline namespace deferred {

/// Adds to a Scan's hazards and to its sets of them, without making any twice.
class HazardSets {
public:
    /// The index of the hazard of this kind and site. A new one has no pixels yet.
    [[nodiscard]] std::uint32_t indexOf(Scan& scan, HazardKind kind, SiteId site);
    /// The index of the set that has one more hazard.
    [[nodiscard]] std::uint32_t setWith(Scan& scan, std::uint32_t set, std::uint32_t hazard);
    /// Counts the pixel, which is `index` in the Raster, as one more with the hazard.
    void note(Scan& scan, std::uint32_t hazard, Pixel pixel, std::size_t index);

private:
    // These catch up with a Scan that others have added to.
    std::vector<std::vector<std::uint32_t>> largerSets_;  // By set: those whose `rest` it is.
    std::vector<std::vector<std::uint32_t>> hazardsAt_;   // By site.
    std::uint32_t knownHazards_ = 0;
};

}  // namespace deferred
}  // namespace fragscope::eval
