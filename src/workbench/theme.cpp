#include "workbench/theme.h"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>

#include "workbench/embedded_files.h"

namespace fragscope {
namespace {

// Latin, Greek, Cyrillic, punctuation, arrows, the minus sign, ≤, ≥ and the tick, as first and
// last.
constexpr std::array<ImWchar, 17> kGlyphRanges{0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x45F,
                                               0x2010, 0x2027, 0x2190, 0x2195, 0x2212, 0x2212,
                                               0x2264, 0x2265, 0x2713, 0x2713, 0};

constexpr std::array<ImWchar, 9> kLatinRanges{0x20,   0xFF,   0x2010, 0x2027, 0x2212,
                                              0x2212, 0x2264, 0x2265, 0};
constexpr std::array<float, 10> kOtherSizes{8, 9, 10, 11, 12, 13, 14, 15, 20, 24};

ImFont* addFont(std::string_view name, float size, float pixelRatio, const ImWchar* ranges) {
    const std::string_view bytes =
        std::ranges::find(embeddedFiles(), name, &EmbeddedFile::name)->bytes;
    ImFontConfig config;
    name.copy(config.Name, sizeof config.Name - 1);
    config.FontDataOwnedByAtlas = false;
    config.RasterizerDensity = pixelRatio;
    config.RasterizerMultiply = 1.15F;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
        const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), size, &config, ranges);
}

ImFont* addTypeface(std::string_view name, float size, float pixelRatio) {
    ImFont* usual = addFont(name, size, pixelRatio, kGlyphRanges.data());
    for (const float other : kOtherSizes) addFont(name, other, pixelRatio, kLatinRanges.data());
    return usual;
}

}  // namespace

ImU32 inkOf(TokenClass kind) {
    switch (kind) {
        case TokenClass::Keyword: return opaque(0x7FB4FF);
        case TokenClass::Function: return opaque(0xC9B6FF);
        case TokenClass::Number: return opaque(0xF5A3C7);
        case TokenClass::Uniform: return ink::kGood;
        case TokenClass::Comment: return opaque(0x7E8899);
        case TokenClass::Annotation: return opaque(0x7FC8C2);
        case TokenClass::Directive: return ink::kMuted;
        case TokenClass::Plain: break;
    }
    return ink::kText;
}

ImU32 faded(ImU32 color, float opacity) {
    const auto alpha = static_cast<ImU32>(static_cast<float>(color >> IM_COL32_A_SHIFT) * opacity);
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

Fonts loadFonts(float pixelRatio) {
    ImGui::GetIO().Fonts->Clear();
    constexpr std::string_view kSans = "fonts/IBMPlexSans-Regular.ttf";
    const Fonts fonts{addTypeface(kSans, 18, pixelRatio),
                      addTypeface("fonts/SourceCodePro-Regular.ttf", 16, pixelRatio),
                      addFont(kSans, 32, pixelRatio, kLatinRanges.data())};
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    return fonts;
}

ImFont* scaledFont(ImFont* font, float scale) {
    if (scale == 1) return font;
    ImFont* best = nullptr;
    for (ImFont* other : font->ContainerAtlas->Fonts) {
        if (std::string_view(other->GetDebugName()) == font->GetDebugName() &&
            other->FontSize <= font->FontSize * scale + 0.5F &&
            (!best || other->FontSize > best->FontSize)) {
            best = other;
        }
    }
    return best;
}

void applyStyle() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {9, 4};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {4, 4};
    style.CellPadding = {6, 3};
    style.ScrollbarSize = 11;
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.FrameRounding = style.GrabRounding = 4;
    style.PopupRounding = 6;
    style.SeparatorTextBorderSize = 1;
    style.SeparatorTextPadding = {0, 3};
    style.HoverDelayNormal = 0.3F;

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(ink::kText, {ImGuiCol_Text});
    paint(ink::kMuted, {ImGuiCol_TextDisabled});
    paint(ink::kWindow, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    paint(ink::kPanel,
          {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
    paint(ink::kRaised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_HeaderHovered});
    paint(ink::kBorder, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBgHovered,
                         ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab,
                         ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    paint(ink::kChosen, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive});
    paint(ink::kAccent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
    paint(faded(ink::kAccent, 0.55F), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
    paint(opaque(0, 150), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace fragscope
