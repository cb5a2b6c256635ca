#pragma once

#include "workbench/ui.h"

namespace fragscope {

/// A strip that is dragged along an axis. Returns where its middle has been dragged to, if it has.
[[nodiscard]] std::optional<float> dragDivider(const char* id, Box box, int axis, Ui& ui);

/// -1 if `[` was pressed with these modifiers, 1 for `]`, and otherwise 0.
[[nodiscard]] float bracketPressed(ImGuiKeyChord modifiers = 0);

}  // namespace fragscope
