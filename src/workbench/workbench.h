#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>

#include "workbench/layout.h"
#include "workbench/picture_texture.h"
#include "workbench/welcome.h"

namespace fragscope {

/// What differs between the desktop and a page: where files come from and go.
class Host {
public:
    virtual ~Host() = default;
    /// Adds to the File menu.
    virtual void drawFileItems(Ui& /*ui*/) {}
    /// Called once a frame, for its own keys and dialogs.
    virtual void drawDialogs(Ui& /*ui*/) {}
    /// The workbench itself opened a lesson or a new graph.
    virtual void documentReplaced() = 0;
};

/// The whole interface. The host makes a GLES 3 context current before it, feeds Dear ImGui its
/// input, and calls `frame`.
class Workbench {
public:
    explicit Workbench(Host& host);
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;
    ~Workbench();

    /// Not during a frame: see `afterAsking`.
    void open(Document document);
    /// Back to the lessons. Not during a frame either.
    void close();
    /// A new version of what is open. It keeps the pixel, the line and the uniforms.
    void reload(Document document);
    /// Runs `action` before the next frame, once the user has agreed to lose any unsaved changes.
    void afterAsking(std::function<void()> action);
    /// It stays until it is dismissed, something loads, or a fault of the graph that it quotes is
    /// mended. An empty one takes it away.
    void showProblem(std::string problem);

    /// Draws into framebuffer 0. Returns whether it wants another frame even if nothing happens.
    bool frame(glm::ivec2 pixels, float pixelRatio, double seconds);

    /// For a host that feeds Dear ImGui by itself.
    [[nodiscard]] ImGuiIO& input();
    /// Whether some of that may be left for another frame.
    [[nodiscard]] bool inputWaits() const { return inputWaits_; }

    [[nodiscard]] const Ui& ui() const { return ui_; }
    [[nodiscard]] Ui& ui() { return ui_; }
    /// Null while the lessons are offered.
    [[nodiscard]] Session* session() { return open_ ? &open_->session : nullptr; }
    [[nodiscard]] const Session* session() const { return open_ ? &open_->session : nullptr; }
    [[nodiscard]] const std::string& name() const { return name_; }
    void rename(std::string name) { name_ = std::move(name); }
    /// As `openLesson` takes it. Empty unless what is open began as a lesson.
    [[nodiscard]] const std::string& lesson() const { return lesson_; }
    /// Goes up with each step of a graph, each undoing, and each value that is set in a shader.
    [[nodiscard]] std::uint32_t edits() const;
    [[nodiscard]] bool unsaved() const;
    void markSaved(std::string name);

private:
    struct Opened {
        Opened(Gpu& gpu, bool graph) : session(&picture, &gpu), layout(picture, graph) {}

        PictureTexture picture;
        Session session;
        Layout layout;
        std::uint32_t valuesSet = 0;
        bool settingValue = false;
        bool laidOut = false;
    };

    bool drawWindow(double seconds);
    void drawMenuBar();
    void drawClock();
    void drawProblem();
    void drawStatusBar(double seconds);

    void drawModals();
    /// All that the user can change of a shader here, apart from how it is looked at.
    using Values =
        std::tuple<UniformValues, decltype(FigureState::textures), decltype(HostState::mouse),
                   std::string, decltype(FigureState::input)>;
    [[nodiscard]] Values shaderValues() const;
    void finishEdit(const Values& before);
    [[nodiscard]] std::span<const GraphFault> faults() const;
    void replaceWith(std::optional<Document> document);

    Host* host_;
    Gpu gpu_;
    Ui ui_;
    std::unique_ptr<Opened> open_;
    std::string name_;
    std::string lesson_;
    std::optional<Graph> saved_;
    Welcome welcome_;

    std::function<void()> pending_;
    bool asking_ = false;
    bool listingShortcuts_ = false;
    bool inputWaits_ = false;
    bool wasActive_ = false;  // Some widget was, at the end of the last frame.
    std::string problem_;
    std::string quotedFault_;
    std::string status_;
    double statusSeconds_ = 0;
};

}  // namespace fragscope
