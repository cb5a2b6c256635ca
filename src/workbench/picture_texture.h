#pragma once

#include <imgui.h>

#include "figure/painter.h"
#include "gpu/gl.h"
#include "workbench/ui.h"

namespace fragscope {

/// A picture that Dear ImGui can draw. It is magnified without smoothing.
class PictureTexture final : public Screen {
public:
    void show(GpuFrame& frame, const Painting& painting, int width, int height) override;
    void show(const Image& image) override;

    /// Draws the part between two positions, which count from the picture's bottom left.
    void draw(Box box, glm::dvec2 low = {0, 0}, glm::dvec2 high = {1, 1}) const;

private:
    void store(glm::ivec2 size, const void* rgba);

    GlTexture texture_;
    GlFramebuffer framebuffer_;
    glm::ivec2 size_{0, 0};
};

}  // namespace fragscope
