#include "workbench/number_fields.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "workbench/theme.h"

namespace fragscope {
namespace {

/// From here on, a fixed count of decimals would not fit in a field.
constexpr double kLongestFixed = 1e7;
constexpr NumberFields::Style kChannelStyle{.high = 1, .speed = 1.0F / 255};

/// Whether the item that is about to be drawn was clicked in a way that asks for typing.
bool asksToType(bool byDoubleClick) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
    return ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
           (ImGui::GetIO().KeyCtrl ||
            (byDoubleClick && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))) &&
           ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
           ImGui::IsMouseHoveringRect(corner, corner + size);
}

}  // namespace

std::optional<double> typedNumber(std::string_view text) {
    std::string plain(text.substr(0, text.find_last_not_of(' ') + 1));
    std::ranges::replace(plain, ',', '.');
    char* end = nullptr;
    const double number = std::strtod(plain.c_str(), &end);
    if (plain.empty() || *end != '\0' || !(std::abs(number) <= FLT_MAX)) return {};
    return number;
}

void NumberFields::beginFrame() {
    ended_ = tabbedOn_ = false;
    // Behind another window, Dear ImGui would keep the box open and its edit unfinished.
    if (!std::exchange(drawn_, false) || ImGui::GetIO().AppFocusLost) endTyping();
}

void NumberFields::beginTyping(ImGuiID id, double value, const char* format) {
    endTyping();
    std::array<char, 64> digits{};
    std::snprintf(digits.data(), digits.size(), format, value);
    text_ = digits.data();
    text_.resize(std::min(text_.find(' '), text_.size()));  // A unit is not typed.
    typingIn_ = id;
    before_ = value;
    retyped_ = focused_ = false;
    framesTyped_ = 0;
}

void NumberFields::endTyping() {
    if (std::exchange(typingIn_, 0) == 0) return;
    ended_ = true;
    if (refused_.empty()) return;
    complaint_ = "\"" + std::exchange(refused_, {}) +
                 "\" is not a number that a float can hold, so the value is as it was.";
}

std::optional<std::string_view> NumberFields::typing() const {
    if (typingIn_ == 0 || !focused_) return {};
    return text_;
}

std::string NumberFields::takeComplaint() { return std::exchange(complaint_, {}); }

double NumberFields::type() {
    drawn_ = true;
    ImGui::PushStyleColor(ImGuiCol_Text, refused_.empty() ? ink::kText : ink::kError);
    const bool edited = ImGui::InputText("##typed", &text_, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleColor();
    // The box's first text is rounded, so it must not be taken for the value.
    retyped_ = (retyped_ || edited) && !ImGui::IsKeyPressed(ImGuiKey_Escape);
    const std::optional<double> number = retyped_ ? typedNumber(text_) : before_;
    refused_ = number ? "" : text_;

    const bool tabbed = focused_ && ImGui::IsKeyPressed(ImGuiKey_Tab);
    if (tabbed && ImGui::GetIO().KeyShift) tabbedTo_ = lastField_;
    tabbedOn_ = tabbed && !ImGui::GetIO().KeyShift;
    const bool active = ImGui::IsItemActive();
    // After Tab, the keyboard takes a frame or two to arrive.
    const bool left = !active && (focused_ || ++framesTyped_ > 2);
    if (tabbed || left) endTyping();
    focused_ = active;
    return number.value_or(before_);
}

bool NumberFields::editOne(double& value, const Style& style) {
    const ImGuiID id = ImGui::GetID("");
    const char* format = std::abs(value) < kLongestFixed ? style.format : "%.4g";
    if (std::exchange(tabbedOn_, false) || id == tabbedTo_) {
        tabbedTo_ = 0;
        beginTyping(id, value, format);
        ImGui::SetKeyboardFocusHere();
    } else if (id != typingIn_ && asksToType(style.speed != 0)) {
        beginTyping(id, value, format);
    }
    const bool typed = id == typingIn_;
    double wanted = value;
    if (typed) {
        wanted = type();
    } else if (style.speed == 0) {
        ImGui::SliderScalar("", ImGuiDataType_Double, &wanted, &style.low, &style.high, format,
                            ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput);
    } else {
        ImGui::DragScalar("", ImGuiDataType_Double, &wanted, style.speed, &style.low, &style.high,
                          format, ImGuiSliderFlags_NoInput);
    }
    lastField_ = id;
    if (wanted == value) return false;
    typed_ = typed;
    value = wanted;
    return true;
}

bool NumberFields::edit(std::span<double> values, const Style& style) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const auto count = static_cast<float>(values.size());
    const float room = ImGui::CalcItemWidth() - gap * (count - 1);
    const auto edgeOf = [&](std::size_t i) {
        return std::floor(room * static_cast<float>(i) / count);
    };
    bool changed = false;
    ImGui::BeginGroup();
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        ImGui::PushID(static_cast<int>(i));
        ImGui::SetNextItemWidth(std::max(edgeOf(i + 1) - edgeOf(i), 1.0F));
        changed = editOne(values[i], style) || changed;
        ImGui::PopID();
    }
    ImGui::EndGroup();
    return changed;
}

bool NumberFields::editColor(std::span<double> channels) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - gap;
    ImGui::BeginGroup();
    ImGui::SetNextItemWidth(std::max(width, 1.0F));
    bool changed = edit(channels, kChannelStyle);

    std::array<float, 4> color{0, 0, 0, 1};
    std::ranges::copy(channels, color.begin());
    const int alpha =
        channels.size() == 4 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha;
    ImGui::SameLine(0, gap);
    if (ImGui::ColorButton("##swatch", {color[0], color[1], color[2], color[3]}, alpha)) {
        ImGui::OpenPopup("picker");
    }
    if (ImGui::BeginPopup("picker")) {
        ImGui::SetNextItemWidth(10 * ImGui::GetFrameHeight());
        if (ImGui::ColorPicker4("##picker", color.data(),
                                alpha | ImGuiColorEditFlags_DisplayHex |
                                    ImGuiColorEditFlags_NoSidePreview |
                                    ImGuiColorEditFlags_NoSmallPreview)) {
            std::copy_n(color.begin(), channels.size(), channels.begin());
            typed_ = false;
            changed = true;
        }
        ImGui::EndPopup();
    }
    ImGui::EndGroup();
    return changed;
}

}  // namespace fragscope
