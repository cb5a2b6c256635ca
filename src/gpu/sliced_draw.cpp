#include "gpu/sliced_draw.h"

#include <algorithm>

#include "gpu/filters.h"

namespace fragscope {
namespace {

/// Frames that follow each other at once, on the way to a later one, queue up to this many slices.
constexpr double kMostSlicesQueued = 4;

/// The even length nearest below `wanted`, but no sliver and no more than `room`.
int sliceSide(double wanted, int room) {
    if (wanted >= room) return room;
    return std::min(std::max(static_cast<int>(wanted) & ~1, Pace::kMinSliceSide), room);
}

}  // namespace

GpuStatus SlicedDraw::advance(Target& target) {
    failure_ = device_->obstacleTo(inputs_);
    if (!failure_.empty()) return GpuStatus::Failed;
    if (next_.y == rect_.height) return GpuStatus::Done;
    const GpuStatus compiling = pass_->status();
    if (compiling == GpuStatus::Failed) failure_ = pass_->failure();
    if (compiling != GpuStatus::Done) return compiling;
    if (mustWait()) return GpuStatus::Working;

    const bool tiny = rect_.width * rect_.height <= Pace::kTrialSide * Pace::kTrialSide;
    const bool trial = pass_->pace().needsTrial() && !tiny && progress() == 0;
    const bool isOneSlice =
        !trial && progress() == 0 && pass_->pace().pixels() >= 1.0 * rect_.width * rect_.height;
    if (isOneSlice && target.putsOff()) {
        next_.y = rect_.height;
        return GpuStatus::Done;
    }
    if (!target.bind(trial)) {
        failure_ = kNoTargetMemory;
        return GpuStatus::Failed;
    }
    trial ? drawTrial(target) : drawSlice(target);
    return next_.y == rect_.height ? GpuStatus::Done : GpuStatus::Working;
}

float SlicedDraw::progress() const {
    return static_cast<float>(next_.y * rect_.width + next_.x * bandHeight_) /
           static_cast<float>(rect_.width * rect_.height);
}

bool SlicedDraw::mustWait() {
    // A browser reports a slice's end a frame or two late. Whole frames do not wait for that, or a
    // light animation would stutter.
    const std::optional<double> busy = pass_->busySeconds();
    const double room = pass_->pace().pixels() - 1.0 * rect_.width * rect_.height;
    // Many small figures of one shader need not take turns while they add up to a slice.
    if (!busy || room >= pass_->queuedPixels()) return false;
    return room < 0 || *busy > Pace::kSliceSeconds ||
           pass_->queuedPixels() > kMostSlicesQueued * pass_->pace().pixels();
}

/// A corner may be all sky, so the trial takes its quads from the whole frame.
void SlicedDraw::drawTrial(Target& target) {
    constexpr Rect kTile{0, 0, Pace::kTrialSide, Pace::kTrialSide};
    const Pixel stride{2 * inputs_.width / kTile.width, 2 * inputs_.height / kTile.height};
    target.feed(pass_->use(inputs_, device_->textures(), {stride.x / 2, stride.y / 2}, stride));
    drawStrip(kTile, kTile);
    pass_->timeSlice(kTile.width * kTile.height);
}

void SlicedDraw::drawSlice(Target& target) {
    const double pixels = pass_->pace().pixels();
    if (next_.x == 0) bandHeight_ = sliceSide(pixels / rect_.width, rect_.height - next_.y);
    const Rect slice{next_.x, next_.y, sliceSide(pixels / bandHeight_, rect_.width - next_.x),
                     bandHeight_};
    draw(target, slice, {});

    next_.x += slice.width;
    if (next_.x == rect_.width) next_ = {0, next_.y + bandHeight_};
}

void SlicedDraw::draw(Target& target, Rect slice, Pixel corner) {
    const Pixel origin{rect_.x - corner.x, rect_.y - corner.y};
    target.feed(pass_->use(inputs_, device_->textures(), origin, {2, 2}));
    drawStrip({-origin.x, -origin.y, inputs_.width, inputs_.height}, slice);
    pass_->timeSlice(1.0 * slice.width * slice.height);
}

}  // namespace fragscope
