#pragma once

// What can be done to a Session by name. Menus, keys, buttons and the list of shortcuts all read
// one table.

#include <functional>

#include "session/session.h"
#include "workbench/ui.h"

namespace fragscope {

/// Whether exactly these modifiers are held and the key went down, outside any text field.
[[nodiscard]] bool chordPressed(ImGuiKeyChord chord);
/// The same for Ctrl and the key, which also works while a number is being typed.
[[nodiscard]] bool fileChordPressed(ImGuiKey key, const Ui& ui);
/// Runs the commands whose keys were pressed, and gives the other keys to the Figure.
void takeKeys(Session& session);
void drawCommandMenus(Session& session, Ui& ui);
/// In a row, those of one menu that have a button.
void drawCommandButtons(std::string_view menu, Session& session, Ui& ui);
/// What can be done to the selected nodes. `offer` draws one action, and says if it was picked.
void drawSelectionActions(GraphSession& graph, const std::function<bool(const char*)>& offer);
void drawShortcutList(Ui& ui);

}  // namespace fragscope
