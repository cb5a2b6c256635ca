#pragma once

// Where the node editor's parts lie, and how they look. Canvas points are the ones saved in files.

#include <span>

#include "session/graph_session.h"
#include "workbench/picture_texture.h"

namespace fragscope {

inline constexpr ImVec2 kNodeSize{132, 122};
inline constexpr CanvasPoint kNodeSpacing{184, 140};
inline constexpr float kThumbnailSide = 66;

/// The window's point for a canvas point is `origin + point * zoom`.
struct CanvasView {
    ImVec2 origin;
    float zoom = 1;

    [[nodiscard]] CanvasPoint canvasFromWindow(ImVec2 point) const;
    [[nodiscard]] Box boxOf(const Node& node) const;
    [[nodiscard]] ImVec2 outputPin(const Node& node) const;
    /// By the input's place among its type's.
    [[nodiscard]] ImVec2 inputPin(const Node& node, std::size_t index) const;
};

void drawCanvasGrid(const CanvasView& view, Box area);
void drawWire(ImVec2 from, ImVec2 to, bool lit, float zoom);
void drawWires(const GraphSession& session, const CanvasView& view, Box area);
void drawNode(const GraphSession& session, NodeId id, const PictureTexture* thumbnail,
              const CanvasView& view, Ui& ui);

}  // namespace fragscope
