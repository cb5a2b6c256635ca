#include "tools/line_notes.h"

namespace fragscope {
namespace {

LineNote noteOfHazard(const Outline& outline, const HazardNote& hazard) {
    const bool mild = isMild(hazard.kind);
    std::string where = hazard.markedLine == hazard.line ? "" : outline.describe(hazard.line);
    if (!hazard.occurrence.empty()) where += (where.empty() ? "" : ", in ") + hazard.occurrence;
    return {hazard.markedLine, mild ? MarkKind::Mild : MarkKind::Hazard,
            hazard.message + (where.empty() ? "" : " (" + where + ")") +
                (hazard.reachesOutput || mild ? "" : "; it does not reach this pixel's colour")};
}

/// Says which occurrence an event is, if the values beside its line are of another.
std::string asideOn(const Occurrences& shown, EventId event) {
    const Event& place = shown.trace().events[event];
    const std::string label = shown.showsFrame(place.site, place.frame) ? "" : shown.labelOf(event);
    return label.empty() ? "" : " That is in " + label + ".";
}

inline namespace deferred {

[[gnu::noinline]] void addGpuNotes(const Situation& now, const Occurrences& shown,
                                   const MarkedCode& code, std::vector<LineNote>& notes) {
    // A difference that changes nothing is only for those who ask.
    const GpuComparison& comparison = now.gpu.answer->comparison;
    const bool asked = now.asked.tool && now.asked.tool->asksGpu;
    if (!comparison.colorDependsOnDriver && !asked) return;

    const GpuComparison::Difference& difference = *comparison.difference;
    const Trace& trace = now.probed->trace;
    const EventId event = now.showsGpuRun() ? difference.gpuEvent : difference.event;
    const bool ofThisTrace = now.showsGpuRun() || (!now.gpu.earlierTime && !now.stale);
    if (ofThisTrace ? !code.holds(trace, event) : code.function != nullptr) return;

    LineNote note{now.outline.lineOf(difference.site), MarkKind::Gpu, comparison.detail};
    if (ofThisTrace) note.text += asideOn(shown, event);
    const Line caller = ofThisTrace ? callerLineOf(now.outline, trace, event) : note.line;
    if (caller != note.line) notes.push_back({caller, note.kind, note.text});
    notes.push_back(std::move(note));
}

}  // namespace deferred

}  // namespace

std::vector<LineNote> unaskedNotes(const Situation& now, const Occurrences& shown,
                                   std::span<const HazardNote> hazards, const MarkedCode& code) {
    std::vector<LineNote> notes;
    for (const HazardNote& hazard : hazards) {
        notes.push_back(noteOfHazard(now.outline, hazard));
        notes.back().offersHalf = hazard.kind == HazardKind::HalfPrecision && !now.inputs.half;
    }

    if (now.gpu.answer && now.gpu.answer->comparison.difference)
        addGpuNotes(now, shown, code, notes);
    return notes;
}

}  // namespace fragscope
