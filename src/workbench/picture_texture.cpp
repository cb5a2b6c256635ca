#include "workbench/picture_texture.h"

#include <cstdint>

namespace fragscope {

void PictureTexture::store(glm::ivec2 size, const void* rgba) {
    if (texture_.get() == 0) texture_ = GlTexture::create();
    glBindTexture(GL_TEXTURE_2D, texture_.get());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    size_ = size;
}

void PictureTexture::show(const Image& image) {
    store({image.width, image.height}, image.rgba.data());
}

void PictureTexture::show(GpuFrame& frame, const Painting& painting, int width, int height) {
    if (size_ != glm::ivec2(width, height)) store({width, height}, nullptr);
    if (framebuffer_.get() == 0) {
        framebuffer_ = GlFramebuffer::create();
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.get(),
                               0);
    }
    frame.paint(painting, {}, framebuffer_.get());
}

void PictureTexture::draw(Box box, glm::dvec2 low, glm::dvec2 high) const {
    if (texture_.get() == 0) return;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui carries GL names as pointers.
    auto* const id = reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(texture_.get()));
    ImGui::GetWindowDrawList()->AddImage(id, box.min, box.max, toImGui({low.x, high.y}),
                                         toImGui({high.x, low.y}));
}

}  // namespace fragscope
