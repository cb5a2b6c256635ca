#pragma once

#include "figure/figure.h"
#include "workbench/ui.h"

namespace fragscope {

/// A picture's histogram, whose range can be dragged or typed.
class PictureLevels {
public:
    /// Draws nothing for a picture that has no range.
    void draw(Figure& figure, Ui& ui, float width);

private:
    void takeDrag(Figure& figure, Box chart);
    void drawChart(Box chart, ValueRange range) const;

    /// It stays while the next is on its way, and during a drag, whose scale must hold still.
    std::optional<Histogram> histogram_;
    std::uint32_t revision_ = 0;
    std::optional<int> draggedEnd_;  // 0 for the low one.
};

/// A row of buttons, on the current line, for the channels of what is drawn. A scalar has none.
void drawChannelButtons(Figure& figure, Ui& ui);

}  // namespace fragscope
