#pragma once

// The drawings in a tool's answer.

#include "tools/tool_view.h"
#include "workbench/ui.h"

namespace fragscope {

/// Each level's texels as they lie in the image, with their weights.
void drawTexels(const std::vector<TexelGrid>& grids, Ui& ui);

// These fill what is left of the current window.

/// Along the row, with the pixel `at` marked; or else from the first of `frames` to the last.
void drawPlot(const Plot& plot, int at, std::optional<std::array<int, 2>> frames, Ui& ui);
/// The ray from the side, with a circle for the distance that each step was told is clear. Returns
/// the iteration whose step was clicked.
[[nodiscard]] std::optional<std::uint32_t> drawMarch(const RayMarch& march,
                                                     std::optional<std::uint32_t> pinned, Ui& ui);

/// Over the picture, whose stage lies at `stage`.
void drawFieldShape(const FieldShape& shape, Ui& ui, Box stage);

}  // namespace fragscope
