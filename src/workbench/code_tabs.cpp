#include "workbench/code_tabs.h"

#include <algorithm>

#include "figure/frame_commands.h"
#include "figure/view.h"
#include "figure/winner_view.h"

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

std::vector<CodeTab> codeTabsOf(const Session& session, std::uint32_t shownFile) {
    const Figure& figure = session.figure;
    const Checked& checked = figure.checked();
    const CheckedPasses& passes = figure.checkedPasses();
    const auto isOwnFile = [&](const CheckedPass& pass, std::uint32_t file) {
        return passes.size() > 1 && !pass.checked.files.empty() &&
               pass.checked.files[0].name() == checked.files[file].name();
    };
    std::vector<CodeTab> tabs;
    for (const CheckedPass& pass : passes) {
        if (passes.size() == 1) break;
        // glslViewer's passes all have the one file.
        const bool shown = shownFile == 0 ? &pass == &passes[session.shownPassIndex()]
                                          : isOwnFile(pass, shownFile);
        CodeTab& tab = tabs.emplace_back(
            CodeTab{pass.name, pass.name, 0, shown, hasErrorsIn(pass.checked, 0)});
        if (pass.name == kVertexPass) {
            const Checked& image = passes.back().checked;
            tab.hasErrors = image.vertexFile && hasErrorsIn(image, *image.vertexFile);
        }
    }
    // The two stages of a single pass go by their files' names, with the one that was opened first.
    if (passes.size() == 2 && passes[0].name == kVertexPass) {
        for (std::size_t i = 0; i < tabs.size(); ++i) {
            const SourceFile& own = passes[i].checked.files[0];
            const bool isShared = i == 0 && own.name() == passes[1].checked.files[0].name();
            if (!isShared && figure.bundle().sources.files.contains(own.name()))
                tabs[i].label = baseName(own.name());
        }
        std::swap(tabs[0], tabs[1]);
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
    if (fit) ImGui::NewLine();
    if (!fit) ImGui::EndCombo();
    return picked;
}

void drawCornerPicker(Figure& figure, Ui& ui) {
    constexpr float kCaptionWidth = 66;
    constexpr float kCornerWidth = 76;
    const CornersView corners = cornersView(figure);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 8);
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Corner");
    for (int i = 0; i < std::ssize(corners.weights); ++i) {
        const std::string number = std::to_string(i + 1);
        const std::string& weight = corners.weights[i];
        // Each keeps its place while its weight changes.
        ImGui::SameLine(kCaptionWidth + kCornerWidth * static_cast<float>(i));
        const std::string label =
            std::string(number).append(weight.empty() ? "" : " · ").append(weight);
        if (ui.toggle((label + "###corner").append(number).c_str(), i == corners.shown,
                      "Show this corner's run. The share is its weight at the probed pixel.")) {
            figure.apply(ShowPass{.name = std::string(kVertexPass), .corner = i});
        }
        ui.markLastItem("corner", number, weight);
    }
    ImGui::SameLine(kCaptionWidth + kCornerWidth * static_cast<float>(corners.weights.size()));
    const std::string vertex =
        corners.vertex.empty() ? std::string(outcomeText(figure)) : corners.vertex;
    ImGui::TextDisabled("%s", vertex.c_str());
    ui.markLastItem("vertex", "", vertex);
}

/// Paints the ground of a row above the code, and returns the top of what stands in it.
float beginCodeRow() {
    ImGui::GetWindowDrawList()->AddRectFilled(
        ImGui::GetCursorScreenPos(),
        ImGui::GetCursorScreenPos() +
            ImVec2(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight() + 8),
        ink::kPanel);
    ImGui::SetCursorPos(ImGui::GetCursorPos() + ImVec2(6, 4));
    return ImGui::GetCursorPosY();
}

void endCodeRow(float top) { ImGui::SetCursorPos({0, top + ImGui::GetFrameHeight() + 4}); }

}  // namespace

std::size_t shownFileCount(const Figure& figure) {
    return figure.broken() ? figure.checked().files.size() : figure.shader()->files.size();
}

void drawCodeTabs(Session& session, Ui& ui, std::uint32_t& file) {
    const float top = beginCodeRow();
    if (!session.trail.empty()) {
        if (ui.button("← Back", "To where you were before this definition (Ctrl+Shift+B)"))
            session.goBack();
        ImGui::SameLine(0, 8);
    }
    const std::vector<CodeTab> tabs = codeTabsOf(session, file);
    if (const CodeTab* picked = pickCodeTab(tabs, ui)) {
        if (!picked->pass.empty()) session.showPass(picked->pass);
        file = picked->file;
    }
    endCodeRow(top);
    if (!session.figure.showsVertices()) return;
    const float second = beginCodeRow();
    drawCornerPicker(session.figure, ui);
    endCodeRow(second);
}

}  // namespace fragscope
