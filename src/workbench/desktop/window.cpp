#include "window.h"

#include <GLES3/gl32.h>
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "workbench/queued_input.h"

namespace fragscope {
namespace {

constexpr int kStartWidth = 1440;
constexpr int kStartHeight = 900;
#ifdef NDEBUG
constexpr bool kReportsGlErrors = false;
#else
constexpr bool kReportsGlErrors = true;
#endif

std::string glfwFailure() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description ? std::string(" (") + description + ")" : "";
}

/// The driver calls back from inside the faulty call, so a breakpoint here shows who made it.
void GL_APIENTRY printGlError(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                              GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
    if (type == GL_DEBUG_TYPE_ERROR)
        std::cerr << "fragscope-workbench: GL error: " << message << '\n';
}

void reportGlErrors() {
    if (glfwExtensionSupported("GL_KHR_debug") == GLFW_FALSE) {
        std::cerr
            << "fragscope-workbench: this driver has no GL_KHR_debug, so GL errors go unreported\n";
        return;
    }
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    const auto listen = reinterpret_cast<PFNGLDEBUGMESSAGECALLBACKPROC>(
        glfwGetProcAddress("glDebugMessageCallbackKHR"));
    listen(printGlError, nullptr);
}

Window& windowOf(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

}  // namespace

Window::Opened Window::open(std::optional<float> scale) {
    if (glfwInit() == GLFW_FALSE) {
        return {nullptr, "there is no display to open a window on" + glfwFailure() +
                             "; `fragscope probe` and `fragscope render` need none"};
    }
    float ratio = scale.value_or(1);
    glm::ivec2 room(INT32_MAX);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        if (!scale) glfwGetMonitorContentScale(monitor, &ratio, nullptr);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, kReportsGlErrors);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    GLFWwindow* handle = glfwCreateWindow(std::min(static_cast<int>(kStartWidth * ratio), room.x),
                                          std::min(static_cast<int>(kStartHeight * ratio), room.y),
                                          "Fragscope workbench", nullptr, nullptr);
    if (!handle) {
        std::string failure = "the display has no OpenGL ES 3.0" + glfwFailure();
        glfwTerminate();
        return {nullptr, std::move(failure)};
    }
    glfwSetWindowSizeLimits(handle, 360, 420, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    if (kReportsGlErrors) reportGlErrors();
    return {std::make_unique<Window>(handle, scale), {}};
}

Window::~Window() { glfwTerminate(); }

float Window::pixelRatio() const {
    float ratio = 1;
    glfwGetWindowContentScale(handle_, &ratio, nullptr);
    return scale_.value_or(ratio);
}

void Window::attach(Ui& ui) {
    workbenchUi_ = &ui;
    glfwSetWindowUserPointer(handle_, this);
    // Set first, so that Dear ImGui's own callbacks go on to call these.
    constexpr auto kStir = [](GLFWwindow* handle, auto... /*details*/) {
        windowOf(handle).stirred_ = true;
    };
    glfwSetWindowFocusCallback(handle_, kStir);
    glfwSetCursorEnterCallback(handle_, kStir);
    glfwSetCursorPosCallback(handle_, kStir);
    glfwSetMouseButtonCallback(handle_, kStir);
    glfwSetScrollCallback(handle_, kStir);
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, auto... /*details*/) {
        if (key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER) holdBackLaterInput();
        windowOf(handle).stirred_ = true;
    });
    glfwSetWindowRefreshCallback(handle_, kStir);
    glfwSetFramebufferSizeCallback(handle_, kStir);
    glfwSetWindowCloseCallback(handle_, kStir);
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        windowOf(handle).dropped_.assign(paths, paths + count);
        windowOf(handle).stirred_ = true;
    });
    ImGui_ImplGlfw_InitForOpenGL(handle_, true);
    // The interface is laid out in points, but X11 and Windows report the pointer in pixels.
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        int width = 1;
        int pixels = 1;
        glfwGetWindowSize(handle, &width, nullptr);
        glfwGetFramebufferSize(handle, &pixels, nullptr);
        const double scale = 1.0 * pixels / std::max(width, 1) / windowOf(handle).pixelRatio();
        ImGui_ImplGlfw_CursorPosCallback(handle, x * scale, y * scale);
        windowOf(handle).workbenchUi_->exactPointer = toImGui({x * scale, y * scale});
    });
}

void Window::detach() { ImGui_ImplGlfw_Shutdown(); }

bool Window::awaitInput(double seconds) {
    glfwWaitEventsTimeout(seconds);
    return std::exchange(stirred_, false);
}

bool Window::draw(Workbench& workbench, double seconds) {
    glm::ivec2 pixels(0);
    glfwGetFramebufferSize(handle_, &pixels.x, &pixels.y);
    if (pixels.x == 0 || pixels.y == 0) return false;
    ImGui_ImplGlfw_NewFrame();
    const bool busy = workbench.frame(pixels, pixelRatio(), seconds);
    glfwSwapBuffers(handle_);
    return busy;
}

void Window::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

bool Window::takeCloseRequest() {
    const bool asked = glfwWindowShouldClose(handle_) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    return asked;
}

std::vector<std::string> Window::takeDroppedPaths() { return std::exchange(dropped_, {}); }

}  // namespace fragscope
