#include "gpu/target.h"

#include <cstring>

#ifdef __EMSCRIPTEN__
#include <webgl/webgl2.h>
#endif

namespace fragscope {
namespace {

constexpr std::array<GLenum, 2> kAttachments{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
/// The one format that every driver reads integers in has four channels, so a tag takes as many.
using ReadTexel = std::array<Word, 4>;

GlBuffer startCopy(const RawTarget& target, int width, int height) {
    const std::size_t planeBytes = sizeof(ReadTexel) * static_cast<std::size_t>(width * height);
    GlBuffer buffer = GlBuffer::create();
    target.bind();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer.get());
    glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(2 * planeBytes), nullptr,
                 GL_STREAM_READ);
    for (std::size_t plane = 0; plane < kAttachments.size(); ++plane) {
        glReadBuffer(kAttachments[plane]);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset in a buffer as a pointer.
        void* const offset = reinterpret_cast<void*>(plane * planeBytes);
        glReadPixels(0, 0, width, height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, offset);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return buffer;
}

}  // namespace

bool clearDepths(GlTexture& depths, int width, int height) {
    if (depths.get() == 0) {
        depths = GlTexture::create();
        glBindTexture(GL_TEXTURE_2D, depths.get());
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT32F, width, height);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                               depths.get(), 0);
        if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return false;
    }
    constexpr float kFarthest = 1;
    glDisable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_DEPTH, 0, &kFarthest);
    return true;
}

RawTarget::RawTarget(int width, int height, bool forScreen)
    : width_(width),
      height_(height),
      forScreen_(forScreen),
      planes_{GlTexture::create(), GlTexture::create()},
      framebuffer_(GlFramebuffer::create()) {
    bind();
    const int count = forScreen ? 1 : 2;
    for (int plane = 0; plane < count; ++plane) {
        glBindTexture(GL_TEXTURE_2D, planes_[plane].get());
        glTexStorage2D(GL_TEXTURE_2D, 1,
                       forScreen    ? GL_RGBA8
                       : plane == 0 ? GL_RGBA32UI
                                    : GL_R32UI,
                       width, height);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, kAttachments[plane], GL_TEXTURE_2D,
                               planes_[plane].get(), 0);
    }
    glDrawBuffers(count, kAttachments.data());
    complete_ = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void RawTarget::bindAndClear(const std::array<float, 3>& background) const {
    constexpr std::array<GLuint, 4> kZeros{};
    bind();
    glDisable(GL_SCISSOR_TEST);
    const std::array<float, 4> opaque{background[0], background[1], background[2], 1};
    if (forScreen_) return glClearBufferfv(GL_COLOR, 0, opaque.data());
    glClearBufferuiv(GL_COLOR, 0, kZeros.data());
    glClearBufferuiv(GL_COLOR, 1, kZeros.data());
}

void RawTarget::feed(const GlProgram& program) const {
    for (GLuint unit = 0; unit < planes_.size(); ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, planes_[unit].get());
        glBindSampler(unit, 0);
        glUniform1i(program.locate(unit == 0 ? "words" : "tags"), static_cast<GLint>(unit));
    }
}

TargetRead::TargetRead(const RawTarget& target, int width, int height)
    : count_(static_cast<std::size_t>(width * height)), buffer_(startCopy(target, width, height)) {}

std::vector<TargetRead::Texel> TargetRead::take() const {
    std::vector<ReadTexel> planes(2 * count_);
    const auto bytes = static_cast<GLsizeiptr>(sizeof(ReadTexel) * planes.size());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.get());
#ifdef __EMSCRIPTEN__
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, bytes, planes.data());
#else
    if (const void* mapped = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, bytes, GL_MAP_READ_BIT)) {
        std::memcpy(planes.data(), mapped, static_cast<std::size_t>(bytes));
        glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    }
#endif
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);

    std::vector<Texel> texels(count_);
    for (std::size_t i = 0; i < count_; ++i) texels[i] = {planes[i], planes[count_ + i][0]};
    return texels;
}

}  // namespace fragscope
