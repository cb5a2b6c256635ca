#pragma once

#include <memory>
#include <string>

namespace fragscope {

/// A GLES 3.0 context, current on the thread that opened it. A program with a window of its own
/// needs none.
class GlContext {
public:
    struct Opened {
        std::unique_ptr<GlContext> context;
        std::string failure;  // Why there is none.
    };

#ifdef __EMSCRIPTEN__
    /// WebGL2 on a canvas, named by a selector or by a key of `specialHTMLTargets`.
    [[nodiscard]] static Opened open(const char* canvas);
#else
    /// Through EGL, with no window and no display server.
    [[nodiscard]] static Opened open();
#endif

    GlContext() = default;
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    virtual ~GlContext() = default;
};

/// Whether the browser has taken the current context away.
[[nodiscard]] bool contextIsLost();

/// The driver's name for what draws in the current context, where it gives one.
[[nodiscard]] std::string rendererName();

/// Whether the current context now tells, without blocking, when a program has been linked. Ask
/// again of a restored context, which has forgotten.
[[nodiscard]] bool enableBackgroundCompiling();

/// Whether the current context now has an extension, which is named without its `GL_`.
[[nodiscard]] bool enableExtension(const char* name);

}  // namespace fragscope
