#include "eval/recorder.h"
#include "program/sort.h"

#include <algorithm>
#include <utility>

namespace fragscope::eval {
namespace {

// Each write to an array records all of it, which past the cut could go on for hours. Once this
// many words have been copied, larger values are kept without their words.
constexpr std::uint64_t kMaxLargeLateWords = 200'000'000;
constexpr std::uint32_t kLargestSmallValue = 64;

}  // namespace

Recorder::Recorder(const Program& program)
    : program_(program), stack_(program), open_{{0, true}}, firstPaths_(program.sites.size()) {
    trace_.frames.emplace_back();
    trace_.runsBySite.resize(program.sites.size());
}

void Recorder::cut() {
    trace_.truncated = true;
    trace_.cut = static_cast<EventId>(trace_.events.size());
    late_.resize(2 * firstPaths_.size());
    lateHazards_.resize(firstPaths_.size());
}

void Recorder::adopt(SiteId site, std::span<Word, 4> quad, const Lanes& lanes) {
    if (!gpu_->adopt(site, quad, lanes[0]) && !trace_.replay)
        trace_.replay = {.end = static_cast<EventId>(trace_.events.size())};
}

void Recorder::hazard(SiteId site, HazardKind kind, const Lanes& /*lanes*/) {
    cutIf(trace_.events.size() >= kMaxTraceEvents);
    const FrameId frame = open_.back().id;
    if (!trace_.truncated) {
        return trace_.hazards.push_back(
            {kind, site, static_cast<EventId>(trace_.events.size()), frame});
    }
    const std::uint32_t bit = 1U << hazardBit(kind);
    if ((lateHazards_[site] & bit) == 0)
        trace_.hazards.push_back({kind, site, HazardEvent::kPastTheCut, frame});
    lateHazards_[site] |= bit;
}

void Recorder::read(Word sampler, const Footprint& footprint) {
    if (trace_.truncated) return;
    trace_.reads.push_back({static_cast<EventId>(trace_.events.size()), sampler, footprint.level,
                            static_cast<std::uint32_t>(trace_.texels.size()),
                            static_cast<std::uint32_t>(footprint.texels.size())});
    trace_.texels.insert(trace_.texels.end(), footprint.texels.begin(), footprint.texels.end());
}

const std::shared_ptr<Recorder::LateFrame>& Recorder::lateFrameAt(std::size_t depth) {
    OpenFrame& frame = open_[depth];
    if (!frame.recorded && !frame.late) {
        const CallStack::Entry& entry = stack_.entries()[depth];
        frame.late = std::make_shared<LateFrame>(
            LateFrame{lateFrameAt(depth - 1), frame.id, entry.site, entry.iteration});
    }
    return frame.late;
}

void Recorder::keepLate(SiteId site, const TileValue& value, std::uint32_t lane) {
    LateEvent& event = late_[2 * site + (stack_.path() == firstPaths_[site] ? 0 : 1)];
    event.order = ++lateCount_;
    event.site = site;
    lateFrameAt(open_.size() - 1);
    event.frame = open_.back();
    const bool fits =
        value.size <= kLargestSmallValue || (largeLateWords_ += value.size) <= kMaxLargeLateWords;
    event.words.resize(fits ? value.size : 0);
    for (std::uint32_t scalar = 0; scalar < event.words.size(); ++scalar)
        event.words[scalar] = value.at(scalar, lane);
}

FrameId Recorder::recordLate(LateFrame& frame) {
    if (frame.id == 0) {
        const FrameId parent = frame.parent ? recordLate(*frame.parent) : frame.earlyParent;
        frame.id = static_cast<FrameId>(trace_.frames.size());
        trace_.frames.push_back(
            {parent, frame.site, frame.iteration, static_cast<EventId>(trace_.events.size())});
    }
    return frame.id;
}

Trace Recorder::finish() {
    if (!trace_.truncated) trace_.cut = static_cast<EventId>(trace_.events.size());
    if (!trace_.reads.empty() && trace_.reads.back().event >= trace_.cut) trace_.reads.pop_back();
    if (gpu_ && !trace_.replay) trace_.replay = {.end = trace_.cut, .whole = gpu_->complete()};
    if (gpu_ && !gpu_->fitted()) trace_.replay = {.strayed = true};
    // A hazard whose own event did not fit.
    for (HazardEvent& hazard : trace_.hazards) {
        if (hazard.event >= trace_.cut) hazard.event = HazardEvent::kPastTheCut;
    }
    std::vector<std::pair<std::uint64_t, std::size_t>> order;
    for (std::size_t at = 0; at < late_.size(); ++at) {
        if (late_[at].order != 0) order.emplace_back(late_[at].order, at);
    }
    sortBy(order);
    for (const auto& [unused, at] : order) {
        const LateEvent& event = late_[at];
        FrameId frame = event.frame.late ? recordLate(*event.frame.late) : event.frame.id;
        trace_.events.push_back({event.site, frame, static_cast<std::uint32_t>(trace_.words.size()),
                                 static_cast<std::uint32_t>(event.words.size())});
        trace_.words.insert(trace_.words.end(), event.words.begin(), event.words.end());
        for (; frame != 0; frame = trace_.frames[frame].parent)
            trace_.frames[frame].endEvent = static_cast<EventId>(trace_.events.size());
    }
    trace_.frames[0].endEvent = static_cast<EventId>(trace_.events.size());
    return std::move(trace_);
}

}  // namespace fragscope::eval
