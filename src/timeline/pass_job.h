#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "draw/deadline.h"
#include "timeline/plan.h"

namespace fragscope {
inline namespace deferred {

enum class Drawer : std::uint8_t {
    Gpu,
    GpuThenCpu,  // The CPU draws the pixels whose loops are too long for the GPU.
    Cpu,
};

/// What draws the buffers.
struct Machines {
    Gpu* gpu = nullptr;
    Crew* crew = nullptr;
};

/// A pixel that ran out of operations, and so left its buffer unfinished.
struct EndlessPixel {
    Pixel pixel;
    std::optional<Span> loop{};  // As `unfinishedLoop` gives it.
};

/// Makes one picture of one buffer.
class PassJob {
public:
    enum class Status : std::uint8_t { Working, Done, GpuFailed };

    /// `faces` has the inputs for each. `under` is for the pixels that the shader leaves.
    PassJob(BufferPass pass, std::vector<Inputs> faces, std::shared_ptr<const TextureImage> under,
            Drawer drawer, Machines machines, GpuBuffers* gpuBuffers);

    Status advance(Deadline deadline);
    [[nodiscard]] float progress() const;
    [[nodiscard]] const std::string& gpuFailure() const { return gpuFailure_; }

    // Once it is Done.
    [[nodiscard]] std::shared_ptr<const TextureImage> take();
    /// As in GpuBufferDraw.
    [[nodiscard]] std::unique_ptr<GpuJob> startAudit();
    [[nodiscard]] const std::optional<EndlessPixel>& endless() const { return endless_; }

private:
    /// Takes the job's failure, if it has one.
    Status statusOf(GpuJob& job);
    Status advanceFace(Deadline deadline);
    void startCpu(std::optional<Raster> unfinished);
    void addFace(const Raster& raster);

    BufferPass pass_;
    std::vector<Inputs> faces_;
    std::shared_ptr<const TextureImage> under_;
    Drawer drawer_;
    Machines machines_;
    std::string gpuFailure_;

    std::unique_ptr<GpuBufferDraw> direct_;

    std::size_t face_ = 0;
    std::unique_ptr<GpuFrame> gpuFrame_;
    std::unique_ptr<GpuReadback> readback_;
    std::unique_ptr<FrameJob> cpuJob_;
    std::vector<Texel> texels_;
    std::optional<EndlessPixel> endless_;
};

}  // namespace deferred
}  // namespace fragscope
