#include "figure/change_search.h"

namespace fragscope {
inline namespace deferred {

ChangeSearch::ChangeSearch(const Leader& leader, Gpu* gpu)
    : versions_{Version{leader.shader, OffscreenPicture(gpu)},
                Version{leader.state.keptVersion, OffscreenPicture(gpu)}} {}

void ChangeSearch::follow(const Leader& leader, const Inputs& keptInputs) {
    if ((working_ && leader.animating) || !inputs_.changed(leader.inputs, keptInputs)) return;
    for (Version& version : versions_) {
        const Inputs& inputs = &version == versions_.data() ? leader.inputs : keptInputs;
        // The picture of a channel keeps all four numbers.
        version.picture.request({.shader = version.shader->shader, .inputs = inputs, .channel = 0});
        version.colors.reset();
    }
    working_ = true;
}

bool ChangeSearch::advance(Deadline deadline) {
    if (!working_) return false;
    for (Version& version : versions_) {
        if (version.colors) continue;
        version.picture.advance(version.shader->evaluator, deadline);
        version.colors = version.picture.readValues();
        if (!version.colors) return true;
    }
    auto& [now, kept] = versions_;
    answer_ = changesBetween(*now.colors, *kept.colors, now.shader->outline.ignoresAlpha());
    now.colors = kept.colors = std::nullopt;
    return working_ = false;
}

std::optional<float> ChangeSearch::progress() const {
    if (!working_) return std::nullopt;
    const auto& [now, kept] = versions_;
    return (now.colors ? 1 + kept.picture.painter().progress() : now.picture.painter().progress()) /
           2;
}

}  // namespace deferred
}  // namespace fragscope
