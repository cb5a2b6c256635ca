#include "session/debugger.h"

#include <algorithm>
#include <utility>

namespace fragscope {

void Debugger::update() {
    const Revisions& now = figure_->revisions();
    const FigureState& state = figure_->state();
    // What took the reader elsewhere has set pins and a pixel of its own, which stay.
    const bool changesPass = std::exchange(pass_, state.pass) != state.pass;
    const bool jumps =
        std::exchange(trailLength_, state.trail.size()) != state.trail.size() && state.tool.tool;
    if (changesPass || jumps) {
        stepping_ = pinnedByUs_ = false;
    } else if (now.values == seen_.values) {
        return;
    }
    if (stepping_ && now.source != seen_.source) return stop();
    follow();
}

void Debugger::follow() {
    stepper_.reset();
    if (figure_->probed() && !figure_->broken()) {
        stepper_.emplace(*figure_->outline(), figure_->probed()->trace);
    }
    place_ = stepper_ && stepping_ ? stepper_->placeOf(site_, ordinal_) : stopCount();
    settle();
}

void Debugger::settle() {
    stack_.clear();
    locals_.clear();
    occurrence_.clear();
    if (stepper_) stack_ = stepper_->stackAt(place_);
    if (selected_ >= stack_.size()) selected_ = 0;
    if (!stack_.empty()) locals_ = stepper_->localsAt(place_, stack_[selected_]);
    if (stepping_ && stepper_) {
        SetPins around;
        if (place_ < stopCount()) {
            const Stop& stop = stepper_->stops()[place_];
            const Trace& trace = figure_->probed()->trace;
            around.pins = figure_->occurrences()->pinsTo(stop.begin);
            EventId own = stop.begin;
            while (own < trace.cut && trace.events[own].frame != stop.frame) ++own;
            if (own < trace.cut) occurrence_ = figure_->occurrences()->labelOf(own);
        }
        figure_->apply(around);
    }
    seen_ = figure_->revisions();
}

void Debugger::goTo(std::size_t place) {
    update();
    if (!canStep()) return;
    if (!figure_->state().pinned) {
        figure_->apply(PinPixel{figure_->probed()->trace.pixel});
        pinnedByUs_ = true;
        update();
        if (!canStep()) return;
    }
    stepping_ = true;
    place_ = std::min(place, stopCount());
    site_ = place_ < stopCount() ? stepper_->stops()[place_].site : kNoSite;
    ordinal_ = place_ < stopCount() ? stepper_->ordinalOf(place_) : 0;
    selected_ = 0;
    ++moves_;
    settle();
}

void Debugger::step(StepKind kind, bool backwards) {
    update();
    if (canStep()) goTo(stepping_ || backwards ? stepper_->step(place_, kind, backwards) : 0);
}

bool Debugger::runTo(Line line) {
    update();
    const std::optional<std::size_t> place =
        canStep() ? stepper_->runTo(place_, line) : std::nullopt;
    if (place) goTo(*place);
    return place.has_value();
}

void Debugger::stop() {
    if (!std::exchange(stepping_, false)) return;
    if (std::exchange(pinnedByUs_, false)) figure_->apply(Unpin{});
    figure_->apply(SetPins{});
    follow();
}

void Debugger::selectEntry(std::size_t entry) {
    update();
    selected_ = entry;
    ++moves_;
    settle();
}

std::optional<Line> Debugger::line() const {
    if (stack_.empty() || stack_[selected_].site == kNoSite) return {};
    return figure_->outline()->lineOf(stack_[selected_].site);
}

}  // namespace fragscope
