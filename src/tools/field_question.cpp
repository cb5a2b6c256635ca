#include "tools/field_question.h"

#include <cmath>

#include "inspect/format.h"
#include "tools/panel_parts.h"

namespace fragscope {
namespace {

/// Those outside the frame are left idle.
std::array<Prober, 4> probeNeighbours(Evaluator& evaluator, const Probed& probed) {
    std::array<Prober, 4> probers;
    for (std::size_t i = 0; i < probers.size(); ++i) {
        const Pixel offset = kSlopeOffsets.at(i + 1);
        const Pixel pixel{probed.trace.pixel.x + offset.x, probed.trace.pixel.y + offset.y};
        if (probed.inputs.frame().holds(pixel))
            probers.at(i).request(evaluator, probed.inputs, pixel);
    }
    return probers;
}

FieldShape shapeOf(const FieldCheck& field, Pixel pixel) {
    const Slope& slope = field.slope;
    const double radius = std::abs(field.distance);
    FieldShape shape{.center = glm::dvec2(pixel.x, pixel.y) + 0.5,
                     .axes = {slope.unitAxesPx[0] * radius, slope.unitAxesPx[1] * radius},
                     .sound = field.verdict != FieldVerdict::Overstated};
    if (slope.steepness > 0) {
        shape.uphill =
            slope.uphillPx * (slope.steepness / std::hypot(slope.uphillPx.x, slope.uphillPx.y));
    }
    return shape;
}

}  // namespace

bool anyPosition(const Outline& outline, SiteId site) {
    return site == kNoSite ||
           (isFloatOrPoint(outline.site(site).type) && outline.site(site).type.isVector());
}

void FieldQuestion::forgetRun() {
    neighbours_.reset();
    field_.reset();
}

bool FieldQuestion::examineRun(const Situation& now, Deadline deadline) {
    if (!neighbours_) neighbours_ = probeNeighbours(now.evaluator, *now.probed);
    NeighbourTraces traces{&now.probed->trace};
    for (std::size_t i = 0; i < neighbours_->size(); ++i) {
        Prober& prober = neighbours_->at(i);
        if (prober.busy() && !prober.advance(deadline)) return false;
        if (prober.latest()) traces.at(i + 1) = &prober.latest()->trace;
    }
    // The guess is made once, at the first pixel that reaches the distance, so that it holds still.
    if (positions_.empty() && now.occurrences->eventOf(*roles_.subject) != kNoEvent) {
        positions_ = positionCandidates(now.outline, traces, *roles_.subject, now.pins);
        positions_.push_back(kNoSite);
        if (!roles_.partner) roles_.partner = positions_.front();
    }
    if (roles_.partner) {
        field_ =
            checkField(now.outline, traces,
                       {*roles_.subject, roles_.scalar.value_or(0), *roles_.partner}, now.pins);
    }
    neighbours_.reset();
    return true;
}

ToolView FieldQuestion::view(const Situation& now, const Findings& findings) const {
    ToolView view{"Is " + subjectName(now.outline, roles_) + " a distance?"};
    addComponentPicker(now.outline, roles_, false, view);
    if (roles_.partner)
        addSitePicker(now, roles_, &ToolChoice::partner, "Position", positions_, view);
    ToolOption map{"Slope map", now.asked, {}, {}, roles_.tool == &kSlopeTool};
    map.choice.tool = map.selected ? &kDistanceTool : &kSlopeTool;
    view.actions.push_back(std::move(map));
    if (field_) {
        view.text = "It claims " + formatBrief(field_->distance) + ". " + field_->message +
                    (field_->partial ? kPartialRunNote : "");
        view.shape = shapeOf(*field_, now.probed->trace.pixel);
    } else if (!findings.pending) {
        view.text = "Here it does not run, or the position does not follow the pixel.";
    }
    return view;
}

void FieldQuestion::mark(const Situation& now, const MarkedCode& code, LineMarks& marks) const {
    if (!field_ || field_->culprit == kNoSite) return;
    if (!code.holds(now.probed->trace, field_->culpritEvent)) return;
    marks.notes.push_back(
        {now.outline.lineOf(field_->culprit), MarkKind::Culprit,
         "`" + now.outline.nameOf(field_->culprit) + "` is where it stops being a distance"});
}

}  // namespace fragscope
