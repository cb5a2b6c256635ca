#pragma once

#include <memory>
#include <vector>

#include "workbench/pane.h"

namespace fragscope {

/// Puts a Session's panes in the window. A wide one has four quarters, with dividers that can be
/// dragged and that keep their shares as it is resized; a narrow one has the picture above the
/// rest.
class Layout {
public:
    Layout(const PictureTexture& picture, bool forGraph);

    /// Returns whether some pane has work left.
    bool draw(Session& session, Ui& ui, Box area);

private:
    /// Panes that take turns in one place.
    struct Group {
        std::vector<Pane*> panes;
        std::size_t front = 0;
    };

    Pane* keep(std::unique_ptr<Pane> pane);
    bool drawGroup(Group& group, Box box, Session& session, Ui& ui);
    static void drawTabs(Group& group, const Session& session, Ui& ui);

    std::vector<std::unique_ptr<Pane>> panes_;
    Group topLeft_;
    Group bottomLeft_;
    Group topRight_;
    Group bottomRight_;
    Group narrow_;
    float leftShare_ = 0.35F;
    float topLeftShare_ = 0.6F;
    float topRightShare_;
    std::vector<Pane*> shown_;
    std::vector<Pane*> shownBefore_;
};

}  // namespace fragscope
