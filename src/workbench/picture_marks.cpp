#include "workbench/picture_marks.h"

#include <algorithm>
#include <utility>

#include "figure/winner_view.h"
#include "program/words.h"

namespace fragscope {
namespace {

constexpr float kStageMargin = 10;
constexpr double kGridFromPixelSize = 7;

ImU32 inkOfLegend(const Legend::Rgb& color) { return IM_COL32(color[0], color[1], color[2], 255); }

/// `cell` is the probed pixel's.
void outlinePixelAndQuad(Box cell, Pixel pixel) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImVec2 size = cell.size();
    const ImVec2 corner =
        cell.min - size * ImVec2(static_cast<float>(pixel.x & 1), static_cast<float>(~pixel.y & 1));
    draw.AddRect(corner, corner + size * 2, opaque(0, 160), 0, 0, 3.5F);
    draw.AddRect(corner, corner + size * 2, ink::kAccent, 0, 0, 1.5F);
    draw.AddRect(cell.min, cell.max, ink::kValue, 0, 0, 1.5F);
}

/// Lines between quads are stronger than those inside them.
void drawPixelGrid(const Viewport& viewport, Box stage) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const Pixel low = viewport.pixelFromStage({0, stage.size().y});
    const Pixel high = viewport.pixelFromStage({stage.size().x, 0});
    const auto cornerOf = [&](int x, int y) {
        return stage.min +
               toImGui(viewport.stageFromPosition(glm::dvec2(x, y) / glm::dvec2(viewport.frame)));
    };
    const auto inkOfLine = [](int index) { return opaque(0x808080, index % 2 == 0 ? 130 : 45); };
    for (int x = low.x; x <= high.x; ++x) {
        draw.AddLine(cornerOf(x, low.y), cornerOf(x, high.y + 1), inkOfLine(x));
    }
    for (int y = low.y; y <= high.y; ++y) {
        draw.AddLine(cornerOf(low.x, y), cornerOf(high.x + 1, y), inkOfLine(y));
    }
}

void drawCornerMark(const CornerMark& corner, Ui& ui, Box stage) {
    constexpr float kScale = 0.85F;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImU32 color = corner.shown ? ink::kValue : IM_COL32_WHITE;
    const ImVec2 point = stage.min + toImGui(corner.point);
    const ImVec2 anchor = stage.min + toImGui(corner.labelPoint);
    draw.AddLine(point, anchor, opaque(0, 130), 3);
    draw.AddLine(point, anchor, color);
    const ImVec2 half(textWidth(ui.fonts.code, corner.label, kScale) / 2 + 4,
                      ui.fonts.code->FontSize * kScale / 2 + 2);
    const auto place = [](float from, float to, float reach, float low, float high) {
        const float beyond = to + reach * std::clamp((to - from) / 3, -1.0F, 1.0F);
        return std::max(low + reach, std::min(beyond, high - reach));
    };
    const ImVec2 center(place(point.x, anchor.x, half.x, stage.min.x, stage.max.x),
                        place(point.y, anchor.y, half.y, stage.min.y, stage.max.y));
    draw.AddRectFilled(center - half, center + half, ink::kOverlay, 4);
    drawText(ui.fonts.code, center - half + ImVec2(4, 2), color, corner.label, kScale);
    ui.mark("corner marks", "", {center - half, center + half}, corner.label);
}

}  // namespace

void drawWinnerMark(const Figure& figure, Ui& ui, Box stage) {
    const std::optional<WinnerMark> winner = winnerMark(figure);
    if (!winner) return;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    // Each edge is a line of its own, since a sliver's mitred corners would reach far past it.
    for (const auto& [color, width] : {std::pair(opaque(0, 190), 3.5F), {IM_COL32_WHITE, 1.25F}}) {
        ImVec2 from = stage.min + toImGui(winner->outline.back()) - ImVec2(0.5F, 0.5F);
        for (const glm::dvec2 point : winner->outline) {
            const ImVec2 to = stage.min + toImGui(point) - ImVec2(0.5F, 0.5F);
            draw.AddLine(std::exchange(from, to), to, color, width);
        }
    }
    ui.mark("winner", "", stage, winner->description);
    for (const CornerMark& corner : winner->corners) drawCornerMark(corner, ui, stage);
}

void drawProbe(const Figure& figure, Box stage) {
    const Viewport& viewport = figure.viewport();
    const ProbeMark mark = probeMark(figure);
    const ImVec2 point = stage.min + toImGui(mark.point);
    if (const std::optional<glm::dvec2> other = otherPixelMark(figure)) {
        ImGui::GetWindowDrawList()->AddCircle(stage.min + toImGui(*other), 7, opaque(0, 170), 0, 4);
        ImGui::GetWindowDrawList()->AddCircle(stage.min + toImGui(*other), 7, ink::kAccent, 0, 2);
    }
    if (mark.pixelSize >= kGridFromPixelSize) {
        drawPixelGrid(viewport, stage);
        outlinePixelAndQuad(Box::around(point, static_cast<float>(mark.pixelSize / 2)), mark.pixel);
        return;
    }
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImVec2 center = point - ImVec2(0.5F, 0.5F);  // AddLine adds the half back.
    for (const ImVec2 arm : {ImVec2(1, 0), ImVec2(-1, 0), ImVec2(0, 1), ImVec2(0, -1)}) {
        draw.AddLine(center + arm * 4, center + arm * 13, opaque(0, 170), 3);
        draw.AddLine(center + arm * 5, center + arm * 12,
                     figure.state().pinned ? ink::kValue : IM_COL32_WHITE);
    }
}

