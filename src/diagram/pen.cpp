#include "diagram/pen.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

namespace fragscope {
inline namespace deferred {
namespace {

using Places = std::vector<glm::dvec2>;
using Points = std::vector<glm::dvec3>;

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kTickPx = 4;
constexpr double kArcPx = 24;
constexpr double kSquarePx = 10;
constexpr double kLeastTickSpacingPx = 56;
/// How far a circle's chords may stray from it.
constexpr double kSagPx = 0.04;

/// A line that passes behind the eye is cut just in front of it, and has a gap of NaNs.
Places placesOf(const Space& space, std::span<const glm::dvec3> points) {
    Places places;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const glm::dvec3 here = space.project(points[i]);
        const glm::dvec3 before = space.project(points[i - static_cast<std::size_t>(i > 0)]);
        if ((here.z > 0) != (before.z > 0)) {
            const double depth = 1e-6 * std::max(here.z, before.z);
            const glm::dvec3 cut = glm::mix(before, here, (depth - before.z) / (here.z - before.z));
            places.push_back(glm::dvec2(cut) / depth);
        }
        places.push_back(space.placeOf(points[i]).value_or(glm::dvec2(NAN)));
    }
    return places;
}

Places strokeThrough(const Pen& pen, const Points& points) {
    return pen.sheet.stroke(pen.line, placesOf(pen.space, points));
}

void tickAt(const Pen& pen, ShapeKind kind, glm::dvec2 place, glm::dvec2 along) {
    const glm::dvec2 across = kTickPx * glm::normalize(glm::dvec2(-along.y, along.x));
    pen.sheet.stroke(kind, std::array{place - across, place + across});
}

/// `first` and `second` are its radii at angles of zero and of a quarter turn.
Points arcOf(glm::dvec3 center, glm::dvec3 first, glm::dvec3 second, glm::dvec2 angles,
             double radiusPx) {
    const double chords = (angles.y - angles.x) * std::sqrt(radiusPx / (8 * kSagPx));
    const int count = 4 * static_cast<int>(std::clamp(chords / 4 + 1, 3.0, 100.0));
    Points points;
    for (int i = 0; i <= count; ++i) {
        const double angle = glm::mix(angles.x, angles.y, static_cast<double>(i) / count);
        points.push_back(center + std::cos(angle) * first + std::sin(angle) * second);
    }
    return points;
}

/// The least and the greatest corner of what a sheet shows of a flat space, and a little more.
std::array<glm::dvec3, 2> boundsInSight(const Pen& pen) {
    std::array bounds{glm::dvec3(INFINITY), glm::dvec3(-INFINITY)};
    for (const double x : {-20.0, pen.sheet.size().x + 20}) {
        for (const double y : {-20.0, pen.sheet.size().y + 20}) {
            const glm::dvec3 corner = pen.space.pointAt({x, y});
            bounds = {glm::min(bounds[0], corner), glm::max(bounds[1], corner)};
        }
    }
    return bounds;
}

void flatAxis(const Pen& pen, int axis) {
    glm::dvec3 unit(0);
    unit[axis] = 1;
    const auto [low, high] = boundsInSight(pen);
    const glm::dvec2 size = pen.sheet.size();
    const Places seen = pen.sheet.stroke(
        ShapeKind::Rule, placesOf(pen.space, std::array{low[axis] * unit, high[axis] * unit}),
        Patch{size / 2.0, size + 0.5});
    if (seen.empty()) return;
    const glm::dvec2 along = pen.space.stepAt({0, 0, 0}, unit);
    const glm::dvec2 side = (axis == 0 ? 1.0 : -1.0) * glm::dvec2(-along.y, along.x);
    const glm::dvec2 nearTip = seen[1] - 16.0 * glm::normalize(along);
    pen.sheet.head(seen[0], seen[1]);
    pen.sheet.label(axis == 0 ? "x" : "y", {{nearTip, -side}, {nearTip, side}});

    const double step = roundStep(kLeastTickSpacingPx / glm::length(along));
    const double first = std::ceil(low[axis] / step);
    for (int i = 0; i < 200 && (first + i) * step <= high[axis]; ++i) {
        const double number = (first + i) * step;
        const std::optional<glm::dvec2> place = pen.space.placeOf(number * unit);
        if (!place || (number == 0 && axis == 1)) continue;
        tickAt(pen, ShapeKind::Rule, *place, along);
        pen.sheet.label(labelNumber(number, 7),
                        number == 0 ? anchorsAround(*place, {-1, 1}, 4)
                                    : std::vector<Anchor>{{*place, side, 5}, {*place, -side, 5}},
                        true);
    }
}

}  // namespace

void Pen::point(glm::dvec3 at) const {
    const std::optional<glm::dvec2> place = space.placeOf(at);
    if (!place || !sheet.holds(*place, 4)) return;
    sheet.fill(ShapeKind::Dot, {*place});
    sheet.label(label, anchorsAround(*place, {1, -1}, 8));
}

void Pen::words(glm::dvec3 at) const {
    const std::optional<glm::dvec2> place = space.placeOf(at);
    if (!place) return;
    std::vector<Anchor> anchors = anchorsAround(*place, {0, -1}, 6);
    anchors.insert(anchors.begin(), {*place});
    sheet.label(label, std::move(anchors));
}

void Pen::segments(std::span<const glm::dvec3> points) const {
    sheet.label(label, anchorsAlong(sheet.stroke(line, placesOf(space, points))));
}

void Pen::endlessLine(glm::dvec3 a, glm::dvec3 b) const {
    const glm::dvec3 along = glm::normalize(b - a);
    const auto [low, high] = space.flat ? boundsInSight(*this) : std::array{space.eye, a};
    const double reach =
        (space.flat ? 1 : 1e4) * (glm::distance(low, high) + glm::distance(low, a));
    segments(std::array{a - reach * along, a + reach * along});
}

void Pen::arrow(glm::dvec3 from, glm::dvec3 to) const {
    const Places seen = strokeThrough(*this, {from, to});
    if (seen.empty()) return;
    if (const std::optional<glm::dvec2> tip = space.placeOf(to)) sheet.head(seen[0], *tip);
    sheet.label(label, anchorsAlong(seen));
}

void Pen::span(glm::dvec3 a, glm::dvec3 b) const {
    segments(std::array{a, b});
    for (const glm::dvec3 end : {a, b}) {
        if (const std::optional<glm::dvec2> place = space.placeOf(end))
            tickAt(*this, ShapeKind::Line, *place, space.stepAt(end, b - a));
    }
}

void Pen::circle(glm::dvec3 center, double radius) const {
    radius = std::abs(radius);
    glm::dvec3 first(1, 0, 0);
    glm::dvec3 second(0, 1, 0);
    glm::dvec2 angles(-kTurn / 4, 3 * kTurn / 4);
    if (space.flat) {
        // Of a circle far larger than the sheet, only the arc in sight gets chords.
        const auto [low, high] = boundsInSight(*this);
        const glm::dvec3 toSight = (low + high) / 2.0 - center;
        const double sine = glm::distance(low, high) / 2 / glm::length(toSight);
        if (sine < 1)
            angles = std::atan2(toSight.y, toSight.x) + std::asin(sine) * glm::dvec2(-1, 1);
    } else {
        // The outline is where the rays touch the ball, a smaller circle that is nearer the eye.
        const glm::dvec3 toEye = space.eye - center;
        const double share = radius * radius / glm::dot(toEye, toEye);
        if (!(share < 1)) return;
        center += share * toEye;
        radius *= std::sqrt(1 - share);
        const bool fromAbove = std::abs(toEye.y) > 0.9 * glm::length(toEye);
        first = glm::normalize(glm::cross(fromAbove ? first : second, toEye));
        second = glm::normalize(glm::cross(toEye, first));
    }
    const double radiusPx = radius * std::max(glm::length(space.stepAt(center, first)),
                                              glm::length(space.stepAt(center, second)));
    if (!std::isfinite(radiusPx)) return;
    segments(arcOf(center, radius * first, radius * second, angles, radiusPx));
}

void Pen::angle(glm::dvec3 a, glm::dvec3 corner, glm::dvec3 b) const {
    const double degrees = degreesAt(a, corner, b);
    const std::optional<glm::dvec2> place = space.placeOf(corner);
    if (!place || !(degrees > 0.5)) return;
    const glm::dvec3 first = glm::normalize(a - corner);
    const glm::dvec3 toB = b - corner;
    glm::dvec3 second = toB - glm::dot(toB, first) * first;
    if (degrees > 179.99)
        second = glm::cross(first, space.flat ? glm::dvec3(0, 0, 1) : space.eye - corner);
    second = glm::normalize(second);
    const double unitPx = std::max(glm::length(space.stepAt(corner, first)),
                                   glm::length(space.stepAt(corner, second)));
    const double shorterArm = std::min(glm::distance(a, corner), glm::distance(b, corner));
    const bool isRight = std::abs(degrees - 90) < 0.05;
    const double radius = std::min((isRight ? kSquarePx : kArcPx) / unitPx, 0.7 * shorterArm);
    const double radians = degrees * kTurn / 360;
    const Points arc = isRight
                           ? Points{corner + radius * first, corner + radius * (first + second),
                                    corner + radius * second}
                           : arcOf(corner, radius * first, radius * second, {0, radians}, kArcPx);
    strokeThrough(*this, arc);
    if (const std::optional<glm::dvec2> middle = space.placeOf(arc[arc.size() / 2]))
        sheet.label(label, anchorsAround(*middle, *middle - *place, 4));
}

void Pen::box(glm::dvec3 a, glm::dvec3 b) const {
    const auto [least, most] = boundsInSight(*this);
    const glm::dvec3 low = glm::max(glm::min(a, b), least);
    const glm::dvec3 high = glm::min(glm::max(a, b), most);
    if (!(low.x <= high.x && low.y <= high.y)) return;
    const Points corners{
        {low.x, high.y, 0}, {high.x, high.y, 0}, {high.x, low.y, 0}, {low.x, low.y, 0}};
    const Places places = placesOf(space, corners);
    sheet.fill(ShapeKind::Area, places);
    std::vector<Anchor> anchors;
    const glm::dvec2 middle = (places[0] + places[2]) / 2.0;
    for (const int edge : {0, 2, 1, 3}) {
        const glm::dvec2 place = (places[edge] + places[(edge + 1) % 4]) / 2.0;
        anchors.push_back({place, place - middle, 3});
    }
    anchors.push_back({middle});
    sheet.label(label, std::move(anchors));
}

void Pen::axes() const {
    for (int axis = 0; axis < (space.flat ? 2 : 3); ++axis) {
        if (space.flat) {
            flatAxis(*this, axis);
            continue;
        }
        glm::dvec3 unit(0);
        unit[axis] = 1;
        Pen{sheet, space, ShapeKind::Rule}.arrow({0, 0, 0}, unit);
        if (const std::optional<glm::dvec2> tip = space.placeOf(unit))
            sheet.label({"xyz"[axis]}, anchorsAround(*tip, space.stepAt(unit, unit), 4));
    }
    if (const std::optional<glm::dvec2> origin = space.placeOf({0, 0, 0}))
        sheet.label(label, anchorsAround(*origin, {1, -1}, 8));
}

double degreesAt(glm::dvec3 a, glm::dvec3 corner, glm::dvec3 b) {
    const glm::dvec3 first = glm::normalize(a - corner);
    const glm::dvec3 second = glm::normalize(b - corner);
    return std::atan2(glm::length(glm::cross(first, second)), glm::dot(first, second)) * 360 /
           kTurn;
}

}  // namespace deferred
}  // namespace fragscope
