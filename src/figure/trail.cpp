#include "figure/trail.h"

#include "figure/figure.h"
#include "figure/frame_commands.h"
#include "inspect/provenance.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// kNoEvent if there is none but the value itself.
EventId eventBehindChosen(const Figure& figure, const FigureState& state) {
    const Outline& outline = *figure.outline();
    const Trace& trace = figure.probed()->trace;
    const EventId event = Occurrences(outline, trace, state.pins).eventOf(state.chosen->site);
    if (event == kNoEvent || outline.site(state.chosen->site).kind != SiteKind::Expression)
        return kNoEvent;
    const Dataflow dataflow(outline, trace);
    const Strand write = writeBehind(dataflow, strandOf(dataflow, event, state.tool.scalar,
                                                        scalarsAskedOf(outline, state.tool)));
    return write.event == event ? kNoEvent : listedEventOf(outline, trace, write.event);
}

}  // namespace

void goToEvent(const Figure& figure, EventId event, FigureState& state) {
    state.pins = figure.occurrences()->fewestPinsTo(event);
    goToSite(*figure.outline(), figure.probed()->trace.events[event].site, state);
}

void goToSite(const Outline& outline, SiteId site, FigureState& state) {
    const Base base = outline.site(site).type.base;
    if (base == Base::Void || base == Base::Sampler) return;
    state.chosen = ChosenSite{site};
    state.lockedRange.reset();
    state.channel.reset();
    state.shownWatch.reset();
    if (state.tool.tool && state.tool.tool->followsChosen) state.tool.subject = site;
}

void followLead(Figure& figure, bool awaitsGpu) {
    const std::optional<ToolView> view = figure.inspector().view(figure.situation());
    if (!view || !view->conclusion) return;
    // What the CPU's run lacks, the GPU's may have.
    if (awaitsGpu && !view->conclusion->place && !view->conclusion->event) return;
    figure.apply(TakeOption{*view->conclusion});
}

}  // namespace deferred

void markTrail(FigureState& state) {
    constexpr std::size_t kLongestTrail = 100;
    // The first holds the pins to go back to when the tool closes.
    if (state.trail.size() == kLongestTrail) state.trail.erase(state.trail.begin() + 1);
    state.trail.push_back(
        {state.tool, state.chosen, state.pins, state.pass, {}, state.draw.number});
    state.trail.back().tool.leads = false;
}

void goBack(const Figure& figure, FigureState& state) {
    if (state.trail.empty()) return;
    TrailStop& stop = state.trail.back();
    const GoodPasses& passes = *figure.passes();
    leavePass(passes.named(state.pass), passes.named(stop.pass), state);
    if (stop.place) goToPlace(figure, *stop.place, state);
    if (stop.tool.tool) state.tool = stop.tool;
    state.chosen = stop.chosen;
    state.pins = std::move(stop.pins);
    state.trail.pop_back();
    state.lockedRange.reset();
    state.channel.reset();
    state.shownWatch.reset();
}

void followChosen(const Figure& figure, FigureState& state) {
    const ToolKind* tool = state.tool.tool;
    if (!tool || !tool->followsChosen || !state.chosen ||
        !canBeSubject(*tool, *figure.outline(), state.chosen->site)) {
        return;
    }
    state.tool = {tool, state.chosen->site, state.chosen->scalar};
    if (figure.heldBack() || !figure.hasWholeRun()) return;
    if (const EventId write = eventBehindChosen(figure, state); write != kNoEvent) {
        if (figure.state().tool.tool != tool) markTrail(state);
        state.tool.scalar.reset();
        goToEvent(figure, write, state);
    }
}

void settleTool(const Figure& figure, FigureState& state) {
    const ToolKind* tool = state.tool.tool;
    if (!tool && !state.trail.empty()) {
        TrailStop first = std::exchange(state.trail, {}).front();
        if (first.pass == state.pass && first.draw == state.draw.number)
            state.pins = std::move(first.pins);
    }
    if (tool && tool->compares == Comparison::Versions && !state.keptVersion)
        state.keptVersion = figure.sharedGood();
    const Comparison wanted = !tool                                ? Comparison::None
                              : tool->compares == Comparison::None ? state.comparing
                                                                   : tool->compares;
    if (std::exchange(state.comparing, wanted) == wanted) return;
    if (wanted == Comparison::Pixels) {
        // The probed pixel becomes the other, and the frame keeps its size so that it stays that
        // one.
        state.against = state.position;
        state.pinned = state.pausedByPin = false;
        if (figure.probed()) state.pinnedFrame = figure.frame();
    } else if (!state.pinned) {
        state.pinnedFrame.reset();
    }
}

}  // namespace fragscope
