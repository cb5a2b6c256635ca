#pragma once

#include <array>
#include <vector>

#include "gpu/gl.h"
#include "gpu/program.h"
#include "ops/word.h"

namespace fragscope {

/// Clears the depths of the framebuffer that is bound for drawing. Unless `depths` is a texture
/// already, it first becomes one there. Returns false if the driver cannot make it.
[[nodiscard]] bool clearDepths(GlTexture& depths, int width, int height);

/// Where instrumented code writes: four words and a tag for each pixel, or `forScreen` four bytes.
class RawTarget {
public:
    RawTarget(int width, int height, bool forScreen);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] bool isForScreen() const { return forScreen_; }
    /// False if the driver could not make it.
    [[nodiscard]] bool complete() const { return complete_; }

    void bind() const { glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get()); }
    void bindAndClear(const std::array<float, 3>& background) const;
    /// While it is bound: see `clearDepths`.
    [[nodiscard]] bool clearDepth() { return clearDepths(depths_, width_, height_); }
    /// Feeds the current program's samplers `words` and `tags`.
    void feed(const GlProgram& program) const;

private:
    int width_;
    int height_;
    bool forScreen_;
    std::array<GlTexture, 2> planes_;
    GlTexture depths_;
    GlFramebuffer framebuffer_;
    bool complete_ = false;
};

/// A copy of the bottom left of a target, on its way from the GPU.
class TargetRead {
public:
    struct Texel {
        std::array<Word, 4> words{};
        Word tag = 0;
    };

    TargetRead(const RawTarget& target, int width, int height);

    [[nodiscard]] bool arrived() const { return fence_.passed(); }
    /// Bottom row first. It waits if they have not arrived.
    [[nodiscard]] std::vector<Texel> take() const;

private:
    std::size_t count_;
    GlBuffer buffer_;
    GlFence fence_;
};

}  // namespace fragscope
