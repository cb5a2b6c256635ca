#include "workbench/ui.h"

#include <algorithm>
#include <cfloat>
#include <nlohmann/json.hpp>

namespace fragscope {

void Ui::beginFrame() {
    marks_.clear();
    numbers.beginFrame();
    // A menu or a dialog keeps the wheel to itself.
    scrollsUp_ = scrollsDown_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void Ui::noteScrolling() {
    if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                                ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
        return;
    scrollsUp_ = scrollsUp_ || ImGui::GetScrollY() > 0;
    scrollsDown_ = scrollsDown_ || ImGui::GetScrollY() < ImGui::GetScrollMaxY();
}

void Ui::mark(std::string_view kind, std::string_view which, Box box, std::string_view text) {
    if (!reporting_) return;
    Mark& named = marks_[std::string(kind) + (which.empty() ? "" : " ") + std::string(which)];
    named.box = box;
    if (!named.text.empty() && !text.empty()) named.text += '\n';
    named.text += text;
}

std::string Ui::report() const {
    nlohmann::json all = nlohmann::json::object();
    for (const auto& [name, mark] : marks_) {
        const Box& box = mark.box;
        all[name] = {{"box", {box.min.x, box.min.y, box.size().x, box.size().y}},
                     {"text", mark.text}};
    }
    return all.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void Ui::markLastItem(std::string_view kind, std::string_view which, std::string_view text) {
    // A window that is appearing has not found its size and place yet.
    if (ImGui::IsItemVisible() && !ImGui::IsWindowAppearing()) {
        mark(kind, which, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, text);
    }
}

bool Ui::button(const char* label, const char* tip, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    markLastItem("button", label);
    hint(tip);
    return pressed;
}

bool Ui::toggle(const char* label, bool on, const char* tip) {
    ImGui::PushStyleColor(ImGuiCol_Button, on ? ink::kChosen : ink::kRaised);
    ImGui::PushStyleColor(ImGuiCol_Text, on ? ink::kAccent : ink::kText);
    const bool pressed = button(label);
    ImGui::PopStyleColor(2);
    hint(tip);
    return pressed;
}

bool Ui::playButton(bool playing) {
    const bool pressed = ImGui::Button(playing ? "Pause###play" : "Play###play", {58, 0});
    markLastItem("button", playing ? "Pause" : "Play");
    return pressed;
}

bool Ui::tab(const char* label, bool shown) {
    ImGui::PushStyleColor(ImGuiCol_Button, shown ? ink::kRaised : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, shown ? ink::kText : ink::kMuted);
    const bool pressed = ImGui::Button(label);
    ImGui::PopStyleColor(2);
    markLastItem("tab", label, shown ? "shown" : "");
    return pressed;
}

bool Ui::beginMenu(const char* label) {
    if (ImGui::BeginMenu(label)) return true;
    markLastItem("menu", label);
    return false;
}

bool Ui::menuItem(const char* label, const char* keys, bool enabled) {
    const bool chosen = ImGui::MenuItem(label, keys, false, enabled);
    markLastItem("item", label);
    return chosen;
}

void Ui::value(std::string_view text, const Swatch& swatch, ImU32 color) const {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float indent = swatch ? 14 : 0;
    if (swatch) drawSwatch(Box::at(corner + ImVec2(0, 3), {12, 12}), *swatch);
    const float width = drawText(fonts.code, corner + ImVec2(indent, 1), color, text);
    ImGui::Dummy({indent + width, ImGui::GetTextLineHeight()});
}

float textWidth(ImFont* font, std::string_view text, float scale) {
    font = scaledFont(font, scale);
    if (!font || text.empty()) return 0;
    return font->CalcTextSizeA(font->FontSize, FLT_MAX, 0, text.data(), text.data() + text.size())
        .x;
}

float drawText(ImFont* font, ImVec2 corner, ImU32 color, std::string_view text, float scale) {
    font = scaledFont(font, scale);
    if (!font || text.empty()) return 0;
    ImGui::GetWindowDrawList()->AddText(font, font->FontSize, corner, color, text.data(),
                                        text.data() + text.size());
    return textWidth(font, text);
}

void drawSwatch(Box box, const std::array<float, 4>& color) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(box.min, box.max, ImColor(color[0], color[1], color[2], color[3]), 2);
    draw.AddRect(box.min, box.max, opaque(0xFFFFFF, 60), 2);
}

std::string withoutBackticks(std::string_view message) {
    std::string plain(message);
    std::erase(plain, '`');
    return plain;
}

void paragraph(std::string_view text, ImU32 color) {
    if (text.empty()) return;
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(withoutBackticks(text).c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

bool beginDialog(const char* title, bool open, float width) {
    if (open && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    width = std::min(width, room.x - 16);
    ImGui::SetNextWindowPos(room / 2, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y - 16});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {18, 14});
    const bool shown = ImGui::BeginPopupModal(
        title, nullptr,
        ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoTitleBar);
    ImGui::PopStyleVar(2);
    if (shown) ImGui::TextColored(ImColor(ink::kAccent), "%s", title);
    return shown;
}

void endDialog(bool& open) {
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) open = false;
    if (!open) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void tooltip(const std::string& text) {
    if (!ImGui::BeginTooltip()) return;
    ImGui::PushTextWrapPos(420);
    ImGui::TextUnformatted(withoutBackticks(text).c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool isClick(ImGuiMouseButton button) {
    constexpr float kSlop = 4;
    const ImGuiIO& io = ImGui::GetIO();
    // Dear ImGui's own measure misses a move that comes in the same frame as the release.
    const ImVec2 shift = io.MousePos - io.MouseClickedPos[button];
    return std::max(io.MouseDragMaxDistanceSqr[button], shift.x * shift.x + shift.y * shift.y) <
           kSlop * kSlop;
}

void hint(const char* text) {
    if (text && *text != '\0' && !ImGui::IsAnyMouseDown() &&
        ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal | ImGuiHoveredFlags_AllowWhenDisabled)) {
        tooltip(text);
    }
}

}  // namespace fragscope
