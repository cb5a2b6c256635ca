#include "eval/trace.h"

#include <algorithm>

namespace fragscope {

const Trace::Read* Trace::readAt(EventId event) const {
    const auto found = std::ranges::lower_bound(reads, event, {}, &Read::event);
    return found != reads.end() && found->event == event ? &*found : nullptr;
}

void Trace::attach(const TrialFinding& finding) {
    // In another run of the pixel, a branch may have led away from the derivative.
    if (finding.kind == HazardKind::DerivativeJump && runsBySite[finding.site] == 0) return;
    findings.push_back(finding);
    HazardEvent hazard{finding.kind, finding.site, HazardEvent::kPastTheCut};
    std::uint32_t run = 0;
    for (EventId event = 0; event < cut && run <= finding.run; ++event) {
        if (events[event].site != finding.site) continue;
        hazard.event = event;
        hazard.frame = events[event].frame;
        ++run;
    }
    hazards.push_back(hazard);
}

std::span<const Word> Winner::Corner::valueOf(const Variable& output) const {
    const auto found = std::ranges::find(outputs, &output, &Trace::Input::variable);
    return found == outputs.end() ? std::span<const Word>() : found->value;
}

}  // namespace fragscope
