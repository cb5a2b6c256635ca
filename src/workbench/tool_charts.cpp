#include "workbench/tool_charts.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "inspect/format.h"

namespace fragscope {
namespace {

constexpr float kLeastChartHeight = 70;
constexpr float kChartMargin = 8;
constexpr std::size_t kWeightCharacters = 6;  // The longest, and a space after the swatch.

/// Takes the room, and clips to it until `PopClipRect`.
Box beginChart(const char* id) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::InvisibleButton(id, {std::max(room.x, 1.0F), std::max(room.y, kLeastChartHeight)});
    const Box box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, ink::kWindow, 4);
    ImGui::GetWindowDrawList()->PushClipRect(box.min, box.max, true);
    return box;
}

/// Names the ends under the curves, and the frame under the pointer.
void labelFrames(const Plot& plot, std::array<int, 2> frames, Box curves, Ui& ui) {
    const std::string first = "frame " + std::to_string(frames[0]);
    const std::string last = std::to_string(frames[1]);
    const float top = curves.max.y + 3;
    drawText(ui.fonts.text, {curves.min.x, top}, ink::kMuted, first);
    if (frames[1] > frames[0])
        drawText(ui.fonts.text, {curves.max.x - textWidth(ui.fonts.text, last), top}, ink::kMuted,
                 last);
    ui.mark("plot frames", "", curves, first + " to " + last);
    if (!ImGui::IsItemHovered() || plot.points.empty()) return;
    const auto steps = static_cast<float>(plot.points.size() - 1);
    const float share = (ImGui::GetMousePos().x - curves.min.x) / std::max(curves.size().x, 1.0F);
    const auto index = static_cast<int>(std::lround(std::clamp(share, 0.0F, 1.0F) * steps));
    const float x =
        curves.min.x + curves.size().x * static_cast<float>(index) / std::max(steps, 1.0F);
    ImGui::GetWindowDrawList()->AddLine({x, curves.min.y}, {x, curves.max.y}, ink::kFaint);
    tooltip("Frame " + std::to_string(frames[0] + index));
}

}  // namespace

void drawTexels(const std::vector<TexelGrid>& grids, Ui& ui) {
    for (const TexelGrid& grid : grids) {
        float cellWidth = textWidth(ui.fonts.code, " 00.0% at 100, 100") + 30;
        for (const TexelCell& cell : grid.cells) {
            const std::string longest = cell.inFull ? cell.value : "";
            cellWidth = std::max({cellWidth, textWidth(ui.fonts.code, longest) + 30,
                                  textWidth(ui.fonts.code, " 00.0% at " + cell.place) + 30});
        }
        if (&grid != grids.data()) {
            ImGui::SameLine(0, 24);
            if (ImGui::GetContentRegionAvail().x < 2 * cellWidth) ImGui::NewLine();
        }
        ImGui::BeginGroup();
        ImGui::TextDisabled("%s", grid.caption.c_str());
        for (std::size_t at = 0; at < grid.cells.size(); ++at) {
            const TexelCell& cell = grid.cells[at];
            if (at % 2 == 1) ImGui::SameLine(cellWidth);
            ImGui::BeginGroup();
            ui.value(std::string(kWeightCharacters - cell.weight.size(), ' ') + cell.weight,
                     cell.color);
            ImGui::SameLine();
            ui.value("at " + cell.place, {}, ink::kMuted);
            if (cell.inFull) ui.value(cell.value, {}, ink::kMuted);
            ImGui::EndGroup();
            ui.markLastItem("texel", cell.place, cell.weight);
            ImGui::SetItemTooltip("%s", cell.value.c_str());
        }
        ImGui::EndGroup();
    }
}

void drawPlot(const Plot& plot, int at, std::optional<std::array<int, 2>> frames, Ui& ui) {
    constexpr std::array kCurveInks{ink::kError, ink::kGood, ink::kAccent, ink::kText};
    const Box box = beginChart("plot");
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ValueRange range = plot.range();
    const double span = static_cast<double>(range.high) - range.low;
    const double last = std::max(1.0, static_cast<double>(plot.points.size()) - 1);
    // The range's ends stand in a column of their own, which holds still as they change.
    const Box curves{box.min + ImVec2(textWidth(ui.fonts.code, "-0.00000") + 12, kChartMargin),
                     box.max - (frames ? ImVec2(kChartMargin, ImGui::GetFrameHeight())
                                       : ImVec2(0, kChartMargin))};
    const auto pointOf = [&](double index, double value) {
        const double height = span > 0 ? (value - range.low) / span : 0.5;
        return curves.min + toImGui({index / last, 1 - height}) * curves.size();
    };
    if (range.low < 0 && range.high > 0)
        draw.AddLine(pointOf(0, 0), pointOf(last, 0), ink::kBorder);
    if (frames) {
        labelFrames(plot, *frames, curves, ui);
    } else {
        const float cursor = pointOf(at, range.low).x;
        draw.AddLine({cursor, box.min.y}, {cursor, box.max.y}, ink::kFaint);
    }
    for (int component = 0; component < plot.components; ++component) {
        const ImU32 color = plot.components == 1 ? ink::kValue : kCurveInks.at(component);
        const auto valueAt = [&](std::size_t i) { return plot.points[i].at(component); };
        for (std::size_t i = 0; i < plot.points.size(); ++i) {
            if (!std::isfinite(valueAt(i))) continue;
            const auto index = static_cast<double>(i);
            const ImVec2 point = pointOf(index, valueAt(i));
            const bool joined = i > 0 && std::isfinite(valueAt(i - 1));
            draw.AddLine(joined ? pointOf(index - 1, valueAt(i - 1)) : point - ImVec2(1, 0), point,
                         color, 1.5F);
        }
    }
    const std::string low = formatBrief(range.low);
    const std::string high = formatBrief(range.high);
    drawText(ui.fonts.code, box.min + ImVec2(6, 2), ink::kMuted, high);
    drawText(ui.fonts.code,
             {box.min.x + 6, curves.max.y + kChartMargin - ui.fonts.code->FontSize - 2},
             ink::kMuted, low);
    draw.PopClipRect();
    ui.mark("plot", "", box, low + " to " + high);
}

