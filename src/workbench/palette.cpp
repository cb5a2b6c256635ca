#include "workbench/palette.h"

#include <imgui_stdlib.h>

#include <algorithm>

namespace fragscope {

void NodePalette::open(ImVec2 corner) {
    corner_ = corner;
    query_.clear();
    highlighted_ = 0;
    ImGui::OpenPopup("palette");
}

const NodeType* NodePalette::draw(Ui& ui) {
    if (!ImGui::IsPopupOpen("palette")) return nullptr;
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    const ImVec2 size(260, std::min(400.0F, room.y));
    ImGui::SetNextWindowPos(
        {std::min(corner_.x, room.x - size.x), std::min(corner_.y, room.y - size.y)});
    ImGui::SetNextWindowSize(size);
    if (!ImGui::BeginPopup("palette")) return nullptr;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputTextWithHint("##search", "Search nodes", &query_,
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    if (ImGui::IsItemEdited()) highlighted_ = 0;
    ui.markLastItem("search", ImGui::IsItemActive() ? "" : "idle", query_);

    const std::vector<const NodeType*> types = searchNodeTypes(query_);
    const int arrow =
        ImGui::IsKeyPressed(ImGuiKey_DownArrow) - ImGui::IsKeyPressed(ImGuiKey_UpArrow);
    highlighted_ =
        std::clamp(highlighted_ + arrow, 0, std::max(static_cast<int>(types.size()) - 1, 0));
    const NodeType* picked = entered && !types.empty() ? types[highlighted_] : nullptr;
    const NodeType* described = types.empty() ? nullptr : types[highlighted_];

    ImGui::BeginChild("types", {0, -2 * ImGui::GetTextLineHeight() - 8});
    for (int i = 0; i < std::ssize(types); ++i) {
        const NodeType& type = *types[i];
        if (query_.empty() && (i == 0 || types[i - 1]->category != type.category)) {
            ImGui::PushStyleColor(ImGuiCol_Text, ink::kMuted);
            ImGui::SeparatorText(std::string(categoryName(type.category)).c_str());
            ImGui::PopStyleColor();
        }
        if (ImGui::Selectable(("  " + std::string(type.title)).c_str(), i == highlighted_))
            picked = &type;
        ui.markLastItem("type", type.name);
        if (ImGui::IsItemHovered()) described = &type;
        if (arrow != 0 && i == highlighted_) ImGui::SetScrollHereY();
    }
    ImGui::EndChild();
    paragraph(described ? described->summary : "No node matches.");
    if (picked || ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return picked;
}

}  // namespace fragscope