void drawLoupe(const Figure& figure, const PictureTexture& picture, Box stage) {
    constexpr float kCell = 10;
    constexpr int kReach = ProbeMark::kLoupePixels / 2;
    constexpr float kSide = kCell * ProbeMark::kLoupePixels;
    const Viewport& viewport = figure.viewport();
    if (probeMark(figure).pixelSize >= kGridFromPixelSize || stage.size().y < 2.5F * kSide) return;
    const Pixel pixel = figure.pixel();
    Box loupe =
        Box::at(stage.max - ImVec2(kSide + kStageMargin, kSide + kStageMargin), {kSide, kSide});
    const ImVec2 probe = stage.min + toImGui(viewport.stageFromPosition(figure.state().position));
    if (Box::around(probe, 16).meets(loupe)) {
        loupe = Box::at({loupe.min.x, stage.min.y + 5 * kStageMargin}, loupe.size());
    }
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(loupe.min, loupe.max, ink::kWindow);
    // Only what lies inside the frame: past its edge there are no pixels to show.
    const glm::ivec2 center(pixel.x, pixel.y);
    const glm::ivec2 low(std::max(pixel.x - kReach, 0), std::max(pixel.y - kReach, 0));
    const glm::ivec2 high(std::min(pixel.x + kReach + 1, viewport.frame.x),
                          std::min(pixel.y + kReach + 1, viewport.frame.y));
    const auto pointOf = [&](int x, int y) {
        return loupe.center() + toImGui({x - center.x - 0.5, center.y + 0.5 - y}) * kCell;
    };
    const glm::dvec2 frame(viewport.frame);
    picture.draw({pointOf(low.x, high.y), pointOf(high.x, low.y)}, glm::dvec2(low) / frame,
                 glm::dvec2(high) / frame);
    outlinePixelAndQuad(Box::around(loupe.center(), kCell / 2), pixel);
    draw.AddRect(loupe.min, loupe.max, opaque(0xFFFFFF, 150));
}

void drawHandles(const Figure& figure, Ui& ui, Box stage) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const HandleMark& handle : handleMarks(figure)) {
        const ImVec2 point = stage.min + toImGui(handle.point);
        const float radius = handle.label.empty() ? 6 : 9;
        draw.AddCircleFilled(point, radius + 1.5F, opaque(0, 140));
        draw.AddCircleFilled(point, radius, IM_COL32_WHITE);
        constexpr float kScale = 0.85F;
        const ImVec2 size(textWidth(ui.fonts.text, handle.label, kScale),
                          ui.fonts.text->FontSize * kScale);
        const bool fits = size.x < 2 * radius;
        drawText(ui.fonts.text, point + ImVec2(fits ? -size.x / 2 + 0.5F : radius + 4, -size.y / 2),
                 fits ? ink::kWindow : IM_COL32_WHITE, handle.label, kScale);
        ui.mark("handle", handle.uniform, Box::around(point, radius));
    }
}

void drawLegend(const Legend& legend, Ui& ui, Box stage) {
    constexpr float kScale = 0.85F;
    constexpr float kRow = 17;
    constexpr float kWidth = 176;
    constexpr float kPadding = 8;
    const std::size_t keyRows = (legend.keys.size() + 1) / 2;
    std::vector<std::string> note;
    for (const std::string& word : splitWords(legend.note, " ")) {
        if (note.empty() || textWidth(ui.fonts.text, note.back() + " " + word, kScale) > kWidth) {
            note.push_back(word);
        } else {
            note.back() += " " + word;
        }
    }
    if (legend.hatched) note.emplace_back("hatched: never gets here");
    const std::size_t rows = (legend.ramp.empty() ? 0 : 2) + keyRows + note.size();
    if (rows == 0) return;
    const ImVec2 size(kWidth + 2 * kPadding, static_cast<float>(rows) * kRow + 12);
    const Box box =
        Box::at({stage.min.x + kStageMargin, stage.max.y - kStageMargin - size.y}, size);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(box.min, box.max, ink::kOverlay, 5);
    ImVec2 pen = box.min + ImVec2(kPadding, 7);
    if (!legend.ramp.empty()) {
        const float step = kWidth / static_cast<float>(legend.ramp.size());
        float x = pen.x;
        for (const Legend::Rgb& color : legend.ramp) {
            draw.AddRectFilled({x, pen.y + 2}, {x + step, pen.y + 13}, inkOfLegend(color));
            x += step;
        }
        pen.y += kRow;
        drawText(ui.fonts.code, pen, ink::kText, legend.low, kScale);
        drawText(ui.fonts.code,
                 pen + ImVec2(kWidth - textWidth(ui.fonts.code, legend.high, kScale), 0),
                 ink::kText, legend.high, kScale);
        pen.y += kRow;
    }
    for (std::size_t i = 0; i < legend.keys.size(); ++i) {
        const std::size_t row = i / 2;
        const ImVec2 at = pen + ImVec2(i % 2 == 0 ? 0 : kWidth / 2, static_cast<float>(row) * kRow);
        draw.AddRectFilled(at + ImVec2(0, 2), at + ImVec2(11, 13),
                           inkOfLegend(legend.keys[i].color), 2);
        drawText(ui.fonts.code, at + ImVec2(16, 0), ink::kText, legend.keys[i].label, kScale);
    }
    pen.y += static_cast<float>(keyRows) * kRow;
    for (const std::string& line : note) {
        drawText(ui.fonts.text, pen, ink::kMuted, line, kScale);
        pen.y += kRow;
    }
    ui.mark("legend", "", box, legend.note);
}

}  // namespace fragscope