std::optional<std::uint32_t> drawMarch(const RayMarch& march, std::optional<std::uint32_t> pinned,
                                       Ui& ui) {
    std::vector<RayStep> steps = march.steps;
    std::erase_if(steps,
                  [](const RayStep& step) { return !std::isfinite(step.along + step.distance); });
    double start = 0;
    double end = 0;
    for (const RayStep& step : steps) {
        start = std::min(start, step.along);
        end = std::max(end, step.along + std::max(step.distance, 0.0));
    }
    const Box box = beginChart("ray");
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const double scale = (box.size().x - 2 * kChartMargin) / (end > start ? end - start : 1);
    draw.AddLine({box.min.x, box.center().y}, {box.max.x, box.center().y}, ink::kBorder);
    std::optional<std::uint32_t> nearest;
    float nearestGap = box.size().x;
    for (const RayStep& step : steps) {
        const ImVec2 point(
            box.min.x + kChartMargin + static_cast<float>((step.along - start) * scale),
            box.center().y);
        const bool current = step.iteration == pinned;
        const ImU32 color = step.overshot ? ink::kError : current ? ink::kValue : ink::kAccent;
        // A circle that is much larger than the chart lies wholly outside it.
        const double reach = std::min(std::abs(step.distance) * scale, 4.0 * box.size().x);
        draw.AddCircle(point, static_cast<float>(reach), faded(color, current ? 1 : 0.45F));
        draw.AddCircleFilled(point, current || step.overshot ? 4 : 2.5F, color);
        ui.mark("raystep", std::to_string(step.iteration), Box::around(point, 3));
        if (const float gap = std::abs(point.x - ImGui::GetMousePos().x); gap < nearestGap) {
            nearestGap = gap;
            nearest = step.iteration;
        }
    }
    draw.PopClipRect();
    return ImGui::IsItemClicked() ? nearest : std::nullopt;
}

void drawFieldShape(const FieldShape& shape, Ui& ui, Box stage) {
    constexpr int kSides = 96;
    constexpr double kArrowPoints = 40;  // Where the slope is 1.
    constexpr double kSteepestArrow = 3;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImU32 color = shape.sound ? IM_COL32_WHITE : ink::kError;
    const auto pointAt = [&](glm::dvec2 offset) {
        return stage.min + toImGui(shape.center + offset);
    };
    // A dark line under each, so that it shows on any picture.
    const auto stroke = [&](std::span<const ImVec2> points, ImDrawFlags flags) {
        draw.AddPolyline(points.data(), static_cast<int>(points.size()), opaque(0, 150), flags,
                         3.5F);
        draw.AddPolyline(points.data(), static_cast<int>(points.size()), color, flags, 1.5F);
    };
    std::array<ImVec2, kSides> circle;
    for (int i = 0; i < kSides; ++i) {
        const double angle = 2 * std::numbers::pi * i / kSides;
        circle.at(i) = pointAt(shape.axes[0] * std::cos(angle) + shape.axes[1] * std::sin(angle));
    }
    stroke(circle, ImDrawFlags_Closed);
    const double slope = std::hypot(shape.uphill.x, shape.uphill.y);
    ui.mark("claim", "", Box::around(pointAt({}), 1), formatBrief(slope));
    if (!(slope > 0)) return;
    const glm::dvec2 way = shape.uphill / slope;
    const glm::dvec2 across(-way.y, way.x);
    const glm::dvec2 tip = way * kArrowPoints * std::min(slope, kSteepestArrow);
    stroke(std::array{pointAt({}), pointAt(tip)}, 0);
    stroke(std::array{pointAt(tip - 7.0 * way + 4.0 * across), pointAt(tip),
                      pointAt(tip - 7.0 * way - 4.0 * across)},
           0);
}

}  // namespace fragscope
