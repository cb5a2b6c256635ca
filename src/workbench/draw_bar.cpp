#include "workbench/draw_bar.h"

#include "capture/draw_list.h"
#include "figure/capture_view.h"
#include "figure/captured_frame.h"
#include "figure/draw_commands.h"

namespace fragscope {
namespace {

constexpr float kDrawThumbnailSide = 52;
constexpr float kDrawBarPadding = 6;

}  // namespace

float DrawBar::heightFor(const Figure& figure) {
    if (!figure.captured()) return 0;
    return kDrawThumbnailSide + ImGui::GetStyle().ScrollbarSize + 3 * kDrawBarPadding +
           2 * ImGui::GetTextLineHeightWithSpacing();
}

void DrawBar::draw(Session& session, Ui& ui, Box box) {
    const CapturedFrame* frame = session.figure.captured();
    if (!frame || capture_ != frame->capture()) *this = {};
    if (!frame) return;
    capture_ = frame->capture();
    ImGui::SetCursorScreenPos(box.min);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::kPanel);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {kDrawBarPadding, kDrawBarPadding});
    ImGui::BeginChild("draws", box.size(), ImGuiChildFlags_AlwaysUseWindowPadding,
                      ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    drawList(session, ui);
    ImGui::PopStyleColor();
    followRun(session);
    if (verdict_) {
        paragraph(verdict_->text,
                  verdict_->kind == PageVerdict::Kind::Differs ? ink::kError : ink::kMuted);
        ui.markLastItem("page", "", verdict_->text);
    }
    ImGui::EndChild();
}

void DrawBar::drawList(Session& session, Ui& ui) {
    ImGui::BeginChild("list", {0, kDrawThumbnailSide + ImGui::GetStyle().ScrollbarSize},
                      ImGuiChildFlags_None, ImGuiWindowFlags_HorizontalScrollbar);
    const int current = session.figure.state().draw.number;
    for (int number = 1; number <= capture_->drawCount(); ++number) {
        if (number > 1) ImGui::SameLine(0, kDrawBarPadding);
        ImGui::PushID(number);
        if (ImGui::InvisibleButton("draw", {kDrawThumbnailSide, kDrawThumbnailSide}))
            static_cast<void>(session.figure.apply(ShowDraw{number}));
        ImGui::PopID();
        if (number == current && std::exchange(shown_, current) != current &&
            !ImGui::IsItemVisible())
            ImGui::SetScrollHereX();
        if (!ImGui::IsItemVisible()) continue;
        const std::string description = describeDraw(*capture_, number);
        ui.markLastItem("draw", std::to_string(number), description);
        hint(description.c_str());

        const auto [thumbnail, isNew] = thumbnails_.try_emplace(number);
        if (isNew)
            thumbnail->second.show(thumbnailOf(
                *capture_, number, static_cast<int>(kDrawThumbnailSide * ui.pixelRatio)));
        const Box box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
        const CapturedTarget& target = capture_->targetOf(number);
        const ImVec2 sides = toImGui(glm::dvec2(target.width, target.height));
        const ImVec2 size = sides * (kDrawThumbnailSide / std::max(sides.x, sides.y));
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(box.min, box.max, ink::kWindow);
        thumbnail->second.draw(Box::at(box.center() - size / 2, size));
        if (number == current) list.AddRect(box.min, box.max, ink::kAccent, 0, 0, 2);
        drawText(ImGui::GetFont(), box.min + ImVec2(3, 1), ink::kText, std::to_string(number));
    }
    ImGui::EndChild();
}

void DrawBar::followRun(Session& session) {
    const Figure& figure = session.figure;
    if (figure.stale() || valuesRevision_ == figure.revisions().values) return;
    valuesRevision_ = figure.revisions().values;
    verdict_ = pageVerdict(figure);
    const std::optional<int> line = lineOfResult(figure);
    if (line && std::exchange(begun_, figure.state().draw.number) != figure.state().draw.number &&
        !figure.state().chosen)
        session.reveal = Line{0, *line};
}

}  // namespace fragscope
