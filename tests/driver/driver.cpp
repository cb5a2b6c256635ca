#include "driver/driver.h"

#include <stdexcept>

#include "driver/original_text.h"
#include "driver/plain_mesh.h"
#include "gpu/context.h"

// Mesa and LLVM keep what they allocate until the process ends.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:_dri.so\nleak:libLLVM\nleak:libEGL\nleak:libgallium\n";
}

namespace fragscope {
namespace {

GlProgram compileOriginal(const Shader& shader) {
    sharedGpu();
    const OriginalText text = originalText(shader);
    GlProgram program(text.vertex.c_str(), text.fragment.c_str());
    if (program.status() == GpuStatus::Failed) {
        throw std::runtime_error("the driver refused the original text: " + program.log());
    }
    return program;
}

void finishOrThrow(GpuJob& job) {
    if (job.finish() == GpuStatus::Failed) throw std::runtime_error(job.failure());
    if (const GLenum error = glGetError()) {
        throw std::runtime_error("GL error " + std::to_string(error));
    }
}

}  // namespace

Gpu& sharedGpu() {
    static const GlContext::Opened opened = GlContext::open();
    if (!opened.context) throw std::runtime_error(opened.failure);
    static Gpu gpu;
    return gpu;
}

Raster drawInstrumented(const std::shared_ptr<const Shader>& shader, const Inputs& inputs,
                        const GpuFrameRequest& request) {
    const auto frame = sharedGpu().startFrame(shader, inputs, request);
    finishOrThrow(*frame);
    const auto readback = frame->read();
    finishOrThrow(*readback);
    return readback->take();
}

GpuTrace traceInstrumented(const std::shared_ptr<const Shader>& shader, const Inputs& inputs,
                           Pixel pixel, std::uint32_t maxRecords) {
    const auto probe =
        sharedGpu().startProbe(shader, inputs, {.pixel = pixel, .maxRecords = maxRecords});
    finishOrThrow(*probe);
    return *probe->trace();
}

Image paintedImage(GpuFrame& frame, const Painting& painting, int side) {
    const GlTexture texture = GlTexture::create();
    const GlFramebuffer framebuffer = GlFramebuffer::create();
    glBindTexture(GL_TEXTURE_2D, texture.get());
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, side + 4, side + 2);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.get());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.get(), 0);
    frame.paint(painting, {4, 2}, framebuffer.get());
    Image image{side, side, std::vector<std::uint8_t>(static_cast<std::size_t>(4 * side * side))};
    glReadPixels(4, 2, side, side, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    return image;
}

OriginalDraw::OriginalDraw(const Shader& shader, Inputs inputs)
    : shader_(shader), program_(compileOriginal(shader)), inputs_(std::move(inputs)) {
    for (const Uniform& uniform : shader.uniforms) {
        bindings_.push_back({uniform.name, uniform.type, uniform.offset});
    }
    glBindTexture(GL_TEXTURE_2D, target_.get());
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, inputs_.width, inputs_.height);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target_.get(), 0);
    if (shader.vertex) {
        glBindTexture(GL_TEXTURE_2D, depths_.get());
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT24, inputs_.width, inputs_.height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_.get(),
                               0);
    }
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

void OriginalDraw::draw() {
    constexpr std::array<float, 8> kCorners{-1, -1, 1, -1, -1, 1, 1, 1};
    const Rect frame{0, 0, inputs_.width, inputs_.height};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    program_.use();
    feedUniforms(program_, bindings_, inputs_, textures_);
    if (shader_.vertex) {
        drawPlainMesh(shader_, *inputs_.mesh, frame);
    } else {
        glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, kCorners.data());
        glEnableVertexAttribArray(0);
        drawStrip(frame, frame);
        glDisableVertexAttribArray(0);
    }
    glFinish();
}

Raster OriginalDraw::read() const {
    Raster raster({0, 0, inputs_.width, inputs_.height});
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glReadPixels(0, 0, inputs_.width, inputs_.height, GL_RGBA, GL_FLOAT, raster.values.data());
    if (glGetError() != GL_NO_ERROR) throw std::runtime_error("GL error drawing the original");
    return raster;
}

Raster drawOriginal(const Shader& shader, const Inputs& inputs) {
    OriginalDraw original(shader, inputs);
    original.draw();
    return original.read();
}

}  // namespace fragscope
