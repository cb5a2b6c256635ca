#include "gpu/sliced_draw.h"

#include "gpu/filters.h"

namespace fragscope {
namespace {

/// Frames that follow each other at once, on the way to a later one, queue up to this many slices.
constexpr double kMostSlicesQueued = 4;

}  // namespace

SlicedDraw::SlicedDraw(std::shared_ptr<GpuDevice> device, std::shared_ptr<ShaderPass> pass,
                       Inputs inputs, Rect rect)
    : device_(std::move(device)),
      pass_(std::move(pass)),
      inputs_(std::move(inputs)),
      rect_(rect),
      slicer_(code(), pass_->primitivesOf(inputs_), rect.width, rect.height) {}

GpuStatus SlicedDraw::advance(Target& target) {
    failure_ = device_->obstacleTo(inputs_);
    if (!failure_.empty()) return GpuStatus::Failed;
    if (audit_) {
        const std::optional<bool> found = audit_->foundAny();
        if (!found) return GpuStatus::Working;
        if (*found) {
            failure_ = "a vertex's loops are too long for the GPU";
            return GpuStatus::Failed;
        }
        audit_.reset();
    }
    if (slicer_.isDone()) return GpuStatus::Done;
    const GpuStatus compiling = pass_->status();
    if (compiling == GpuStatus::Failed) failure_ = pass_->failure();
    if (compiling != GpuStatus::Done) return compiling;
    if (mustWait()) return GpuStatus::Working;

    const bool tiny = rect_.width * rect_.height <= Pace::kTrialSide * Pace::kTrialSide;
    const bool trial =
        pass_->pace().needsTrial() && !tiny && progress() == 0 && slicer_.keepsPrimitivesWhole();
    const bool isOneSlice =
        !trial && progress() == 0 && pass_->pace().pixels() >= slicer_.workOf(slicer_.whole());
    if (isOneSlice && target.putsOff()) {
        slicer_.takeAll();
        return GpuStatus::Done;
    }
    if (!target.bind(trial)) {
        failure_ = kNoTargetMemory;
        return GpuStatus::Failed;
    }
    trial ? drawTrial(target) : draw(target, slicer_.take(pass_->pace().pixels()), {});
    return slicer_.isDone() && !audit_ ? GpuStatus::Done : GpuStatus::Working;
}

bool SlicedDraw::mustWait() {
    // A browser reports a slice's end a frame or two late. Whole frames do not wait for that, or a
    // light animation would stutter.
    const std::optional<double> busy = pass_->busySeconds();
    const double room = pass_->pace().pixels() - slicer_.workOf(slicer_.whole());
    // Many small figures of one shader need not take turns while they add up to a slice.
    if (!busy || room >= pass_->queuedPixels()) return false;
    return room < 0 || *busy > Pace::kSliceSeconds ||
           pass_->queuedPixels() > kMostSlicesQueued * pass_->pace().pixels();
}

/// A corner may be all sky, so the trial takes its quads from the whole frame.
void SlicedDraw::drawTrial(Target& target) {
    const Slicer::Slice tile{{0, 0, Pace::kTrialSide, Pace::kTrialSide},
                             slicer_.whole().primitives};
    const Pixel stride{2 * inputs_.width / Pace::kTrialSide, 2 * inputs_.height / Pace::kTrialSide};
    target.feed(pass_->use(inputs_, device_->textures(), {stride.x / 2, stride.y / 2}, stride));
    pass_->draw(inputs_, device_->meshes(), tile.rect, tile.rect, tile.primitives);
    pass_->timeSlice(slicer_.workOf(tile));
}

void SlicedDraw::drawWhole(Target& target, Pixel corner) {
    draw(target, {{corner.x, corner.y, rect_.width, rect_.height}, slicer_.whole().primitives},
         corner);
}

void SlicedDraw::draw(Target& target, const Slicer::Slice& slice, Pixel corner) {
    const Pixel origin{rect_.x - corner.x, rect_.y - corner.y};
    target.feed(pass_->use(inputs_, device_->textures(), origin, {2, 2}));
    pass_->draw(inputs_, device_->meshes(), {-origin.x, -origin.y, inputs_.width, inputs_.height},
                slice.rect, slice.primitives);
    if (code().auditsVertices && slice.rect.x == 0 && slice.rect.y == 0)
        audit_ = pass_->audit(inputs_, device_->meshes(), slice.primitives);
    pass_->timeSlice(slicer_.workOf(slice));
}

}  // namespace fragscope
