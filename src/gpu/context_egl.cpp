#ifndef __EMSCRIPTEN__

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

#include "gpu/context.h"
#include "gpu/gl.h"

namespace fragscope {
namespace {

class EglContext final : public GlContext {
public:
    EglContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}
    ~EglContext() override {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

private:
    EGLDisplay display_;
    EGLContext context_;
};

}  // namespace

GlContext::Opened GlContext::open() {
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return {nullptr, "EGL found no graphics driver"};
    }
    constexpr std::array<EGLint, 3> kVersion{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    eglBindAPI(EGL_OPENGL_ES_API);
    EGLContext context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kVersion.data());
    auto owner = std::make_unique<EglContext>(display, context);
    if (context == EGL_NO_CONTEXT ||
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
        return {nullptr, "the graphics driver has no OpenGL ES 3.0"};
    }
    return {std::move(owner), {}};
}

bool contextIsLost() { return false; }

std::string rendererName() { return textOfGl(GL_RENDERER); }

bool enableBackgroundCompiling() { return false; }

bool enableExtension(const char* name) {
    return (textOfGl(GL_EXTENSIONS) + " ").find("GL_" + std::string(name) + " ") !=
           std::string::npos;
}

}  // namespace fragscope

#endif
