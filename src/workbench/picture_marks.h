#pragma once

// What is drawn over the picture. `stage` is where the Figure's stage lies in the window.

#include "figure/view.h"
#include "workbench/picture_texture.h"

namespace fragscope {

/// The crosshair; and once pixels are large, their grid, with the probed 2×2 quad outlined.
void drawWinnerMark(const Figure& figure, Ui& ui, Box stage);
void drawProbe(const Figure& figure, Box stage);
void drawLoupe(const Figure& figure, const PictureTexture& picture, Box stage);
void drawHandles(const Figure& figure, Ui& ui, Box stage);
void drawLegend(const Legend& legend, Ui& ui, Box stage);

}  // namespace fragscope
