#pragma once

#include <vector>

#include "draw/inputs.h"
#include "gpu/gpu.h"
#include "gpu/uniforms.h"

namespace fragscope {

/// Opens a context the first time, which stays current. Throws if there is no driver.
Gpu& sharedGpu();

/// The shader's instrumented code on the driver. Throws if the job fails.
[[nodiscard]] Raster drawInstrumented(const std::shared_ptr<const Shader>& shader,
                                      const Inputs& inputs, const GpuFrameRequest& request = {});
[[nodiscard]] GpuTrace traceInstrumented(const std::shared_ptr<const Shader>& shader,
                                         const Inputs& inputs, Pixel pixel,
                                         std::uint32_t maxRecords = 16'384);

/// What a finished frame paints, which is `side` pixels each way.
[[nodiscard]] Image paintedImage(GpuFrame& frame, const Painting& painting, int side);

/// `originalText` on the driver. The shader must outlive it.
class OriginalDraw {
public:
    /// Throws if the driver refuses the text.
    OriginalDraw(const Shader& shader, Inputs inputs);

    /// Returns when the driver has finished.
    void draw();
    /// It sets no flags.
    [[nodiscard]] Raster read() const;

private:
    const Shader& shader_;
    GlProgram program_;
    Inputs inputs_;
    std::vector<GpuCode::Binding> bindings_;
    TextureCache textures_;
    GlTexture target_ = GlTexture::create();
    GlTexture depths_ = GlTexture::create();
    GlFramebuffer framebuffer_ = GlFramebuffer::create();
};

[[nodiscard]] Raster drawOriginal(const Shader& shader, const Inputs& inputs);

}  // namespace fragscope
