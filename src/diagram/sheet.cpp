#include "diagram/sheet.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <utility>

#include "inspect/format.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// Lines are cut this far outside the sheet, so that their round ends do not show.
constexpr double kBleedPx = 12;
constexpr double kHeadPx = 11;
constexpr double kHandleRadiusPx = 10;

// What a label would rather avoid, counted in steps down its list of anchors.
constexpr double kCostOfLine = 7;
constexpr double kCostOfCover = 60;

/// The shares of the way from `a` to `b` between which it is inside the patch.
std::optional<glm::dvec2> crossing(glm::dvec2 a, glm::dvec2 b, const Patch& patch) {
    glm::dvec2 shares(0, 1);
    for (int axis = 0; axis < 2; ++axis) {
        const double start = a[axis] - patch.center[axis];
        const double step = b[axis] - a[axis];
        const double reach = patch.size[axis] / 2;
        if (!std::isfinite(start + step) || (step == 0 && std::abs(start) > reach)) return {};
        if (step == 0) continue;
        shares.x = std::max(shares.x, -start / step - reach / std::abs(step));
        shares.y = std::min(shares.y, -start / step + reach / std::abs(step));
    }
    return shares.x <= shares.y ? std::optional(shares) : std::nullopt;
}

bool overlap(const Patch& a, const Patch& b) {
    const glm::dvec2 clearance = glm::abs(a.center - b.center) - (a.size + b.size) / 2.0;
    return clearance.x < 1 && clearance.y < 1;
}

double lengthOfLine(std::span<const glm::dvec2> line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += glm::distance(line[i - 1], line[i]);
    return length;
}

/// Finer than a loupe can show, and short to send.
glm::dvec2 rounded(glm::dvec2 place) { return glm::round(place * 100.0) / 100.0; }

glm::dvec2 centerBeside(const Anchor& anchor, glm::dvec2 size) {
    if (!(glm::length(anchor.side) > 0)) return anchor.place;
    const glm::dvec2 side = glm::normalize(anchor.side);
    // The label's corner or edge that faces the place touches the end of the gap.
    return anchor.place + anchor.gap * side + size / 2.0 * glm::clamp(3.0 * side, -1.0, 1.0);
}

}  // namespace

bool Sheet::holds(glm::dvec2 place, double margin) const {
    return place.x >= -margin && place.y >= -margin && place.x <= size().x + margin &&
           place.y <= size().y + margin;
}

std::vector<glm::dvec2> Sheet::stroke(ShapeKind kind, std::span<const glm::dvec2> places,
                                      std::optional<Patch> within) {
    const Patch patch = within.value_or(Patch{size() / 2.0, size() + 2 * kBleedPx});
    std::vector<glm::dvec2> longest;
    std::vector<glm::dvec2> piece;
    const auto endPiece = [&] {
        if (piece.empty()) return;
        if (longest.empty() || lengthOfLine(piece) > lengthOfLine(longest)) longest = piece;
        fill(kind, std::exchange(piece, {}));
    };
    for (std::size_t i = 1; i < places.size(); ++i) {
        const std::optional<glm::dvec2> shares = crossing(places[i - 1], places[i], patch);
        if (!shares || shares->x > 0) endPiece();
        if (!shares) continue;
        if (piece.empty()) piece.push_back(glm::mix(places[i - 1], places[i], shares->x));
        piece.push_back(glm::mix(places[i - 1], places[i], shares->y));
    }
    endPiece();
    return longest;
}

void Sheet::fill(ShapeKind kind, std::vector<glm::dvec2> places) {
    for (glm::dvec2& place : places) place = rounded(place);
    drawing_.marks.back().shapes.push_back({kind, std::move(places)});
}

void Sheet::head(glm::dvec2 from, glm::dvec2 place) {
    const double length = glm::distance(from, place);
    if (!(length > 1) || !holds(place, kBleedPx)) return;
    const auto hides = [&](glm::dvec2 handle) { return glm::distance(handle, place) < 2; };
    if (length > 3 * kHandleRadiusPx && std::ranges::any_of(handles_, hides))
        place += (from - place) * kHandleRadiusPx / length;
    const glm::dvec2 back = (from - place) * std::min(kHeadPx / length, 0.6);
    const glm::dvec2 wing = 0.36 * glm::dvec2(-back.y, back.x);
    fill(ShapeKind::Head, {place, place + back + wing, place + back - wing});
}

void Sheet::label(std::string text, std::vector<Anchor> anchors, bool minor) {
    if (text.empty()) return;
    const glm::dvec2 size = sizeOfLabel(text, minor);
    wanted_.push_back(
        {drawing_.marks.size() - 1, {std::move(text), {}, size, minor}, std::move(anchors)});
}

