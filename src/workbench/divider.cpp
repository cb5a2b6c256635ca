#include "workbench/divider.h"

#include <algorithm>

#include "workbench/commands.h"

namespace fragscope {

std::optional<float> dragDivider(const char* id, Box box, int axis, Ui& ui) {
    ImGui::SetCursorScreenPos(box.min);
    ImGui::InvisibleButton(id, {std::max(box.size().x, 1.0F), std::max(box.size().y, 1.0F)});
    ui.mark("divider", id, box);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, ink::kBorder);
    }
    // The last move may come in the same frame as the release.
    if (!(ImGui::IsItemActive() || ImGui::IsItemDeactivated()) || isClick()) return {};
    return ImGui::GetMousePos()[axis];
}

float bracketPressed(ImGuiKeyChord modifiers) {
    if (chordPressed(modifiers | ImGuiKey_LeftBracket)) return -1;
    return chordPressed(modifiers | ImGuiKey_RightBracket) ? 1 : 0;
}

}  // namespace fragscope
