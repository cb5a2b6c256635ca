#pragma once

#include <GLES3/gl3.h>

#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace fragscope {

[[nodiscard]] inline std::string textOfGl(GLenum name) {
    const auto* text = reinterpret_cast<const char*>(glGetString(name));
    return text ? text : "";
}

/// The one owner of a GL name.
template <typename Kind>
class GlName {
public:
    GlName() = default;
    explicit GlName(GLuint name) : name_(name) {}
    GlName(GlName&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlName& operator=(GlName&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlName() {
        if (name_ != 0) Kind::destroy(name_);
    }

    [[nodiscard]] static GlName create() {
        GLuint name = 0;
        Kind::generate(name);
        return GlName(name);
    }

    [[nodiscard]] GLuint get() const { return name_; }

private:
    GLuint name_ = 0;
};

struct GlTextureKind {
    static void generate(GLuint& name) { glGenTextures(1, &name); }
    static void destroy(GLuint name) { glDeleteTextures(1, &name); }
};
struct GlSamplerKind {
    static void generate(GLuint& name) { glGenSamplers(1, &name); }
    static void destroy(GLuint name) { glDeleteSamplers(1, &name); }
};
struct GlBufferKind {
    static void generate(GLuint& name) { glGenBuffers(1, &name); }
    static void destroy(GLuint name) { glDeleteBuffers(1, &name); }
};
struct GlFramebufferKind {
    static void generate(GLuint& name) { glGenFramebuffers(1, &name); }
    static void destroy(GLuint name) { glDeleteFramebuffers(1, &name); }
};
struct GlProgramKind {
    static void generate(GLuint& name) { name = glCreateProgram(); }
    static void destroy(GLuint name) { glDeleteProgram(name); }
};
struct GlShaderKind {
    static void destroy(GLuint name) { glDeleteShader(name); }
};

using GlTexture = GlName<GlTextureKind>;
using GlSampler = GlName<GlSamplerKind>;
using GlBuffer = GlName<GlBufferKind>;
using GlFramebuffer = GlName<GlFramebufferKind>;
using GlShader = GlName<GlShaderKind>;

/// Tells whether what is drawn between its making and `end` reaches any pixel.
class GlSampleQuery {
public:
    GlSampleQuery() { glBeginQuery(GL_ANY_SAMPLES_PASSED, name_.get()); }
    static void end() { glEndQuery(GL_ANY_SAMPLES_PASSED); }

    /// None until the driver knows.
    [[nodiscard]] std::optional<bool> foundAny() const {
        GLuint answer = 0;
        glGetQueryObjectuiv(name_.get(), GL_QUERY_RESULT_AVAILABLE, &answer);
        if (answer == 0) return std::nullopt;
        glGetQueryObjectuiv(name_.get(), GL_QUERY_RESULT, &answer);
        return answer != 0;
    }

private:
    struct Kind {
        static void generate(GLuint& name) { glGenQueries(1, &name); }
        static void destroy(GLuint name) { glDeleteQueries(1, &name); }
    };

    GlName<Kind> name_ = GlName<Kind>::create();
};

/// Tells when the driver has finished everything that was asked of it before.
class GlFence {
public:
    GlFence() : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) { glFlush(); }

    [[nodiscard]] bool passed() const {
        return !sync_ || glClientWaitSync(sync_.get(), 0, 0) != GL_TIMEOUT_EXPIRED;
    }

private:
    struct Delete {
        void operator()(GLsync sync) const { glDeleteSync(sync); }
    };

    std::unique_ptr<std::remove_pointer_t<GLsync>, Delete> sync_;
};

}  // namespace fragscope
