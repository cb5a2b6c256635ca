#pragma once

// Passes that draw straight into float textures, which later passes read where they lie.

#include <memory>
#include <string>
#include <vector>

#include "gpu/gpu.h"

namespace fragscope {
inline namespace deferred {

class BufferShelf;

/// What all of one buffer's pictures have in common.
struct BufferForm {
    int width = 0;
    int height = 0;
    bool isCube = false;
    bool mipmapped = false;

    bool operator==(const BufferForm&) const = default;
    [[nodiscard]] int faces() const { return isCube ? kCubeFaces : 1; }
    [[nodiscard]] std::size_t texels() const {
        return static_cast<std::size_t>(width) * height * faces();
    }
    [[nodiscard]] SamplerShape shape() const {
        return isCube ? SamplerShape::Cube : SamplerShape::Flat;
    }
    /// As on Shadertoy.
    [[nodiscard]] TexelFormat format() const {
        return isCube ? TexelFormat::Half : TexelFormat::Float;
    }
};

class GpuBufferDraw : public GpuJob {
public:
    [[nodiscard]] virtual float progress() const = 0;
    /// Once Done. Nothing ever draws into it again, and the CPU reads back the texels it asks for.
    [[nodiscard]] virtual std::shared_ptr<const TextureImage> take() = 0;
    /// Once Done: a job that ends as Failed if some pixel's loops were too long for the GPU, so
    /// that the picture is wrong there. Null if no pixel's can be.
    [[nodiscard]] virtual std::unique_ptr<GpuJob> startAudit() = 0;
};

/// Makes buffers' pictures, and uses the memory of those that have been let go for the next.
class GpuBuffers {
public:
    explicit GpuBuffers(const Gpu& gpu);

    /// Why it cannot make pictures of this form, as one lower-case sentence. Empty if it can.
    [[nodiscard]] std::string obstacleTo(const BufferForm& form) const;
    /// All zeros. Null if the driver has no memory for it.
    [[nodiscard]] std::shared_ptr<const TextureImage> blank(const BufferForm& form);
    /// `faces` has the inputs for each. A pixel that the shader leaves keeps what `under` has,
    /// which must be one of these pictures, or else zeros.
    [[nodiscard]] std::unique_ptr<GpuBufferDraw> startDraw(
        const std::shared_ptr<const Shader>& shader, std::vector<Inputs> faces,
        const BufferForm& form, std::shared_ptr<const TextureImage> under);

private:
    std::shared_ptr<GpuDevice> device_;
    std::shared_ptr<BufferShelf> shelf_;
};

}  // namespace deferred
}  // namespace fragscope
