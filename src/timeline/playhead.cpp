#include "timeline/playhead.h"

#include <algorithm>
#include <utility>

namespace fragscope {
inline namespace deferred {

bool Playhead::advanceTo(int frame, Deadline deadline) {
    // What would be read from a lost context is zeros.
    if (history_->gpu() && history_->gpu()->isLost()) return false;
    const auto& halt = history_->halt();
    for (bool started = false; !isAt(frame); started = true) {
        setOutFor(frame);
        if (pass_ < now_.size()) {
            // Playing one frame on never stops between two passes that the GPU takes at once.
            const bool mayRest = frame_ < frame || history_->dutyOf(pass_).drawer != Drawer::Gpu;
            if ((started && mayRest && deadline.passed()) || !advancePass(deadline)) return false;
        } else if (halt && halt->frame <= frame_) {
            return false;
        } else if (frame_ < frame) {
            // With no buffers, no frame depends on the one before.
            begin(now_.empty() ? frame : frame_ + 1, now_);
        }
    }
    return true;
}

bool Playhead::isAt(int frame) const {
    return frame_ == frame && pass_ == now_.size() && history_->firstChangeSince(revision_) > frame;
}

std::optional<int> Playhead::frame() const {
    const bool holds = frame_ >= 0 && history_->firstChangeSince(revision_) >= frame_;
    return holds ? std::optional(frame_) : std::nullopt;
}

float Playhead::progress() const {
    if (now_.empty()) return 1;
    return (static_cast<float>(pass_) + (job_ ? job_->progress() : 0)) /
           static_cast<float>(now_.size());
}

Buffers Playhead::buffersFor(std::size_t pass) const { return buffersReadBy(pass, before_, now_); }

void Playhead::setOutFor(int frame) {
    const int changed = history_->firstChangeSince(revision_);
    revision_ = history_->revision();
    const int start = history_->startFor(frame);
    const bool jumps = changed < frame_ || frame_ > frame || frame_ < start;
    if (jumps) {
        begin(start, history_->buffersBefore(start));
    } else if (changed == frame_) {
        begin(frame_, before_);
    }
    if (std::exchange(goal_, frame) != frame || jumps) departure_ = frame_;
}

void Playhead::begin(int frame, Buffers before) {
    for (const Buffer& buffer : before_) {
        if (buffer.latest->drawn) buffer.latest->drawn->forgetFetched();
    }
    frame_ = frame;
    now_ = before_ = std::move(before);
    pass_ = 0;
    job_.reset();
    // A new picture costs more than a used one, so playing keeps few. The frames just before one
    // that is gone to are all kept, for stepping back.
    constexpr int kKeptApart = 32;
    constexpr int kKeptBeforeGoal = 8;
    const bool nearsGoal = goal_ - departure_ > 1 && goal_ - frame_ < kKeptBeforeGoal;
    if (nearsGoal || frame_ % kKeptApart == 0) history_->keep(frame_, before_);
}

bool Playhead::advancePass(Deadline deadline) {
    if (!job_) job_.emplace(history_->startPass(pass_, frame_, now_));
    const PassJob::Status status = job_->advance(deadline);
    if (status == PassJob::Status::Working) return false;
    if (status == PassJob::Status::GpuFailed) {
        history_->leaveToCpu(pass_, job_->gpuFailure());
        return true;
    }
    Buffer& buffer = now_[pass_];
    const bool keepsOlder = history_->plan().passes[pass_].keepsOlder();
    buffer = {job_->take(), keepsOlder ? buffer.latest : nullptr};
    history_->finishPass(pass_++, frame_, *job_);
    job_.reset();
    return true;
}

}  // namespace deferred
}  // namespace fragscope
