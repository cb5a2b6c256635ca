#include "workbench/welcome.h"

#include <algorithm>
#include <cmath>

namespace fragscope {
namespace {

constexpr float kWelcomeWidth = 1080;
constexpr float kLeastCardWidth = 160;
constexpr float kCardGap = 16;
constexpr float kCardAspect = 0.6F;
constexpr double kCardSeconds = 0.012;

}  // namespace

Welcome::Welcome() {
    for (Lesson& lesson : listLessons()) cards_.emplace_back().lesson = std::move(lesson);
}

bool Welcome::drawCard(Card& card, float width, Ui& ui) {
    const float height = std::round(width * kCardAspect);
    const Box picture = Box::at(ImGui::GetCursorScreenPos(), {width, height});
    const bool picked = ImGui::InvisibleButton(card.lesson.path.c_str(), {width, height + 36});
    if (!ImGui::IsItemVisible()) return false;
    ui.markLastItem("lesson", card.lesson.path);
    hint(card.lesson.summary.c_str());
    const bool hovered = ImGui::IsItemHovered();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(picture.min, picture.max, ink::kPane);
    card.picture.draw(picture);
    draw.AddRect(picture.min, picture.max, hovered ? ink::kAccent : ink::kBorder, 0, 0,
                 hovered ? 2 : 1);
    drawText(ui.fonts.text, picture.min + ImVec2(0, height + 5),
             hovered ? ink::kAccent : ink::kText, card.lesson.title);

    if (!card.started && !drawing_) {
        card.started = true;
        drawing_ = std::make_unique<Session>(&card.picture, nullptr);
        drawing_->load(*openLesson(card.lesson.path));
        Figure& figure = drawing_->figure;
        figure.apply(SetPlaying{false});
        if (!figure.fixedSize())
            figure.apply(
                FixSize{glm::ivec2(picture.size().x * ui.pixelRatio, height * ui.pixelRatio)});
    }
    return picked;
}

std::optional<Document> Welcome::draw(Ui& ui) {
    if (drawing_ && !drawing_->figure.update(0, Deadline::after(kCardSeconds))) drawing_.reset();
    const float margin = std::max(16.0F, std::round((ImGui::GetWindowWidth() - kWelcomeWidth) / 2));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin, 28});
    ImGui::BeginChild("welcome", {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding,
                      ImGuiWindowFlags_AlwaysVerticalScrollbar);
    ui.noteScrolling();
    ImGui::PopStyleVar();
    ImGui::PushFont(ui.fonts.heading);
    ImGui::TextUnformatted("Fragscope workbench");
    ImGui::PopFont();
    paragraph(
        "Step through the run of one pixel, or build a shape by wiring nodes. Drop a shader or "
        "a graph on this window, or start from a lesson.");
    ImGui::Dummy({0, 4});
    std::optional<Document> picked;
    if (ui.toggle("New graph", true)) picked = emptyGraph();
    ImGui::Dummy({0, 8});

    const float room = ImGui::GetContentRegionAvail().x + kCardGap;
    const int columns = std::max(1, static_cast<int>(room / (kLeastCardWidth + kCardGap)));
    const float width = std::max(1.0F, std::floor(room / static_cast<float>(columns)) - kCardGap);
    int place = 0;
    for (std::size_t i = 0; i < cards_.size(); ++i) {
        const Lesson& lesson = cards_[i].lesson;
        if (i == 0 || lesson.folder != cards_[i - 1].lesson.folder) {
            ImGui::SeparatorText(lesson.folder.empty() ? "Lessons" : lesson.folder.c_str());
            place = 0;
        }
        if (place++ % columns != 0) ImGui::SameLine(0, kCardGap);
        if (drawCard(cards_[i], width, ui)) picked = openLesson(lesson.path);
    }
    // A finger has no wheel.
    if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
        ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen && !isClick()) {
        if (ImGui::IsMouseDown(0))
            ImGui::SetScrollY(ImGui::GetScrollY() - ImGui::GetIO().MouseDelta.y);
        picked.reset();
    }
    ImGui::EndChild();
    return picked;
}

}  // namespace fragscope
