#include "figure/line_marks.h"

#include <algorithm>

#include "figure/tool_view.h"

namespace fragscope {
namespace {

void addNote(const Outline& outline, LineNote note, Line callerLine, std::vector<LineNote>& notes) {
    if (callerLine != note.line) {
        // The GPU's note begins with its place.
        const std::string place =
            note.kind == MarkKind::Gpu ? "" : " (" + outline.describe(note.line) + ")";
        notes.push_back({callerLine, note.kind, note.text + place});
    }
    notes.push_back(std::move(note));
}

}  // namespace

std::vector<LineNote> lineNotes(const Inspector& inspector) {
    const Figure& figure = inspector.figure();
    if (!inspector.current() || figure.broken() || !figure.probed()) return {};
    const Outline& outline = *figure.outline();
    const Trace& trace = figure.probed()->trace;
    std::vector<LineNote> notes;
    for (const HazardNote& hazard : inspector.findings().hazards) {
        addNote(outline,
                {hazard.line, isMild(hazard.kind) ? MarkKind::Mild : MarkKind::Hazard,
                 hazard.message + (hazard.reachesOutput || isMild(hazard.kind)
                                       ? ""
                                       : "; it does not reach this pixel's colour")},
                hazard.callerLine, notes);
    }
    const GpuCheck::Answer* answer = inspector.gpu().answer();
    if (answer && answer->comparison.difference) {
        const GpuComparison::Difference& difference = *answer->comparison.difference;
        const Line line = outline.lineOf(difference.site);
        addNote(outline, {line, MarkKind::Gpu, gpuStatus(inspector).detail},
                answer->earlierTime || figure.stale()
                    ? line
                    : callerLineOf(outline, trace, difference.event),
                notes);
    }
    if (const auto& field = inspector.findings().field; field && field->culprit != kNoSite) {
        notes.push_back(
            {outline.lineOf(field->culprit), MarkKind::Culprit,
             "`" + outline.nameOf(field->culprit) + "` is where it stops being a distance"});
    }
    return notes;
}

std::optional<std::vector<Line>> litLines(const Inspector& inspector) {
    const std::optional<Why>& why = inspector.findings().why;
    if (inspector.roles().tool != Tool::Why || !inspector.current() || inspector.figure().broken())
        return std::nullopt;
    std::vector<Line> lines;
    if (!why) return lines;
    const Outline& outline = *inspector.figure().outline();
    lines = why->lines;
    for (const Outline::Entry& entry : outline.entries()) {
        const bool lit = entry.site == kNoSite
                             ? std::ranges::find(why->givens, entry.variable) != why->givens.end()
                             : why->sites[entry.site];
        if (lit && std::ranges::find(lines, entry.line) == lines.end()) lines.push_back(entry.line);
    }
    return lines;
}

std::vector<LineCost> shownCosts(const Inspector& inspector) {
    const Figure& figure = inspector.figure();
    if (inspector.roles().tool != Tool::Cost || figure.broken() || !figure.probed()) return {};
    return lineCosts(*figure.outline(), figure.probed()->trace);
}

}  // namespace fragscope
