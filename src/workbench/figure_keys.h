#pragma once

// The keys that are no command's: they go to the Figure, and through it to a shader that reads
// them.

#include <imgui.h>

#include "session/session.h"

namespace fragscope {

/// Whether a field, a menu or a drag has the keys that are pressed with these modifiers.
[[nodiscard]] bool keysAreTaken(ImGuiKeyChord modifiers);
/// Whether the shader gets this chord just now, in place of any command.
[[nodiscard]] bool shaderTakes(const Session& session, ImGuiKeyChord chord);
void giveKeysToFigure(Session& session);

}  // namespace fragscope
