#include "eval/blame.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "eval/jobs.h"
#include "program/builtins.h"

namespace fragscope::eval {
namespace {

Outcome outcomeAt(const Raster& raster, Pixel pixel) {
    return {raster.values[raster.indexOf(pixel)], raster.flags[raster.indexOf(pixel)]};
}

}  // namespace

Variant trialVariant(HazardKind kind, Watch watch, const Inputs& inputs) {
    Variant variant = variantFor(watch, inputs);
    variant.mendsJumps = kind == HazardKind::DerivativeJump;
    if (!variant.mendsJumps) variant.halving = inputs.half ? Halving::Off : Halving::On;
    return variant;
}

BlameSearch::BlameSearch(std::shared_ptr<Compiled> compiled, Inputs inputs, HazardKind kind,
                         const Raster& drawn, Rect rect)
    : compiled_(std::move(compiled)), inputs_(std::move(inputs)), kind_(kind), groups_(1) {
    const bool mayYetFinish = kind == HazardKind::HalfPrecision && inputs_.half;
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        for (int x = rect.x; x < rect.x + rect.width; ++x) {
            const Outcome outcome = outcomeAt(drawn, {x, y});
            if ((outcome.flags & kCovered) != 0 &&
                ((outcome.flags & kExhausted) == 0 || mayYetFinish))
                groups_[0].pixels.push_back({{x, y}, kNoSite, outcome, outcome});
        }
    }
}

void BlameSearch::listSuspects() {
    const Program& program = *compiled_->shader().fragment;
    // A statement's site follows those of its expressions, and stands for them.
    const Site* statement = nullptr;
    for (auto id = static_cast<SiteId>(program.sites.size()); id-- > 0;) {
        const Site& site = program.sites[id];
        const bool isExpression = site.kind == SiteKind::Expression;
        if (kind_ == HazardKind::DerivativeJump) {
            if (isExpression && site.expr->overload &&
                (site.expr->overload->traits & kReadsQuad) != 0)
                suspects_.push_back({id, id + 1});
        } else if (site.kind != SiteKind::Part &&
                   !(isExpression && statement && encloses(statement->span, site.span))) {
            statement = &site;
            suspects_.push_back({site.hidden ? program.end : id, id + 1});
        }
    }
    // Every trial has the vertex stage in binary16.
    if (kind_ == HazardKind::HalfPrecision) suspects_.push_back({program.end, 0});
    std::ranges::reverse(suspects_);
}

bool BlameSearch::differ(const Outcome& a, const Outcome& b) const {
    if (a.flags != b.flags) return true;
    if (kind_ == HazardKind::HalfPrecision) return gapOnScreen(a.color, b.color) > kVisibleGap;
    return !std::ranges::equal(a.color, b.color, [](float one, float other) {
        return one == other || (std::isnan(one) && std::isnan(other));
    });
}

void BlameSearch::start(const Group& group) {
    // The pixels are in the order of a Raster's.
    const auto [left, right] =
        std::ranges::minmax(group.pixels, {}, [](const Blame& each) { return each.pixel.x; });
    const int bottom = group.pixels.front().pixel.y;
    Raster wanted({left.pixel.x, bottom, right.pixel.x - left.pixel.x + 1,
                   group.pixels.back().pixel.y - bottom + 1});
    for (const Blame& each : group.pixels) wanted.flags[wanted.indexOf(each.pixel)] = kExhausted;

    Variant variant = trialVariant(kind_, Watch::Nothing, inputs_);
    if (group.high > 0 && !variant.mendsJumps) variant.halving = Halving::UpToLimit;
    const Stages stages =
        group.high == 0 ? compiled_->stagesFor(variant, inputs_)
                        : compiled_->stagesFor(variant, inputs_,
                                               suspects_[(group.low + group.high) / 2 - 1].end);
    job_ = makeFrameJob(
        stages, inputs_,
        {.stopWhenExhausted = group.pixels.size() > 1, .unfinished = std::move(wanted)});
}

void BlameSearch::split(const Group& group, const Raster& ran) {
    const std::size_t middle = (group.low + group.high) / 2;
    Group before{group.low, middle};
    Group after{middle, group.high};
    for (Blame pixel : group.pixels) {
        const Outcome outcome = outcomeAt(ran, pixel.pixel);
        if ((outcome.flags & kExhausted) != 0 && (outcome.flags & kCovered) == 0)
            continue;  // Not run.
        if (group.high == 0) {
            (kind_ == HazardKind::HalfPrecision && inputs_.half ? pixel.usual : pixel.tried) =
                outcome;
            if (differ(pixel.usual, pixel.tried)) after.pixels.push_back(pixel);
        } else if (kind_ == HazardKind::HalfPrecision) {
            // Only the first statement is wanted. All that follow from it are off as well.
            (differ(pixel.usual, outcome) ? before : after).pixels.push_back(pixel);
        } else {
            if (differ(pixel.usual, outcome))
                before.pixels.push_back({pixel.pixel, kNoSite, pixel.usual, outcome});
            if (differ(outcome, pixel.tried))
                after.pixels.push_back({pixel.pixel, kNoSite, outcome, pixel.tried});
        }
    }
    if (group.high == 0 && !after.pixels.empty()) {
        listSuspects();
        after.high = suspects_.size();
    }
    groups_.push_back(std::move(after));
    groups_.push_back(std::move(before));
}

bool BlameSearch::advance(std::int64_t fuel) {
    if (job_) {
        if (!job_->advance(fuel)) return false;
        const Group group = std::move(groups_.back());
        groups_.pop_back();
        if (!stoppedAt_) stoppedAt_ = job_->stoppedAt();
        split(group, job_->raster());
        job_.reset();
    }
    for (; !groups_.empty(); groups_.pop_back()) {
        Group& group = groups_.back();
        if (group.pixels.empty()) continue;
        if (group.high != group.low + 1) {
            start(group);
            return false;
        }
        for (Blame& pixel : group.pixels) {
            pixel.site = suspects_[group.low].site;
            blames_.push_back(pixel);
        }
    }
    return true;
}

}  // namespace fragscope::eval
