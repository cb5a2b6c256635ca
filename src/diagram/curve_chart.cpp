#include "diagram/curve_chart.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "diagram/sheet.h"
#include "inspect/format.h"

namespace fragscope {
namespace {

constexpr double kRowPx = 19;
constexpr double kEdgePx = 10;
constexpr double kSamplePx = 14;  // Of the line that stands before a curve's name.
constexpr glm::dvec2 kLeastGridPx{52, 24};
/// A name keeps room for this after it, so that the key holds still as values change.
constexpr std::string_view kWidestValue = " = −0.0000";

bool isUsable(const std::optional<glm::dvec2>& range) {
    return range && range->x != range->y && std::isfinite(range->y - range->x);
}

glm::dvec2 fittedRange(const CurveChart& chart, int axis) {
    glm::dvec2 range(INFINITY, -INFINITY);
    for (const Curve& curve : chart.curves) {
        for (const glm::dvec2& point : curve.points) {
            const bool isCut =
                axis == 1 && isUsable(chart.acrossRange) &&
                (point.x - chart.acrossRange->x) * (point.x - chart.acrossRange->y) > 0;
            if (isCut || !std::isfinite(point.x + point.y)) continue;
            range = {std::min(range.x, point[axis]), std::max(range.y, point[axis])};
        }
    }
    if (range.x > range.y) return {0, 1};
    if (range.y - range.x > 1e-6 * std::abs(range.y)) return range;
    return range.x == 0 ? glm::dvec2(0, 1)
                        : glm::dvec2(std::min(range.x, 0.0), std::max(range.y, 0.0));
}

std::vector<double> ticksOf(glm::dvec2 range, double step) {
    std::vector<double> ticks;
    const double first = std::ceil(std::min(range.x, range.y) / step - 1e-6);
    for (int i = 0; i < 100 && first + i <= std::max(range.x, range.y) / step + 1e-6; ++i) {
        ticks.push_back((first + i) * step);
    }
    return ticks;
}

/// With digits enough to find it on an axis that spans `range`, however far that lies from zero.
std::string numberOn(glm::dvec2 range, double number, int digits = 3) {
    const double hundredth = std::abs(range.y - range.x) / 100;
    while (digits < kFloatDigits &&
           std::abs(number) >= powerOfTenUpTo(hundredth) * std::pow(10, digits))
        ++digits;
    return labelNumber(number, digits);
}

class ChartPainter {
public:
    ChartPainter(const CurveChart& chart, glm::dvec2 size) : chart_(chart), sheet_(size) {
        layOutKey();
        bottom_ = size.y - kRowPx - 17;
        across_ = isUsable(chart.acrossRange) ? *chart.acrossRange : fittedRange(chart, 0);
        up_ = isUsable(chart.upRange) ? *chart.upRange : fittedRange(chart, 1);
        upStep_ = roundStep(std::abs(up_.y - up_.x) * kLeastGridPx.y /
                            std::max(bottom_ - top_, kLeastGridPx.y));
        // One number alone gives no scale.
        if (ticksOf(up_, upStep_).size() < 2) upStep_ = roundStep(0.4 * upStep_);
        if (!isUsable(chart.upRange)) {
            const double half = upStep_ / 2;
            up_ = {half * std::floor(up_.x / half + 1e-3), half * std::ceil(up_.y / half - 1e-3)};
        }
        left_ = 30;
        for (const double tick : ticksOf(up_, upStep_))
            left_ = std::max(left_, sizeOfLabel(labelNumber(tick, 7), true).x + 8);
        right_ = size.x - kEdgePx;
    }

    Drawing draw() && {
        if (right_ <= left_ || bottom_ <= top_) return {sheet_.size()};
        drawAxes();
        for (std::size_t i = 0; i < chart_.curves.size(); ++i) drawCurve(chart_.curves[i], key_[i]);
        return std::move(sheet_).finish();
    }

private:
    void layOutKey() {
        glm::dvec2 place(kEdgePx, kRowPx / 2 + 3);
        for (const Curve& curve : chart_.curves) {
            const double width =
                kSamplePx +
                sizeOfLabel(curve.name + std::string(curve.dot ? kWidestValue : " "), false).x;
            if (place.x > kEdgePx && place.x + width > sheet_.size().x)
                place = {kEdgePx, place.y + kRowPx};
            key_.push_back(place);
            place.x += width + 4;
        }
        top_ = place.y + kRowPx;
    }

