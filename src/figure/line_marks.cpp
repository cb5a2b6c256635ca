#include "figure/line_marks.h"

#include <algorithm>

#include "figure/tool_view.h"

namespace fragscope {
namespace {

bool hasMarks(const Inspector& inspector) {
    return inspector.current() && !inspector.figure().broken() && inspector.figure().probed();
}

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

/// `call` is a frame of the probed trace, and zero for all of the run.
std::vector<LineNote> notesWithin(const Inspector& inspector, const Occurrences& shown,
                                  std::span<const HazardNote> hazards, FrameId call) {
    const Figure& figure = inspector.figure();
    const Outline& outline = *figure.outline();
    const Trace& trace = figure.probed()->trace;
    const auto holds = [&](EventId event) {
        return isWithin(trace, trace.events[event].frame, call);
    };
    std::vector<LineNote> notes;
    for (const HazardNote& hazard : hazards) notes.push_back(noteOfHazard(outline, hazard));

    const GpuCheck::Answer* answer = inspector.gpu().answer();
    if (answer && answer->comparison.difference) {
        const GpuComparison::Difference& difference = *answer->comparison.difference;
        const bool ofThisTrace = !answer->earlierTime && !figure.stale();
        if (ofThisTrace ? holds(difference.event) : call == 0) {
            LineNote note{outline.lineOf(difference.site), MarkKind::Gpu,
                          gpuStatus(inspector).detail};
            if (ofThisTrace && &shown.trace() == &trace)
                note.text += asideOn(shown, difference.event);
            const Line caller =
                ofThisTrace ? callerLineOf(outline, trace, difference.event) : note.line;
            if (caller != note.line) notes.push_back({caller, note.kind, note.text});
            notes.push_back(std::move(note));
        }
    }
    const std::optional<FieldCheck>& field = inspector.findings().field;
    if (field && field->culprit != kNoSite && holds(field->culpritEvent)) {
        notes.push_back(
            {outline.lineOf(field->culprit), MarkKind::Culprit,
             "`" + outline.nameOf(field->culprit) + "` is where it stops being a distance"});
    }
    return notes;
}

std::vector<Line> litLinesOf(const Outline& outline, const Why& why) {
    std::vector<Line> lines = why.lines;
    for (const Outline::Entry& entry : outline.entries()) {
        const bool lit = entry.site == kNoSite
                             ? std::ranges::find(why.givens, entry.variable) != why.givens.end()
                             : why.sites[entry.site];
        if (lit && std::ranges::find(lines, entry.line) == lines.end()) lines.push_back(entry.line);
    }
    return lines;
}

}  // namespace

LineMarks lineMarks(const Inspector& inspector) {
    LineMarks marks;
    const Figure& figure = inspector.figure();
    const Tool tool = inspector.roles().tool;
    if (tool == Tool::Why && inspector.current() && !figure.broken()) marks.lit.emplace();
    if (!hasMarks(inspector)) return marks;
    const Findings& findings = inspector.findings();
    marks.notes = notesWithin(inspector, *figure.occurrences(), findings.hazards, 0);
    if (marks.lit && findings.why) marks.lit = litLinesOf(*figure.outline(), *findings.why);
    if (tool == Tool::Cost) marks.costs = lineCosts(*figure.outline(), figure.probed()->trace);
    return marks;
}

LineMarks lineMarks(const Inspector& inspector, const OpenCall& call) {
    LineMarks marks;
    if (!hasMarks(inspector)) return marks;
    const Outline& outline = *inspector.figure().outline();
    const Trace& trace = inspector.figure().probed()->trace;
    const Tool tool = inspector.roles().tool;
    if (tool == Tool::Why) marks.lit.emplace();
    const Occurrences shown(outline, trace, call.pins);
    const FrameId frame = shown.callOf(*call.function);
    if (frame == 0) return marks;
    marks.notes = notesWithin(inspector, shown, hazardMarks(shown, frame), frame);

    const std::optional<Why>& why = inspector.findings().why;
    Trace inside;
    inside.runsBySite.resize(trace.runsBySite.size());
    for (EventId id = trace.frames[frame].firstEvent; id < trace.frames[frame].endEvent; ++id) {
        const SiteId site = trace.events[id].site;
        if (outline.site(site).function != call.function) continue;
        ++inside.runsBySite[site];
        if (!marks.lit || !why || !why->events[id]) continue;
        const Line line = outline.lineOf(site);
        if (std::ranges::find(*marks.lit, line) == marks.lit->end()) marks.lit->push_back(line);
    }
    if (tool == Tool::Cost) marks.costs = lineCosts(outline, inside);
    return marks;
}

}  // namespace fragscope
