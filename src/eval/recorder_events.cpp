// What the Recorder does for every event and frame, which is built for speed.

#include "eval/recorder.h"

namespace fragscope::eval {

void Recorder::openFrame(bool isObserved) {
    cutIf(isObserved && trace_.frames.size() >= kMaxTraceEvents);
    const FrameId parent = open_.back().id;
    if (!isObserved || trace_.truncated) return open_.push_back({parent, false});
    const CallStack::Entry& entry = stack_.entries().back();
    open_.push_back({static_cast<FrameId>(trace_.frames.size()), true});
    trace_.frames.push_back(
        {parent, entry.site, entry.iteration, static_cast<EventId>(trace_.events.size())});
}

void Recorder::closeFrame() {
    if (open_.back().recorded)
        trace_.frames[open_.back().id].endEvent = static_cast<EventId>(trace_.events.size());
    open_.pop_back();
}

void Recorder::enter(SiteId site, const Lanes& lanes) {
    stack_.enter(site);
    openFrame(lanes[0] != 0);
}

void Recorder::nextIteration(const Lanes& lanes) {
    closeFrame();
    stack_.nextIteration();
    openFrame(lanes[0] != 0);
}

void Recorder::leave() {
    closeFrame();
    stack_.leave();
}

void Recorder::value(SiteId site, const TileValue& value, const Lanes& lanes) {
    if (lanes[0] == 0) return;
    const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes[0]));
    if (trace_.runsBySite[site]++ == 0) firstPaths_[site] = stack_.path();
    // A store is never parted from its Part.
    cutIf((trace_.events.size() >= kMaxTraceEvents ||
           trace_.words.size() + value.size > kMaxTraceWords) &&
          program_.sites[site].kind != SiteKind::Part);
    if (trace_.truncated) return keepLate(site, value, lane);
    trace_.events.push_back(
        {site, open_.back().id, static_cast<std::uint32_t>(trace_.words.size()), value.size});
    for (std::uint32_t scalar = 0; scalar < value.size; ++scalar)
        trace_.words.push_back(value.at(scalar, lane));
}

}  // namespace fragscope::eval
