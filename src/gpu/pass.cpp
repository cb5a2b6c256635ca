#include "gpu/pass.h"

#include <algorithm>
#include <cmath>

#include "draw/clock.h"
#include "gpu/uniforms.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// `viewport` comes as the place of the whole frame, which a trial makes smaller.
[[gnu::noinline]] void narrowToViewport(const Inputs& inputs, Rect& viewport, Rect& scissor) {
    const auto placed = [&, frame = viewport](const Rect& rect) {
        const auto across = [&](std::int64_t x) {
            return static_cast<int>(x * frame.width / inputs.width);
        };
        const auto up = [&](std::int64_t y) {
            return static_cast<int>(y * frame.height / inputs.height);
        };
        return Rect{frame.x + across(rect.x), frame.y + up(rect.y), across(rect.width),
                    up(rect.height)};
    };
    scissor = intersectionOf(scissor, placed(*inputs.fixed.scissor));
    viewport = placed(inputs.fixed.viewport.value_or(inputs.frame()));
}

}  // namespace
}  // namespace deferred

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
    if (code_.instances) glUniform1i(program.locate("fs_signs"), GL_FALSE);
    feedUniforms(program, code_.bindings, inputs, textures);
    return program;
}

std::uint32_t ShaderPass::primitivesOf(const Inputs& inputs) const {
    return code_.instances
               ? std::min(*code_.instances * inputs.mesh->primitiveCount(), inputs.draw.primitives)
               : 2;
}

void ShaderPass::draw(const Inputs& inputs, MeshCache& meshes, Rect viewport, Rect scissor,
                      PrimitiveRange range) const {
    if (inputs.fixed.scissor) narrowToViewport(inputs, viewport, scissor);
    beginDraw(viewport, scissor, inputs.fixed, code_.hasDepth);
    if (code_.instances) {
        meshes.draw(inputs.mesh, code_, *program_, range, false);
    } else {
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    endDraw();
}

GlSampleQuery ShaderPass::audit(const Inputs& inputs, MeshCache& meshes,
                                PrimitiveRange range) const {
    GlSampleQuery query;
    glUniform1i(program_->locate("fs_audits"), GL_TRUE);
    beginDraw({0, 0, 1, 1}, {0, 0, 1, 1});
    if (code_.instances) {
        meshes.draw(inputs.mesh, code_, *program_, range, true);
    } else {
        glDrawArrays(GL_POINTS, 0, 4);
    }
    endDraw();
    glUniform1i(program_->locate("fs_audits"), GL_FALSE);
    GlSampleQuery::end();
    return query;
}

// A mesh's first slices allow for the worst overdraw, which need not be paid again at every edit.
void ShaderPass::learnFrom(const ShaderPass& other) {
    const GpuCode& known = other.code_;
    if (code_.instances && code_.instances == known.instances && code_.vertex == known.vertex &&
        std::isfinite(known.worstCost)) {
        pace_.allow(other.pace_.pixels() * std::min(known.worstCost / code_.worstCost, 1.0));
    }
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