int Sheet::linesThrough(const Patch& patch) const {
    return static_cast<int>(std::ranges::count_if(drawing_.marks, [&](const DrawnMark& mark) {
        return std::ranges::any_of(mark.shapes, [&](const DrawnShape& shape) {
            if (shape.kind == ShapeKind::Area) return false;
            for (std::size_t i = 1; i < shape.points.size(); ++i) {
                if (crossing(shape.points[i - 1], shape.points[i], patch)) return true;
            }
            return false;
        });
    }));
}

Drawing Sheet::finish(std::vector<Patch> covered) && {
    for (const glm::dvec2 handle : handles_)
        covered.push_back({handle, glm::dvec2(2 * kHandleRadiusPx)});
    for (const DrawnMark& mark : drawing_.marks) {
        for (const DrawnShape& shape : mark.shapes) {
            if (shape.kind == ShapeKind::Dot) covered.push_back({shape.points[0], {8, 8}});
        }
    }
    std::vector<Patch> placed;
    for (const bool minor : {false, true}) {
        for (WantedLabel& wanted : wanted_) {
            if (wanted.label.minor != minor) continue;
            const glm::dvec2 half = wanted.label.size / 2.0;
            std::optional<Patch> best;
            double least = minor ? kCostOfCover : INFINITY;
            for (std::size_t i = 0; i < wanted.anchors.size() && static_cast<double>(i) < least;
                 ++i) {
                const glm::dvec2 center = centerBeside(wanted.anchors[i], wanted.label.size);
                const Patch patch{glm::max(half, glm::min(center, size() - half)), 2.0 * half};
                const auto meets = [&](const Patch& other) { return overlap(patch, other); };
                if (!holds(wanted.anchors[i].place, 1) || std::ranges::any_of(placed, meets))
                    continue;
                const double cost =
                    static_cast<double>(i) + glm::distance(center, patch.center) +
                    kCostOfLine * linesThrough(patch) +
                    kCostOfCover * static_cast<double>(std::ranges::count_if(covered, meets));
                if (cost >= least) continue;
                least = cost;
                best = patch;
            }
            if (!best) continue;
            placed.push_back(*best);
            wanted.label.center = rounded(best->center);
            drawing_.marks[wanted.mark].labels.push_back(std::move(wanted.label));
        }
    }
    std::erase_if(drawing_.marks,
                  [](const DrawnMark& mark) { return mark.shapes.empty() && mark.labels.empty(); });
    return std::move(drawing_);
}

glm::dvec2 sizeOfLabel(std::string_view text, bool minor) {
    const auto characters = static_cast<double>(
        std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80; }));
    return minor ? glm::dvec2(6 * characters + 4, 12)
                 : glm::dvec2(std::ceil(7.25 * characters) + 8, 18);
}

std::vector<Anchor> anchorsAround(glm::dvec2 place, glm::dvec2 side, double gap) {
    std::vector<Anchor> anchors;
    const double first = std::atan2(side.y, side.x);
    for (const double reach : {gap, gap + 14, gap + 32}) {
        for (const int eighths : {0, 1, -1, 2, -2, 3, -3, 4}) {
            const double angle = first + eighths * std::numbers::pi / 4;
            anchors.push_back({place, {std::cos(angle), std::sin(angle)}, reach});
        }
    }
    return anchors;
}

std::vector<Anchor> anchorsAlong(std::span<const glm::dvec2> line) {
    std::vector<Anchor> anchors;
    if (line.size() < 2) return anchors;
    const double length = lengthOfLine(line);
    for (const double share : {0.5, 0.35, 0.65, 0.2, 0.8}) {
        double way = share * length;
        std::size_t end = 1;
        while (end + 1 < line.size() && way > glm::distance(line[end - 1], line[end])) {
            way -= glm::distance(line[end - 1], line[end]);
            ++end;
        }
        const glm::dvec2 step = line[end] - line[end - 1];
        if (!(glm::length(step) > 0)) continue;
        const glm::dvec2 place = line[end - 1] + way * glm::normalize(step);
        anchors.push_back({place, {step.y, -step.x}});
        anchors.push_back({place, {-step.y, step.x}});
    }
    const glm::dvec2 middle = anchors.empty() ? line[0] : anchors[0].place;
    for (const Anchor& anchor : anchorsAround(middle, {1, 0}, 14)) anchors.push_back(anchor);
    return anchors;
}

std::string labelNumber(double number, int digits) {
    const bool isPlain = !std::isfinite(number) || number == 0;
    const bool isWhole = std::abs(number) >= std::pow(10, digits) - 0.5 && std::abs(number) < 1e7;
    std::string text = isPlain   ? formatBrief(number)
                       : isWhole ? printNumber("%.*f", 0, number)
                                 : printNumber("%.*g", digits, number);
    if (text[0] == '-') text.replace(0, 1, "−");
    return text;
}

double roundStep(double least) {
    const double power = powerOfTenUpTo(least);
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least) return factor * power;
    }
    return 10 * power;
}

}  // namespace deferred
}  // namespace fragscope
