#include "workbench/picture_levels.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "figure/picture_choice.h"
#include "inspect/format.h"

namespace fragscope {
namespace {

constexpr float kHistogramHeight = 56;
constexpr std::array kChannelInks{opaque(0xFF6B6B, 150), opaque(0x5FD98A, 150),
                                  opaque(0x6AA5FF, 150)};

ValueRange rangeInUse(const Figure& figure) {
    return figure.state().lockedRange.value_or(figure.painter().range());
}

void drawRangePresets(Figure& figure, Ui& ui) {
    const std::optional<ValueRange> locked = figure.state().lockedRange;
    if (ui.toggle("Auto", !locked, "Choose the range from the picture")) figure.apply(SetRange{});
    for (const auto& [label, low] : {std::pair("0 to 1", 0.0F), std::pair("−1 to 1", -1.0F)}) {
        ImGui::SameLine(0, 4);
        if (ui.toggle(label, locked == ValueRange{low, 1})) figure.apply(SetRange{{{low, 1}}});
    }
}

}  // namespace

void PictureLevels::draw(Figure& figure, Ui& ui, float width) {
    const Painter& painter = figure.painter();
    if (!draggedEnd_ && painter.legend() &&
        std::exchange(revision_, painter.revision()) != painter.revision()) {
        histogram_ = painter.histogram();
    }
    if (!histogram_) return;
    const Box chart = Box::at(ImGui::GetCursorScreenPos(), {width, kHistogramHeight});
    ImGui::InvisibleButton("histogram", chart.size());
    takeDrag(figure, chart);
    const ValueRange range = rangeInUse(figure);
    drawChart(chart, range);
    ui.mark("histogram", "", chart, histogram_->low + " to " + histogram_->high);

    std::array<double, 2> ends{range.low, range.high};
    ImGui::PushID("range");
    ImGui::SetNextItemWidth(width);
    // While a typed end is on the wrong side of the other, the range stays as it was.
    if (ui.numbers.edit(ends, {.format = "%.4g", .speed = static_cast<float>(histogram_->step)}))
        figure.apply(SetRange{{{ends[0], ends[1]}}});
    ui.markLastItem("range", "", formatBrief(range.low) + " to " + formatBrief(range.high));
    ImGui::PopID();
    drawRangePresets(figure, ui);
}

void PictureLevels::takeDrag(Figure& figure, Box chart) {
    // The last move may come in the same frame as the release.
    if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) return draggedEnd_.reset();
    const float share =
        std::clamp((ImGui::GetMousePos().x - chart.min.x) / chart.size().x, 0.0F, 1.0F);
    const double exact = std::lerp(histogram_->span.low, histogram_->span.high, share);
    const ValueRange range = rangeInUse(figure);
    glm::dvec2 ends(range.low, range.high);
    if (!draggedEnd_) draggedEnd_ = exact > (ends.x + ends.y) / 2;
    ends[*draggedEnd_] = std::round(exact / histogram_->step) * histogram_->step;
    figure.apply(SetRange{ends});
}

void PictureLevels::drawChart(Box chart, ValueRange range) const {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const Histogram& histogram = *histogram_;
    draw.AddRectFilled(chart.min, chart.max, ink::kPanel);
    const float binWidth = chart.size().x / Histogram::kBins;
    for (std::size_t channel = 0; channel < histogram.heights.size(); ++channel) {
        const ImU32 color = histogram.heights.size() == 1 ? ink::kMuted : kChannelInks.at(channel);
        float x = chart.min.x;
        for (const float height : histogram.heights[channel]) {
            draw.AddRectFilled({x, chart.max.y - std::ceil(height * chart.size().y)},
                               {x + binWidth, chart.max.y}, color);
            x += binWidth;
        }
    }
    const auto xOf = [&](float value) {
        const auto [low, high] = histogram.span;
        return std::lerp(chart.min.x, chart.max.x,
                         std::clamp((value - low) / (high - low), 0.0F, 1.0F));
    };
    draw.AddRectFilled(chart.min, {xOf(range.low), chart.max.y}, opaque(0, 140));
    draw.AddRectFilled({xOf(range.high), chart.min.y}, chart.max, opaque(0, 140));
    for (const float end : {range.low, range.high}) {
        draw.AddRectFilled({xOf(end) - 1, chart.min.y}, {xOf(end) + 1, chart.max.y}, ink::kValue);
        const ImVec2 middle(xOf(end), chart.center().y);
        draw.AddRectFilled(middle - ImVec2(3, 8), middle + ImVec2(3, 8), ink::kValue, 3);
    }
}

void drawChannelButtons(Figure& figure, Ui& ui) {
    const std::vector<std::string> names = channelNames(*figure.outline(), figure.state());
    if (names.empty()) return;
    const std::optional<int> shown = shownChannel(*figure.outline(), figure.state());
    if (ui.toggle("All", !shown, "Draw the channels together")) figure.apply(ShowChannel{});
    for (int channel = 0; channel < std::ssize(names); ++channel) {
        ImGui::SameLine(0, 4);
        if (ui.toggle(names[channel].c_str(), shown == channel, "Draw this channel alone"))
            figure.apply(ShowChannel{channel});
    }
}

}  // namespace fragscope
