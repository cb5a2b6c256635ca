#ifdef __EMSCRIPTEN__

#include <emscripten/html5_webgl.h>

#include "gpu/context.h"
#include "gpu/gl.h"

namespace fragscope {
namespace {

class WebGlContext final : public GlContext {
public:
    explicit WebGlContext(EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle) : handle_(handle) {}
    ~WebGlContext() override { emscripten_webgl_destroy_context(handle_); }

private:
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle_;
};

}  // namespace

GlContext::Opened GlContext::open(const char* canvas) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.depth = false;
    attributes.antialias = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle =
        emscripten_webgl_create_context(canvas, &attributes);
    if (handle == 0) return {nullptr, "this browser has no WebGL2"};
    emscripten_webgl_make_context_current(handle);
    return {std::make_unique<WebGlContext>(handle), {}};
}

bool contextIsLost() {
    return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context());
}

std::string rendererName() {
    // Firefox tells in the ordinary way, and warns of the extension that the others need.
    constexpr GLenum kUnmaskedRenderer = 0x9246;
    std::string name = textOfGl(GL_RENDERER);
    const bool masked = name == "WebKit WebGL" && enableExtension("WEBGL_debug_renderer_info");
    return masked ? textOfGl(kUnmaskedRenderer) : name;
}

bool enableBackgroundCompiling() { return enableExtension("KHR_parallel_shader_compile"); }

bool enableExtension(const char* name) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
}

}  // namespace fragscope

#endif
