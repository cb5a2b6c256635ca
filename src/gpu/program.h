#pragma once

#include <string>

#include "draw/fixed_state.h"
#include "gpu/gl.h"
#include "gpu/gpu.h"

namespace fragscope {

/// A linked pair of stages. Making one only starts the driver's compiler.
class GlProgram {
public:
    GlProgram(const char* vertex, const char* fragment);

    /// Waits for the compiler, unless the driver has KHR_parallel_shader_compile and `poll` is set.
    GpuStatus status(bool poll = false);
    /// Whether `status` has said so.
    [[nodiscard]] bool isLinked() const { return status_ == GpuStatus::Done; }
    /// The compiler's first complaint.
    [[nodiscard]] std::string log() const;

    void use() const { glUseProgram(name_.get()); }
    [[nodiscard]] GLint locate(const char* uniform) const {
        return glGetUniformLocation(name_.get(), uniform);
    }

private:
    GlName<GlProgramKind> name_;
    GlShader vertex_;
    GlShader fragment_;
    GpuStatus status_ = GpuStatus::Working;
};

/// Whoever shares the context may have left any state behind, so this sets all that matters to a
/// draw, and `endDraw` leaves nothing on.
void beginDraw(Rect viewport, Rect scissor, const FixedState& fixed = {}, bool depth = false);
void endDraw();
/// Draws the current program's strip into the current framebuffer.
void drawStrip(Rect viewport, Rect scissor);

}  // namespace fragscope
