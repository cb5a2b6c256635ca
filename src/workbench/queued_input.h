#pragma once

// Dear ImGui lets quick input in over several frames, so that no press goes unseen. It ends a
// frame's share just before a key or a button would change for the second time.

#include <imgui.h>

namespace fragscope {

/// Whether this frame took any input. If it took none, then none is waiting.
[[nodiscard]] bool frameTookInput(ImVec2 pointerBefore);

/// Call it before giving Dear ImGui a change of Ctrl or Shift. In a slow frame, a modifier could
/// otherwise be let go just after a key went down, and the key would seem to have come alone.
void holdBackLaterInput();

}  // namespace fragscope