    [[nodiscard]] glm::dvec2 placeOf(glm::dvec2 point) const {
        return {glm::mix(left_, right_, (point.x - across_.x) / (across_.y - across_.x)),
                glm::mix(bottom_, top_, (point.y - up_.x) / (up_.y - up_.x))};
    }

    void drawAxes() {
        sheet_.begin({"grid"});
        for (const double tick : ticksOf(up_, upStep_)) {
            const double y = placeOf({0, tick}).y;
            sheet_.fill(ShapeKind::Rule, {{left_, y}, {right_, y}});
            sheet_.label(labelNumber(tick, 7), {{{left_, y}, {-1, 0}, 6.5}}, true);
        }
        const double step =
            roundStep(std::abs(across_.y - across_.x) * kLeastGridPx.x / (right_ - left_));
        for (const double tick : ticksOf(across_, step)) {
            const double x = placeOf({tick, 0}).x;
            sheet_.fill(ShapeKind::Rule, {{x, top_}, {x, bottom_}});
            sheet_.label(labelNumber(tick, 7), {{{x, bottom_}, {0, 1}, 4}}, true);
        }

        if (up_.x * up_.y < 0) {
            sheet_.begin({"zero"});
            sheet_.fill(ShapeKind::Rule, {{left_, placeOf({0, 0}).y}, {right_, placeOf({0, 0}).y}});
        }

        std::vector<double> probed;
        for (const Curve& curve : chart_.curves) {
            if (curve.dot && std::ranges::count(probed, curve.dot->x) == 0)
                probed.push_back(curve.dot->x);
        }
        std::string title = chart_.acrossName;
        if (probed.size() == 1) title += " = " + numberOn(across_, probed[0], chart_.acrossDigits);
        sheet_.begin(chart_.across).description = "Along the level axis, " + title;
        for (const double each : probed) {
            const double x = placeOf({each, 0}).x;
            if (x >= left_ && x <= right_)
                sheet_.fill(ShapeKind::Dashed, {{x, top_}, {x, bottom_}});
        }
        sheet_.label(title, {{{(left_ + right_) / 2, sheet_.size().y - kRowPx / 2}}});
    }

    /// For a screen reader: its heights at five evenly spaced places.
    [[nodiscard]] std::string courseOf(const Curve& curve) const {
        std::string text;
        for (std::size_t i = 0; i < 5 && !curve.points.empty(); ++i) {
            const glm::dvec2 point = curve.points[i * (curve.points.size() - 1) / 4];
            if (!std::isfinite(point.x + point.y)) continue;
            text += (text.empty() ? ". It is " : ", ") + numberOn(up_, point.y) + " at " +
                    numberOn(across_, point.x);
        }
        return text;
    }

    void drawCurve(const Curve& curve, glm::dvec2 key) {
        const std::string title =
            curve.name + (curve.dot ? " = " + numberOn(up_, curve.dot->y) : "");
        sheet_.begin(curve.mark).description = "Curve " + title + courseOf(curve);
        sheet_.fill(curve.line, {key, key + glm::dvec2(kSamplePx, 0)});
        sheet_.label(title, {{key + glm::dvec2(kSamplePx, 0), {1, 0}, 1}});

        std::vector<glm::dvec2> places;
        places.reserve(curve.points.size());
        for (const glm::dvec2& point : curve.points) places.push_back(placeOf(point));
        const glm::dvec2 low(left_ - 0.5, top_ - 3);
        const glm::dvec2 high(right_ + 0.5, bottom_ + 3);
        sheet_.stroke(curve.line, places, Patch{(low + high) / 2.0, high - low});

        if (!curve.dot || !std::isfinite(curve.dot->x + curve.dot->y)) return;
        const glm::dvec2 dot = placeOf(*curve.dot);
        const glm::dvec2 inside = glm::clamp(dot, low, high);
        if (inside == dot) return sheet_.fill(ShapeKind::Dot, {dot});
        // It is off the chart, so an arrow's head points the way.
        const glm::dvec2 way = glm::sign(dot - inside);
        sheet_.head(inside - 20.0 * way, inside + 6.0 * way);
    }

    const CurveChart& chart_;
    Sheet sheet_;
    std::vector<glm::dvec2> key_;
    double left_ = 0;
    double right_ = 0;
    double top_ = 0;
    double bottom_ = 0;
    glm::dvec2 across_{0};
    glm::dvec2 up_{0};
    double upStep_ = 1;
};

}  // namespace

Drawing drawChart(const CurveChart& chart, glm::dvec2 size) {
    return ChartPainter(chart, size).draw();
}

}  // namespace fragscope
