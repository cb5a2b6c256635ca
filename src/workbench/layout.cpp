#include "workbench/layout.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "workbench/divider.h"

namespace fragscope {
namespace {

constexpr float kNarrowWidth = 720;
constexpr float kDividerWidth = 5;

/// Where the window is narrow enough to be a phone's.
constexpr float kThumbDividerWidth = 16;
constexpr float kShareStep = 0.03F;

/// Cuts a box in two along an axis, with a divider that changes `share`.
std::pair<Box, Box> divide(const char* id, Box box, int axis, float& share, Ui& ui,
                           float width = kDividerWidth) {
    const float length = box.size()[axis];
    share = std::clamp(share, 0.15F, 0.85F);
    Box first = box;
    Box second = box;
    first.max[axis] = std::round(box.min[axis] + length * share);
    second.min[axis] = first.max[axis] + width;
    Box divider = box;
    divider.min[axis] = first.max[axis];
    divider.max[axis] = second.min[axis];
    if (const std::optional<float> middle = dragDivider(id, divider, axis, ui))
        share = (*middle - width / 2 - box.min[axis]) / length;
    if (width == kThumbDividerWidth) {
        const ImVec2 reach(18, 2);
        ImGui::GetWindowDrawList()->AddRectFilled(divider.center() - reach,
                                                  divider.center() + reach, ink::kFaint, 2);
    }
    return {first, second};
}

}  // namespace

Pane* Layout::keep(std::unique_ptr<Pane> pane) {
    return panes_.emplace_back(std::move(pane)).get();
}

Layout::Layout(const PictureTexture& picture, bool forGraph)
    : topRightShare_(forGraph ? 0.58F : 0.64F) {
    topLeft_.panes = {keep(makePicturePane(picture))};
    Pane* code = keep(makeCodePane());
    topRight_.panes = {forGraph ? keep(makeGraphPane()) : code};
    bottomLeft_.panes = {keep(forGraph ? makeNodePane() : makeUniformsPane()),
                         keep(makeQuadPane())};
    if (!forGraph) bottomLeft_.panes.push_back(keep(makeWatchPane()));
    if (forGraph) bottomRight_.panes = {code};
    std::vector<Pane*>& depth = (forGraph ? bottomLeft_ : bottomRight_).panes;
    depth.push_back(keep(makeLocalsPane()));
    // Beside a graph, more tabs would take the room of the node's parameters.
    for (std::unique_ptr<Pane>& pane : makeToolPanes(forGraph))
        depth.push_back(keep(std::move(pane)));
    for (const Group* group : {&topRight_, &bottomLeft_, &bottomRight_}) {
        narrow_.panes.insert(narrow_.panes.end(), group->panes.begin(), group->panes.end());
    }
    if (forGraph)
        std::rotate(narrow_.panes.begin() + 2, narrow_.panes.end() - 1, narrow_.panes.end());
}

bool Layout::draw(Session& session, Ui& ui, Box area) {
    for (Group* group : {&bottomLeft_, &bottomRight_, &narrow_}) {
        const auto wanted = std::ranges::find_if(
            group->panes, [&](const Pane* pane) { return pane->title() == session.wantedPane; });
        if (wanted != group->panes.end()) group->front = wanted - group->panes.begin();
    }
    session.wantedPane = {};
    std::swap(shown_, shownBefore_);
    shown_.clear();

    leftShare_ += kShareStep * bracketPressed();
    bool busy = false;
    const auto place = [&](Group& group, Box box) {
        busy = drawGroup(group, box, session, ui) || busy;
    };
    // The picture comes first, so that the others show the pixel that the pointer is on now.
    if (area.size().x < kNarrowWidth) {
        const auto [top, bottom] = divide("rows", area, 1, leftShare_, ui, kThumbDividerWidth);
        place(topLeft_, top);
        place(narrow_, bottom);
    } else {
        const auto [left, right] = divide("columns", area, 0, leftShare_, ui);
        const auto [topLeft, bottomLeft] = divide("left", left, 1, topLeftShare_, ui);
        const auto [topRight, bottomRight] = divide("right", right, 1, topRightShare_, ui);
        place(topLeft_, topLeft);
        place(topRight_, topRight);
        place(bottomLeft_, bottomLeft);
        place(bottomRight_, bottomRight);
    }
    for (Pane* pane : shownBefore_) {
        if (std::ranges::find(shown_, pane) == shown_.end()) pane->leave(session);
    }
    return busy;
}

void Layout::drawTabs(Group& group, const Session& session, Ui& ui) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::kPanel);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {6, 4});
    ImGui::BeginChild("tabs", {0, 0},
                      ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    for (std::size_t i = 0; i < group.panes.size(); ++i) {
        if (i != group.front && !group.panes[i]->suits(session)) continue;
        const char* title = group.panes[i]->title();
        if (i > 0) ImGui::SameLine(0, 2);
        if (i > 0 && ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(title).x + 16)
            ImGui::NewLine();
        if (ui.tab(title, i == group.front)) group.front = i;
    }
    ImGui::EndChild();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

bool Layout::drawGroup(Group& group, Box box, Session& session, Ui& ui) {
    if (box.size().x < 1 || box.size().y < 1) return false;
    constexpr ImGuiWindowFlags kFixed =
        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    ImGui::SetCursorScreenPos(box.min);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::kPane);
    ImGui::BeginChild(group.panes[0]->title(), box.size(), 0, kFixed);
    ImGui::PopStyleColor();
    if (group.panes.size() > 1) drawTabs(group, session, ui);
    Pane& pane = *shown_.emplace_back(group.panes[group.front]);
    ImGui::BeginChild(pane.title(), {0, 0},
                      pane.bare() ? 0 : ImGuiChildFlags_AlwaysUseWindowPadding,
                      pane.bare() ? kFixed : 0);
    if (!pane.bare()) ui.noteScrolling();
    // The pane before may have changed the shader, and with it all that points into a trace.
    session.updateValues(Deadline::after(0));
    const bool busy = pane.draw(session, ui);
    ImGui::EndChild();
    ImGui::EndChild();
    return busy;
}

}  // namespace fragscope
