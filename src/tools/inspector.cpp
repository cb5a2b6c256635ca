#include "tools/inspector.h"

#include <utility>

#include "tools/line_notes.h"

namespace fragscope {
namespace {

/// A long trace is not walked until the pointer has rested for this long.
constexpr double kLongTraceRestSeconds = 0.15;

}  // namespace

void Inspector::follow(const Situation& now) {
    const ToolChoice& asked = now.asked;
    const bool wantsTool = asked.tool && !now.heldBack;
    if (wantsTool && !tool_) ++openings_;
    if (question_.changed(
            now.shaderRevision, now.second.shaderRevision,
            {asked.tool, asked.subject, asked.scalar, asked.partner, asked.channels, asked.output},
            openings_)) {
        tool_ = wantsTool ? asked.tool->open(asked) : nullptr;
    }
    if (run_.changed({question_.revision(), now.runRevision, now.second.runRevision,
                      tool_ ? now.chosen : kNoSite})) {
        const bool isLong = now.probed && now.probed->isLong();
        rest_ = isLong ? Deadline::after(kLongTraceRestSeconds) : Deadline();
        begun_ = false;
        findings_ = {.pending = now.probed != nullptr};
        if (tool_) tool_->forgetRun();
    }
    followTool(now);
}

void Inspector::followTool(const Situation& now) {
    if (tool_) tool_->follow(now);
    listed_.changed(listed(nullptr) ? run_.revision() : 0);
    overlay_.changed(tool_ ? tool_->overlay() : nullptr);
}

void Inspector::examine(const Situation& now, Deadline deadline) {
    if (!findings_.pending || !rest_.passed()) return;
    findings_.pending = tool_ && !tool_->examineRun(now, deadline);
    if (!std::exchange(begun_, true)) findings_.hazards = hazardMarks(*listed(now.occurrences));
    followTool(now);
}

void Inspector::survey(const Situation& now, Deadline deadline) {
    if (tool_) tool_->survey(now, deadline);
    followTool(now);
}

std::optional<ToolView> Inspector::view(const Situation& now) const {
    if (!tool_) return {};
    ToolView view = tool_->view(now, findings_);
    // A tool would take the lack of a run for a pixel at which nothing ran.
    if (now.awaitsWholeRun) view = {std::move(view.title), "Running this pixel…"};
    if (now.canGoBack)
        view.actions.insert(view.actions.begin(), {.label = "Back", .deed = Deed::Back});
    view.progress = tool_->progress();
    if (const Overlay* shown = overlay(); shown && shown->legend) view.legend = &*shown->legend;
    return view;
}

LineMarks Inspector::marks(const Situation& now) const {
    LineMarks marks;
    if (now.broken || now.awaitsWholeRun) return marks;
    if (now.probed)
        marks.notes = unaskedNotes(now, *listed(now.occurrences), findings_.hazards, {});
    if (tool_) tool_->mark(now, {}, marks);
    return marks;
}

LineMarks Inspector::marks(const Situation& now, const OpenCall& call) const {
    LineMarks marks;
    if (now.broken || !now.probed) return marks;
    const Occurrences shown(now.outline, now.probed->trace, call.pins);
    const MarkedCode code{call.function, shown.callOf(*call.function)};
    if (code.call != 0) marks.notes = unaskedNotes(now, shown, hazardMarks(shown, code.call), code);
    if (tool_) tool_->mark(now, code, marks);
    return marks;
}

}  // namespace fragscope
