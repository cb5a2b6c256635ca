#pragma once

#include "diagram/sheet.h"
#include "figure/winner_view.h"

namespace fragscope {

/// One mark for the outline, and one for each corner that is numbered.
void drawWinner(const WinnerMark& winner, Sheet& sheet);

}  // namespace fragscope
