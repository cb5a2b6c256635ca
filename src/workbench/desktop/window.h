#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "workbench/workbench.h"

struct GLFWwindow;

namespace fragscope {

/// A GLFW window whose GLES 3 context is current.
class Window {
public:
    struct Opened {
        std::unique_ptr<Window> window;
        std::string failure;  // Why there is none.
    };

    /// `scale` is device pixels to a point; by default the monitor's.
    [[nodiscard]] static Opened open(std::optional<float> scale);
    Window(GLFWwindow* handle, std::optional<float> scale) : handle_(handle), scale_(scale) {}
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Between these two, its input goes to Dear ImGui, whose context must exist.
    void attach(Ui& ui);
    static void detach();

    /// Waits at most `seconds` for input. Returns whether any came.
    bool awaitInput(double seconds);
    /// Returns whether the workbench wants another frame.
    bool draw(Workbench& workbench, double seconds);
    void setTitle(const std::string& title);
    /// Each tells of one request once.
    [[nodiscard]] bool takeCloseRequest();
    [[nodiscard]] std::vector<std::string> takeDroppedPaths();

private:
    [[nodiscard]] float pixelRatio() const;

    GLFWwindow* handle_;
    std::optional<float> scale_;
    Ui* workbenchUi_ = nullptr;
    std::string title_;
    std::vector<std::string> dropped_;
    bool stirred_ = false;
};

}  // namespace fragscope
