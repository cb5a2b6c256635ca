#pragma once

// The drawings in a tool's answer.

#include "tools/tool_view.h"
#include "workbench/ui.h"

namespace fragscope {

/// Each level's texels as they lie in the image, with their weights.
void drawTexels(const std::vector<TexelGrid>& grids, Ui& ui);

// These fill what is left of the current window.

/// `at` is the point to mark.
void drawPlot(const Plot& plot, int at, Ui& ui);
/// The ray from the side, with a circle for the distance that each step was told is clear. Returns
/// the iteration whose step was clicked.
[[nodiscard]] std::optional<std::uint32_t> drawMarch(const RayMarch& march,
                                                     std::optional<std::uint32_t> pinned, Ui& ui);

/// Over the picture, whose stage lies at `stage`.
void drawFieldShape(const FieldShape& shape, Ui& ui, Box stage);

}  // namespace fragscope
