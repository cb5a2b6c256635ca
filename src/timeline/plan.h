#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "eval/evaluator.h"
#include "gpu/buffers.h"
#include "program/pass.h"

namespace fragscope {
inline namespace deferred {

/// A pass that draws into a buffer.
struct BufferPass {
    std::string name;
    std::shared_ptr<const Shader> shader;
    std::shared_ptr<Evaluator> evaluator;
    /// What is the same in every frame: its size, its images and its uniforms' defaults.
    Inputs inputs;
    BufferForm form;
    /// Shadertoy draws into two pictures by turns, so a pixel that the shader leaves keeps what it
    /// had two frames before. If not, it gets zeros.
    bool keepsLeftPixels = false;

    [[nodiscard]] bool keepsOlder() const { return keepsLeftPixels || name == kBackbufferPass; }
};

/// All that the buffers depend on, apart from the reader's input.
struct Plan {
    std::vector<BufferPass> passes;  // In the order in which they run.
    Date date{};                     // Of frame 0. If it is all zeros, it stays so.
};

/// One buffer between two frames.
struct Buffer {
    std::shared_ptr<const TextureImage> latest;
    std::shared_ptr<const TextureImage> older{};  // Only if it `keepsOlder`. Null for zeros.
};

/// One for each pass of a Plan. No picture ever changes, so keeping a copy costs no drawing.
using Buffers = std::vector<Buffer>;

/// What a pass reads in a frame: that frame's pictures of the passes before it, and the last
/// frame's of the others. Any `pass` past the last stands for Image.
[[nodiscard]] inline Buffers buffersReadBy(std::size_t pass, Buffers before, const Buffers& after) {
    std::copy_n(after.begin(), std::min(pass, after.size()), before.begin());
    return before;
}

}  // namespace deferred
}  // namespace fragscope
