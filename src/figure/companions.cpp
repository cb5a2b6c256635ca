#include "figure/companions.h"

#include <algorithm>

#include "figure/figure.h"
#include "inspect/text_match.h"

namespace fragscope {
inline namespace deferred {

void Companions::follow(const Leader& leader, Pixel against) {
    followSecond(leader, against);
    std::vector<std::unique_ptr<LiveWatch>> before = std::exchange(watches_, {});
    for (const WatchSpec& spec : leader.state.watches) {
        const auto kept = std::ranges::find_if(
            before, [&](const auto& watch) { return watch && watch->isOf(leader, spec); });
        watches_.push_back(kept != before.end() ? std::move(*kept)
                                                : std::make_unique<LiveWatch>(leader, spec, gpu_));
        watches_.back()->follow(leader);
    }
}

void Companions::followSecond(const Leader& leader, Pixel against) {
    const Comparison kind = leader.state.comparing;
    other_.reset();
    secondShader_ = kind == Comparison::Pixels     ? leader.shader
                    : kind == Comparison::Versions ? leader.state.keptVersion
                                                   : nullptr;
    if (shaders_.changed(leader.shader, secondShader_)) {
        sites_.clear();
        changes_.reset();
        if (secondShader_ && secondShader_ != leader.shader)
            sites_ = matchSites(leader.shader->outline, secondShader_->outline);
    }
    if (!secondShader_) return;
    secondInputs_ = leader.figure.inputsOf(*secondShader_);
    const ToolKind* tool = leader.state.tool.tool;
    if (secondShader_ != leader.shader && tool && tool->compares == Comparison::Versions) {
        if (!changes_) changes_.emplace(leader, gpu_);
        changes_->follow(leader, secondInputs_);
    } else {
        changes_.reset();
    }
    secondRun_.aim({secondShader_, secondInputs_,
                    kind == Comparison::Pixels ? against : leader.pixel, leader.state.host.time,
                    leader.animating});
}

void Companions::advanceValues(Deadline deadline) {
    if (secondShader_) secondRun_.advance(deadline);
    for (const auto& watch : watches_) watch->advanceValue(deadline);
}

bool Companions::advance(const GpuCheck::Circumstances& now, bool gpus, Deadline deadline) {
    bool busy = secondShader_ && (secondRun_.askGpu(now, deadline) || secondRun_.stale());
    if (changes_) busy = now.drawing || changes_->advance(deadline) || busy;
    for (const auto& watch : watches_) busy = watch->advance(now, gpus, deadline) || busy;
    return busy;
}

bool Companions::allowGpus(const GpuOpinion& leaders) const {
    const GpuOpinion& own = secondRun_.gpuOpinion();
    return !secondShader_ || (own.runToShow() && !own.earlierTime && !leaders.earlierTime);
}

void Companions::pick(bool gpus) {
    for (const auto& watch : watches_) watch->pick(gpus);
    other_.reset();
    if (!secondShader_) return;
    secondRun_.pick({}, gpus);
    // An earlier moment's values would pass for a difference between the two.
    if (const Probed* probed = secondRun_.probed(); probed && !secondRun_.stale())
        other_.emplace(OtherRun{secondShader_->outline, probed->trace, probed->inputs, sites_});
}

Situation::Second Companions::second() const {
    if (!secondShader_) return {};
    return {.run = other_ ? &*other_ : nullptr,
            .shaderRevision = shaders_.revision(),
            .runRevision = other_ ? secondRun_.revision() : 0,
            .changes = changes_ ? changes_->answer() : nullptr,
            .changesProgress = changes_ ? changes_->progress() : std::nullopt};
}

}  // namespace deferred
}  // namespace fragscope
