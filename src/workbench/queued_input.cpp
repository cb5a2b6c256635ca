#include "workbench/queued_input.h"

namespace fragscope {

bool frameTookInput(ImVec2 pointerBefore) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MousePos.x != pointerBefore.x || io.MousePos.y != pointerBefore.y) return true;
    // The mouse's buttons are among the keys.
    for (int code = ImGuiKey_NamedKey_BEGIN; code < ImGuiKey_NamedKey_END; ++code) {
        const auto key = static_cast<ImGuiKey>(code);
        if (ImGui::IsKeyPressed(key, false) || ImGui::IsKeyReleased(key)) return true;
    }
    return !io.InputQueueCharacters.empty() || io.MouseWheel != 0 || io.MouseWheelH != 0;
}

void holdBackLaterInput() {
    // Nothing here uses this key, and its second change ends the frame's share.
    ImGui::GetIO().AddKeyEvent(ImGuiKey_F24, true);
    ImGui::GetIO().AddKeyEvent(ImGuiKey_F24, false);
}

}  // namespace fragscope
