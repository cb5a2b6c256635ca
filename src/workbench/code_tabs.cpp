#include "workbench/code_tabs.h"

#include <algorithm>

namespace fragscope {
namespace {

struct CodeTab {
    std::string label;
    std::string pass;  // Empty for a file that is no pass's own.
    std::uint32_t file = 0;
    bool shown = false;
    bool hasErrors = false;
};

bool hasErrorsIn(const Checked& checked, std::uint32_t file) {
    return std::ranges::any_of(checked.diagnostics, [&](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::Error && diagnostic.span.file == file;
    });
}

std::vector<CodeTab> codeTabsOf(const Figure& figure, std::uint32_t shownFile) {
    const Checked& checked = figure.checked();
    const CheckedPasses& passes = figure.checkedPasses();
    const auto shownPass = std::min(
        std::ranges::find(passes, figure.state().pass, &CheckedPass::name), passes.end() - 1);
    const auto isOwnFile = [&](const CheckedPass& pass, std::uint32_t file) {
        return passes.size() > 1 && !pass.checked.files.empty() &&
               pass.checked.files[0].name() == checked.files[file].name();
    };
    std::vector<CodeTab> tabs;
    for (const CheckedPass& pass : passes) {
        if (passes.size() == 1) break;
        // glslViewer's passes all have the one file.
        const bool shown = shownFile == 0 ? &pass == &*shownPass : isOwnFile(pass, shownFile);
        tabs.push_back({pass.name, pass.name, 0, shown, hasErrorsIn(pass.checked, 0)});
    }
    for (std::uint32_t i = 0; i < shownFileCount(figure); ++i) {
        const auto owns = [&](const CheckedPass& pass) { return isOwnFile(pass, i); };
        if (checked.files[i].role() == FileRole::Hidden || std::ranges::any_of(passes, owns))
            continue;
        tabs.push_back({std::string(baseName(checked.files[i].name())), "", i, i == shownFile,
                        hasErrorsIn(checked, i)});
    }
    return tabs;
}

/// As tabs where they fit, and otherwise as a menu. Returns the one that was picked, if any.
const CodeTab* pickCodeTab(const std::vector<CodeTab>& tabs, Ui& ui) {
    float needed = 0;
    for (const CodeTab& tab : tabs) needed += ImGui::CalcTextSize(tab.label.c_str()).x + 22;
    const bool fit = needed <= ImGui::GetContentRegionAvail().x;
    const auto shown = std::ranges::find(tabs, true, &CodeTab::shown);
    if (!fit && !ImGui::BeginCombo("##file", shown == tabs.end() ? "" : shown->label.c_str()))
        return nullptr;
    const CodeTab* picked = nullptr;
    for (const CodeTab& tab : tabs) {
        ImGui::PushID(static_cast<int>(&tab - tabs.data()));
        if (fit ? ui.tab(tab.label.c_str(), tab.shown)
                : ImGui::Selectable(tab.label.c_str(), tab.shown))
            picked = &tab;
        ImGui::PopID();
        if (tab.hasErrors) {
            const ImVec2 dot(ImGui::GetItemRectMax().x - 5, ImGui::GetItemRectMin().y + 6);
            ImGui::GetWindowDrawList()->AddCircleFilled(dot, 3, ink::kError);
            ui.markLastItem("errors in", tab.label);
        }
        if (fit) ImGui::SameLine(0, 2);
    }
    if (!fit) ImGui::EndCombo();
    return picked;
}

}  // namespace

std::size_t shownFileCount(const Figure& figure) {
    return figure.broken() ? figure.checked().files.size() : figure.shader()->files.size();
}

void drawCodeTabs(Session& session, Ui& ui, std::uint32_t& file) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        ImGui::GetCursorScreenPos(),
        ImGui::GetCursorScreenPos() +
            ImVec2(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight() + 8),
        ink::kPanel);
    ImGui::SetCursorPos(ImGui::GetCursorPos() + ImVec2(6, 4));
    const float top = ImGui::GetCursorPosY();
    if (!session.trail.empty()) {
        if (ui.button("← Back", "To where you were before this definition (Ctrl+Shift+B)"))
            session.goBack();
        ImGui::SameLine(0, 8);
    }
    const std::vector<CodeTab> tabs = codeTabsOf(session.figure, file);
    if (const CodeTab* picked = pickCodeTab(tabs, ui)) {
        if (!picked->pass.empty()) session.showPass(picked->pass);
        file = picked->file;
    }
    ImGui::SetCursorPos({0, top + ImGui::GetFrameHeight() + 4});
}

}  // namespace fragscope
