#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "session/session.h"
#include "workbench/ui.h"

namespace fragscope {

class PictureTexture;

/// A view of a Session, which fills the current Dear ImGui window.
class Pane {
public:
    virtual ~Pane() = default;

    [[nodiscard]] virtual const char* title() const = 0;
    /// Whether it reaches its window's edges and does its own scrolling.
    [[nodiscard]] virtual bool bare() const { return false; }
    /// Whether it has a tab, when it is not in front.
    [[nodiscard]] virtual bool suits(const Session& /*session*/) const { return true; }
    /// Returns whether it has work left for the next frame.
    virtual bool draw(Session& session, Ui& ui) = 0;
    /// Another pane has taken its place.
    virtual void leave(Session& /*session*/) {}
};

[[nodiscard]] std::unique_ptr<Pane> makePicturePane(const PictureTexture& picture);
[[nodiscard]] std::unique_ptr<Pane> makeCodePane();
[[nodiscard]] std::unique_ptr<Pane> makeUniformsPane();
[[nodiscard]] std::unique_ptr<Pane> makeQuadPane();
[[nodiscard]] std::unique_ptr<Pane> makeLocalsPane();
[[nodiscard]] std::unique_ptr<Pane> makeWatchPane();
/// Between them they offer every tool, or for a graph those that suit one.
[[nodiscard]] std::vector<std::unique_ptr<Pane>> makeToolPanes(bool forGraph);
/// Of the one that shows this tool.
[[nodiscard]] std::string_view paneTitleOf(const ToolKind& tool);
[[nodiscard]] std::unique_ptr<Pane> makeGraphPane();
[[nodiscard]] std::unique_ptr<Pane> makeNodePane();

}  // namespace fragscope
