#include "gpu/pass.h"

#include <algorithm>

#include "draw/clock.h"
#include "gpu/uniforms.h"

namespace fragscope {

ShaderPass::ShaderPass(GpuCode code, bool compilesInBackground)
    : code_(std::move(code)), compilesInBackground_(compilesInBackground), pace_(code_.worstCost) {
    if (code_.refusal.empty()) program_.emplace(code_.vertex.c_str(), code_.fragment.c_str());
}

GpuStatus ShaderPass::status() {
    return program_ ? program_->status(compilesInBackground_) : GpuStatus::Failed;
}

std::string ShaderPass::failure() const {
    return program_ ? "the GPU's driver refused the shader (" + program_->log() + ")"
                    : code_.refusal;
}

const GlProgram& ShaderPass::use(const Inputs& inputs, TextureCache& textures, Pixel origin,
                                 Pixel quadStride) {
    const GlProgram& program = *program_;
    program.use();
    glUniform4i(program.locate("fs_place"), origin.x, origin.y, quadStride.x, quadStride.y);
    glUniform2f(program.locate("fs_size"), static_cast<float>(inputs.width),
                static_cast<float>(inputs.height));
    glUniform2i(program.locate("fs_loops"),
                static_cast<GLint>(std::min<std::uint32_t>(inputs.loopBudget, INT32_MAX)), 2);
    feedUniforms(program, code_.bindings, inputs, textures);
    return program;
}

std::optional<double> ShaderPass::busySeconds() {
    if (!slice_) return std::nullopt;
    if (!slice_->passed()) return pace_.stillRunning(steadySeconds());
    pace_.ended(steadySeconds());
    slice_.reset();
    return std::nullopt;
}

void ShaderPass::timeSlice(double pixels) {
    queuedPixels_ = pixels + (slice_ ? queuedPixels_ : 0);
    if (slice_) return;
    // The clock starts first, because a software driver may do the work while it makes the fence.
    pace_.begin(pixels, steadySeconds());
    slice_.emplace();
}

}  // namespace fragscope
