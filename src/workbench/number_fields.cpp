#include "workbench/number_fields.h"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "workbench/theme.h"

namespace fragscope {
namespace {

/// From here on, a fixed count of decimals would not fit in a field.
constexpr double kLongestFixed = 1e7;
constexpr NumberFields::Style kChannelStyle{.high = 1, .speed = 1.0F / 255};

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
    if (typingIn_ == 0) return;
    // Dear ImGui would keep the field open behind another window, and its edit unfinished.
    if (ImGui::GetIO().AppFocusLost && ImGui::GetActiveID() == typingIn_) ImGui::ClearActiveID();
    if (ImGui::GetActiveID() != typingIn_) endTyping();
}

void NumberFields::endTyping() {
    typingIn_ = 0;
    if (refused_.empty()) return;
    complaint_ = "\"" + std::exchange(refused_, {}) +
                 "\" is not a number that a float can hold, so the value is as it was.";
}

std::optional<std::string_view> NumberFields::typing() const {
    const ImGuiInputTextState* input = ImGui::GetInputTextState(typingIn_);
    if (!input || !input->TextAIsValid) return {};
    return input->TextA.Data;
}

std::string NumberFields::takeComplaint() { return std::exchange(complaint_, {}); }

bool NumberFields::editOne(double& value, const Style& style) {
    const ImGuiID id = ImGui::GetID("");
    const char* format = std::abs(value) < kLongestFixed ? style.format : "%.4g";
    double dragged = value;
    ImGui::PushStyleColor(ImGuiCol_Text,
                          id == typingIn_ && !refused_.empty() ? ink::kError : ink::kText);
    if (style.speed == 0) {
        ImGui::SliderScalar("", ImGuiDataType_Double, &dragged, &style.low, &style.high, format,
                            ImGuiSliderFlags_NoRoundToFormat);
    } else {
        ImGui::DragScalar("", ImGuiDataType_Double, &dragged, style.speed, &style.low, &style.high,
                          format);
    }
    ImGui::PopStyleColor();

    if (id != typingIn_ && ImGui::TempInputIsActive(id)) {
        endTyping();
        typingIn_ = id;
        before_ = value;
        retyped_ = false;
    }
    double wanted = dragged;
    if (id == typingIn_) {
        if (!typing()) return false;
        const std::string_view text = *typing();
        // The field's first text is rounded, so it must not be taken for the value.
        retyped_ = (retyped_ || text != ImGui::GetInputTextState(id)->InitialTextA.Data) &&
                   !ImGui::IsKeyPressed(ImGuiKey_Escape);
        const std::optional<double> number = retyped_ ? typedNumber(text) : before_;
        refused_ = number ? "" : text;
        wanted = number.value_or(before_);
    }
    if (wanted == value) return false;
    typed_ = id == typingIn_;
    value = wanted;
    return true;
}

bool NumberFields::edit(std::span<double> values, const Style& style) {
    bool changed = false;
    ImGui::BeginGroup();
    ImGui::PushMultiItemsWidths(static_cast<int>(values.size()), ImGui::CalcItemWidth());
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        ImGui::PushID(static_cast<int>(i));
        changed = editOne(values[i], style) || changed;
        ImGui::PopID();
        ImGui::PopItemWidth();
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
