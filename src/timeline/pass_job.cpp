#include "timeline/pass_job.h"

#include <utility>

#include "draw/texel_storage.h"
#include "inspect/exhaustion.h"

namespace fragscope {
inline namespace deferred {

PassJob::PassJob(BufferPass pass, std::vector<Inputs> faces,
                 std::shared_ptr<const TextureImage> under, Drawer drawer, Machines machines,
                 GpuBuffers* gpuBuffers)
    : pass_(std::move(pass)),
      faces_(std::move(faces)),
      under_(std::move(under)),
      drawer_(drawer),
      machines_(machines) {
    // After an edit, the picture to go over may be one that the CPU drew.
    if (drawer_ == Drawer::Gpu && under_ && !under_->drawn) drawer_ = Drawer::GpuThenCpu;
    if (drawer_ == Drawer::Gpu)
        direct_ = gpuBuffers->startDraw(pass_.shader, faces_, pass_.form, under_);
}

PassJob::Status PassJob::advance(Deadline deadline) {
    if (direct_) return statusOf(*direct_);
    for (; face_ < faces_.size() && !endless_; ++face_) {
        if (const Status status = advanceFace(deadline); status != Status::Done) return status;
    }
    return Status::Done;
}

float PassJob::progress() const {
    if (direct_) return direct_->progress();
    const float share = cpuJob_ ? cpuJob_->progress() : gpuFrame_ ? gpuFrame_->progress() : 0;
    return (static_cast<float>(face_) + share) / static_cast<float>(faces_.size());
}

std::shared_ptr<const TextureImage> PassJob::take() {
    if (direct_) return direct_->take();
    const BufferForm& form = pass_.form;
    texels_.resize(form.texels());
    return makeFloatImage(form.shape(), form.format(), form.width, form.height, texels_,
                          form.mipmapped);
}

std::unique_ptr<GpuJob> PassJob::startAudit() { return direct_ ? direct_->startAudit() : nullptr; }

PassJob::Status PassJob::statusOf(GpuJob& job) {
    const GpuStatus status = job.advance();
    gpuFailure_ = job.failure();
    if (status == GpuStatus::Failed) return Status::GpuFailed;
    return status == GpuStatus::Done ? Status::Done : Status::Working;
}

PassJob::Status PassJob::advanceFace(Deadline deadline) {
    if (!cpuJob_ && drawer_ == Drawer::GpuThenCpu) {
        if (!gpuFrame_) gpuFrame_ = machines_.gpu->startFrame(pass_.shader, faces_[face_]);
        if (const Status status = statusOf(*gpuFrame_); status != Status::Done) return status;
        if (!readback_) readback_ = gpuFrame_->read();
        if (const Status status = statusOf(*readback_); status != Status::Done) return status;
        gpuFrame_.reset();
        startCpu(std::exchange(readback_, nullptr)->take());
    }
    if (!cpuJob_) startCpu({});
    if (!advanceUntil(*cpuJob_, deadline)) return Status::Working;
    if (const std::optional<Pixel> pixel = cpuJob_->stoppedAt()) {
        endless_ = {*pixel,
                    unfinishedLoop(*pass_.shader, pass_.evaluator->probe(faces_[face_], *pixel))};
    }
    addFace(std::exchange(cpuJob_, nullptr)->raster());
    return Status::Done;
}

void PassJob::startCpu(std::optional<Raster> unfinished) {
    cpuJob_ = pass_.evaluator->startFrame(
        faces_[face_],
        {.stopWhenExhausted = true, .unfinished = std::move(unfinished), .crew = machines_.crew});
}

void PassJob::addFace(const Raster& raster) {
    const std::size_t first = texels_.size();
    texels_.insert(texels_.end(), raster.values.begin(), raster.values.end());
    for (int y = 0; under_ && y < raster.rect.height; ++y) {
        for (int x = 0; x < raster.rect.width; ++x) {
            const std::size_t index = raster.indexOf({x, y});
            if ((raster.flags[index] & (kCovered | kDiscarded)) != kCovered)
                texels_[first + index] = texelOf(*under_, 0, x, y, static_cast<int>(face_));
        }
    }
}

}  // namespace deferred
}  // namespace fragscope
