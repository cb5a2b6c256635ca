#pragma once

// Under the picture of a shader that remembers: its passes, and the way through its frames.

#include "session/session.h"
#include "workbench/ui.h"

namespace fragscope {

/// Zero if the figure has no use for one.
[[nodiscard]] float frameBarHeight(const Figure& figure);
void drawFrameBar(Session& session, Ui& ui, Box box);

}  // namespace fragscope
