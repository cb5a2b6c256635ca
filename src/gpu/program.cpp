#include "gpu/program.h"

#include <array>

namespace fragscope {
namespace {

constexpr GLenum kCompletionStatus = 0x91B1;

GlShader compileStage(GLenum stage, const char* source) {
    GlShader shader(glCreateShader(stage));
    glShaderSource(shader.get(), 1, &source, nullptr);
    glCompileShader(shader.get());
    return shader;
}

}  // namespace

GlProgram::GlProgram(const char* vertex, const char* fragment)
    : name_(GlName<GlProgramKind>::create()),
      vertex_(compileStage(GL_VERTEX_SHADER, vertex)),
      fragment_(compileStage(GL_FRAGMENT_SHADER, fragment)) {
    glAttachShader(name_.get(), vertex_.get());
    glAttachShader(name_.get(), fragment_.get());
    glLinkProgram(name_.get());
}

GpuStatus GlProgram::status(bool poll) {
    if (status_ != GpuStatus::Working) return status_;
    GLint answer = GL_TRUE;
    if (poll) glGetProgramiv(name_.get(), kCompletionStatus, &answer);
    if (answer == GL_FALSE) return status_;
    glGetProgramiv(name_.get(), GL_LINK_STATUS, &answer);
    return status_ = answer != GL_FALSE ? GpuStatus::Done : GpuStatus::Failed;
}

std::string GlProgram::log() const {
    std::array<char, 512> text{};
    glGetProgramInfoLog(name_.get(), text.size(), nullptr, text.data());
    for (const GlShader* shader : {&vertex_, &fragment_}) {
        GLint compiled = GL_FALSE;
        glGetShaderiv(shader->get(), GL_COMPILE_STATUS, &compiled);
        if (compiled != GL_FALSE) continue;
        glGetShaderInfoLog(shader->get(), text.size(), nullptr, text.data());
    }
    const std::string_view lines = text.data();
    const std::size_t error = lines.find("error");
    const std::size_t start = error == std::string_view::npos ? 0 : error;
    return std::string(lines.substr(start, lines.find('\n', start) - start));
}

void beginDraw(Rect viewport, Rect scissor, const FixedState& fixed, bool depth) {
    for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER}) {
        glDisable(feature);
    }
    glFrontFace(fixed.frontIsClockwise ? GL_CW : GL_CCW);
    if (fixed.culling != Culling::None) {
        glEnable(GL_CULL_FACE);
        glCullFace(fixed.culling == Culling::Back ? GL_BACK : GL_FRONT);
    }
    if (depth) {
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(fixed.firstOfEqualsWins ? GL_LESS : GL_LEQUAL);
    }
    glBindVertexArray(0);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(scissor.x, scissor.y, scissor.width, scissor.height);
}

void endDraw() {
    for (const GLenum feature : {GL_SCISSOR_TEST, GL_CULL_FACE, GL_DEPTH_TEST}) glDisable(feature);
}

void drawStrip(Rect viewport, Rect scissor) {
    beginDraw(viewport, scissor);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    endDraw();
}

}  // namespace fragscope
