#include "inspect/occurrences.h"

#include <algorithm>
#include <utility>

#include "inspect/format.h"

namespace fragscope {
namespace {

/// Numbers each distinct stack of call sites. Frames come in the order of a walk, so a site is
/// nearly always called again along the path that it was last called along.
class CallPaths {
public:
    explicit CallPaths(std::size_t siteCount) : latestBySite_(siteCount) {}

    std::uint32_t extend(std::uint32_t parent, SiteId call) {
        std::uint32_t& latest = latestBySite_[call];
        if (latest != 0 && nodes_[latest].parent == parent) return latest;
        latest = nodes_[parent].firstChild;
        while (latest != 0 && nodes_[latest].call != call) latest = nodes_[latest].nextSibling;
        if (latest == 0) {
            latest = static_cast<std::uint32_t>(nodes_.size());
            nodes_.push_back({call, parent, 0, std::exchange(nodes_[parent].firstChild, latest)});
        }
        return latest;
    }

private:
    struct Node {
        SiteId call = kNoSite;
        std::uint32_t parent = 0;
        std::uint32_t firstChild = 0;
        std::uint32_t nextSibling = 0;
    };

    std::vector<Node> nodes_{1};
    std::vector<std::uint32_t> latestBySite_;
};

}  // namespace

void Occurrences::Choice::offer(std::uint32_t candidate, const FrameFacts& where,
                                std::uint32_t neededPins) {
    if ((where.metPins & neededPins) != neededPins) return;
    if (callPath == kNoPath) callPath = where.callPath;
    if (callPath == where.callPath) index = candidate;
}

Occurrences::Occurrences(const Outline& outline, const Trace& trace, std::span<const Pin> pins)
    : outline_(&outline),
      trace_(&trace),
      pins_(newestPins(pins).begin(), newestPins(pins).end()),
      neededPins_(outline.program().sites.size()),
      choices_(neededPins_.size(), {kNoEvent}),
      loopChoices_(neededPins_.size()),
      callChoices_(outline.program().functions.size()),
      frames_(trace.frames.size()),
      callsByFunction_(callChoices_.size()) {
    for (SiteId site = 0; !pins_.empty() && site < neededPins_.size(); ++site) {
        neededPins_[site] = outline.pinsHolding(site, pins_);
    }
    describeFrames();
    EventId id = 0;
    for (const Event& event : trace.events) {
        choices_[event.site].offer(id++, frames_[event.frame], neededPins_[event.site]);
    }
}

bool Occurrences::isLoop(FrameId frame) const {
    return frame != 0 && outline_->site(trace_->frames[frame].site).kind == SiteKind::Loop;
}

void Occurrences::describeFrames() {
    CallPaths paths(choices_.size());
    std::vector<FrameId> latestBySite(choices_.size());
    for (FrameId id = 1; id < frames_.size(); ++id) {
        const TraceFrame& frame = trace_->frames[id];
        FrameFacts& facts = frames_[id];
        facts.callPath = frames_[frame.parent].callPath;
        facts.metPins = frames_[frame.parent].metPins;
        const bool loop = isLoop(id);
        for (std::size_t i = 0; i < pins_.size(); ++i) {
            if (pins_[i].site == frame.site && (!loop || pins_[i].iteration == frame.iteration)) {
                facts.metPins |= 1U << i;
            }
        }
        if (loop) {
            const FrameId previous = std::exchange(latestBySite[frame.site], id);
            const bool continues = previous != 0 && trace_->frames[previous].parent == frame.parent;
            facts.firstIteration = continues ? frames_[previous].firstIteration : id;
            frames_[facts.firstIteration].lastIteration = id;
            loopChoices_[frame.site].offer(id, facts, neededPins_[frame.site]);
            continue;
        }
        const Function& callee = *outline_->site(frame.site).expr->function;
        facts.callPath = paths.extend(facts.callPath, frame.site);
        facts.ordinal = ++callsByFunction_[callee.id];
        if (const SiteId first = outline_->flow().firstSiteOf(callee); first != kNoSite) {
            callChoices_[callee.id].offer(id, facts, neededPins_[first]);
        }
    }
}

bool Occurrences::isPartial(SiteId site) const {
    // Past the cut only the occurrence that no pins would pick is sure to have been kept.
    return (trace_->truncated && neededPins_[site] != 0) ||
           (trace_->isBrief() && trace_->omitted[site] != 0);
}

std::uint32_t Occurrences::iterationCount(FrameId iteration) const {
    const TraceFrame& last = trace_->frames[frames_[firstIterationOf(iteration)].lastIteration];
    const Stmt& loop = *outline_->site(last.site).stmt;
    const bool onlyTested = loop.kind == StmtKind::Loop && last.endEvent > last.firstEvent &&
                            trace_->events[last.endEvent - 1].site == loop.site &&
                            trace_->valueOf(last.endEvent - 1)[0] == 0;
    return last.iteration + (onlyTested ? 0 : 1);
}

bool Occurrences::isElsewhere(EventId event) const {
    FrameId id = trace_->events[event].frame;
    for (; isLoop(id); id = trace_->frames[id].parent) {
        const TraceFrame& frame = trace_->frames[id];
        if (firstIterationOf(id) != firstIterationOf(lastIterationOf(frame.site))) return true;
        const bool pinned = frames_[id].metPins != frames_[frame.parent].metPins;
        if (!pinned && frame.iteration + 1 < iterationCount(id)) return true;
    }
    return id != 0 &&
           callChoices_[outline_->site(trace_->frames[id].site).expr->function->id].index != id;
}

std::string Occurrences::callLabel(FrameId call) const {
    const Site& site = outline_->site(trace_->frames[call].site);
    const Function& callee = *site.expr->function;
    std::uint64_t total = callsByFunction_[callee.id];
    if (trace_->truncated) {
        total = 0;
        for (const Expr& expr : outline_->program().exprs) {
            if (expr.kind == ExprKind::Call && expr.function == &callee) {
                total += trace_->runsBySite[expr.site];
            }
        }
    }
    if (total <= 1) return "";
    const std::string which =
        trace_->truncated && trace_->frames[call].firstEvent >= trace_->cut
            ? "one of " + countOf(total, "call")
            : "call " + std::to_string(frames_[call].ordinal) + " of " + std::to_string(total);
    return site.function ? which + ", from `" + site.function->name + "`" : which;
}

std::string Occurrences::labelOf(EventId event) const {
    return event == kNoEvent ? "" : labelOfFrame(trace_->events[event].frame);
}

bool Occurrences::showsFrame(SiteId site, FrameId frame) const {
    const EventId event = eventOf(site);
    return event != kNoEvent && trace_->events[event].frame == frame && !isElsewhere(event);
}

std::string Occurrences::labelOfFrame(FrameId frame) const {
    std::string label;
    FrameId id = frame;
    for (; isLoop(id); id = trace_->frames[id].parent) {
        const std::uint32_t iteration = trace_->frames[id].iteration;
        const std::uint32_t count = iterationCount(id);
        const bool countIsSure =
            !trace_->truncated ||
            trace_->frames[frames_[firstIterationOf(id)].lastIteration].endEvent < trace_->cut;
        if (!label.empty()) label += ", in ";
        if (iteration >= count) {
            label += "after " + countOf(count, "iteration");
        } else {
            label += "iteration " + std::to_string(iteration + 1) + " of " +
                     (countIsSure ? "" : "at least ") + std::to_string(count);
        }
    }
    const std::string call = id == 0 ? "" : callLabel(id);
    return label + (label.empty() || call.empty() ? "" : ", in ") + call;
}

std::vector<Pin> Occurrences::pinsTo(EventId event) const {
    std::vector<Pin> pins;
    for (FrameId id = trace_->events[event].frame; id != 0; id = trace_->frames[id].parent) {
        const TraceFrame& frame = trace_->frames[id];
        if (!outline_->site(frame.site).hidden) pins.push_back({frame.site, frame.iteration});
    }
    std::ranges::reverse(pins);
    return pins;
}

std::vector<Pin> Occurrences::fewestPinsTo(EventId event) const {
    std::vector<Pin> pins = pinsTo(event);
    for (std::size_t i = pins.size(); i-- > 0;) {
        if (outline_->site(pins[i].site).kind != SiteKind::Loop) continue;
        std::vector<Pin> fewer = pins;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
        if (Occurrences(*outline_, *trace_, fewer).eventOf(trace_->events[event].site) == event)
            pins = std::move(fewer);
    }
    return pins;
}

std::vector<FrameId> Occurrences::preferCalls(const std::vector<std::uint8_t>& merits) {
    std::vector<FrameId> calls(frames_.size());
    for (FrameId id = 1; id < calls.size(); ++id)
        calls[id] = isLoop(id) ? calls[trace_->frames[id].parent] : id;
    const std::vector<Choice> usual = callChoices_;
    std::vector<int> best(callChoices_.size());
    for (EventId event = 0; event < merits.size(); ++event) {
        const FrameId call = calls[trace_->events[event].frame];
        if (merits[event] == 0 || call == 0) continue;
        const std::uint32_t function = outline_->site(trace_->frames[call].site).expr->function->id;
        const int rank = 2 * merits[event] + (call == usual[function].index ? 1 : 0);
        if (rank < best[function]) continue;
        best[function] = rank;
        callChoices_[function].index = call;
    }
    return calls;
}

void Occurrences::prefer(const std::vector<bool>& wanted, std::span<const EventId> leading,
                         SiteId kept) {
    std::vector<std::uint8_t> merits(wanted.begin(), wanted.end());
    for (const EventId event : leading) merits[event] = 2;
    for (EventId event = 0; event < merits.size(); ++event) {
        const Event& place = trace_->events[event];
        if (outline_->site(place.site).kind == SiteKind::Part) merits[event] = merits[event - 1];
        if (!meetsPins(place.site, place.frame)) merits[event] = 0;
    }
    const std::vector<FrameId> calls = preferCalls(merits);
    const auto isInShownCall = [&](SiteId site, FrameId frame) {
        const Function* function = outline_->site(site).function;
        return meetsPins(site, frame) && calls[frame] == (function ? callOf(*function) : 0);
    };
    std::vector<int> best(choices_.size(), 1);
    for (EventId event = 0; event < merits.size(); ++event) {
        const Event& place = trace_->events[event];
        const int rank = 2 * merits[event] + (isInShownCall(place.site, place.frame) ? 1 : 0);
        if (place.site == kept || rank < best[place.site]) continue;
        best[place.site] = rank;
        choices_[place.site].index = event;
    }
    for (FrameId id = 1; id < frames_.size(); ++id) {
        const SiteId loop = trace_->frames[id].site;
        if (isLoop(id) && isInShownCall(loop, id)) loopChoices_[loop].index = id;
    }
}

bool isWithin(const Trace& trace, FrameId frame, FrameId outer) {
    while (frame > outer) frame = trace.frames[frame].parent;
    return frame == outer;
}

Line callerLineOf(const Outline& outline, const Trace& trace, EventId event) {
    const Line own = outline.lineOf(trace.events[event].site);
    for (FrameId id = trace.events[event].frame; own.file != 0 && id != 0;
         id = trace.frames[id].parent) {
        if (const Line line = outline.lineOf(trace.frames[id].site); line.file == 0) return line;
    }
    return own;
}

}  // namespace fragscope
