#include "figure/winner_view.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "figure/view.h"

namespace fragscope {
inline namespace deferred {
namespace {

// In stage points.
/// A line or a point would be hidden by an outline that lay on it.
constexpr double kOutlineClearance = 3;
constexpr double kCornerInset = 10;
constexpr double kCornerLabelGap = 7;
/// Labels stay this far from the middle of a small triangle, clear of the crosshair.
constexpr double kLeastLabelReach = 24;

const Winner* winnerOf(const Figure& figure) {
    return figure.probed() ? figure.probed()->trace.winner.get() : nullptr;
}

std::string weightText(const Winner::Corner& corner) {
    if (!std::isfinite(corner.weight)) return "NaN";
    return std::to_string(std::lround(100 * corner.weight)) + "%";
}

glm::dvec2 directionOr(glm::dvec2 way, glm::dvec2 otherwise) {
    return glm::length(way) > 1e-6 ? glm::normalize(way) : otherwise;
}

glm::dvec2 middleOf(const std::vector<glm::dvec2>& points) {
    glm::dvec2 sum(0);
    for (const glm::dvec2 point : points) sum += point;
    return sum / static_cast<double>(points.size());
}

std::vector<glm::dvec2> outlineAround(Primitive primitive, std::vector<glm::dvec2> points) {
    if (primitive == Primitive::Triangles) return points;
    if (points.size() > 2) {
        const glm::dvec2 middle = middleOf(points);
        for (glm::dvec2& point : points)
            point += kOutlineClearance * directionOr(point - middle, {0, 0});
        return points;
    }
    const glm::dvec2 a = points.front();
    const glm::dvec2 b = points.back();
    const glm::dvec2 along = kOutlineClearance * directionOr(b - a, {1, 0});
    const glm::dvec2 across(-along.y, along.x);
    return {a - along + across, b + along + across, b + along - across, a - along - across};
}

/// The share of the way from `from`, which is on the stage, to `to` that is well inside it.
double shareOnStage(glm::dvec2 from, glm::dvec2 to, glm::dvec2 size) {
    double share = 1;
    for (int axis = 0; axis < 2; ++axis) {
        if (to[axis] >= -1 && to[axis] <= size[axis] + 1) continue;
        const double edge = to[axis] < 0 ? kCornerInset : size[axis] - kCornerInset;
        share = std::min(share, (edge - from[axis]) / (to[axis] - from[axis]));
    }
    return std::max(share, 0.0);
}

std::string descriptionOf(const Winner& winner) {
    constexpr std::array kNames{"Point ", "Line ", "Triangle "};
    std::string text = kNames.at(static_cast<std::size_t>(winner.primitive)) +
                       std::to_string(winner.index) + ", which won this pixel, of ";
    for (const Winner::Corner& corner : winner.corners) {
        text += &corner != winner.corners.data() ? ", "
                : winner.corners.size() > 1      ? "vertices "
                                                 : "vertex ";
        text += std::to_string(corner.vertex);
    }
    return text;
}

}  // namespace

CornersView cornersView(const Figure& figure) {
    const Inputs& inputs = figure.inputs();
    CornersView view{std::vector<std::string>(cornersOf(inputs.mesh->primitive)), inputs.corner};
    const Winner* winner = winnerOf(figure);
    if (!winner || winner->corners.size() != view.weights.size()) return view;
    std::ranges::transform(winner->corners, view.weights.begin(), weightText);
    view.vertex = "vertex " + std::to_string(winner->corners[view.shown].vertex);
    if (instancesOf(figure.shader()->draw, *inputs.mesh) > 1)
        view.vertex += ", instance " + std::to_string(winner->instance);
    return view;
}

std::optional<WinnerMark> winnerMark(const Figure& figure) {
    const Winner* winner = winnerOf(figure);
    if (!winner || winner->outline.empty()) return {};
    const ToolKind* tool = figure.state().tool.tool;
    const bool numbered = figure.showsVertices() || (tool && tool->name == "corners");
    if (!numbered && figure.shader()->draw.isOneQuad()) return {};

    // A stale run may be of a frame of another size.
    const Inputs& inputs = figure.probed()->inputs;
    const auto onStage = [&](const std::array<double, 2>& pixels) {
        return figure.viewport().stageFromPosition(
            {pixels[0] / inputs.width, pixels[1] / inputs.height});
    };
    std::vector<glm::dvec2> points(winner->outline.size());
    std::ranges::transform(winner->outline, points.begin(), onStage);
    WinnerMark mark{outlineAround(winner->primitive, points), descriptionOf(*winner)};
    if (!numbered || winner->primitive == Primitive::Points) return mark;

    const glm::dvec2 middle = middleOf(points);
    const glm::dvec2 probe = probeMark(figure).point;
    for (int i = 0; i < std::ssize(winner->corners); ++i) {
        const Winner::Corner& corner = winner->corners[i];
        if (!corner.point) continue;
        const glm::dvec2 point = onStage(*corner.point);
        if (!std::isfinite(point.x + point.y)) continue;
        const double share = shareOnStage(probe, point, figure.stage().size);
        CornerMark own{.label = std::to_string(i + 1) + " · " + weightText(corner),
                       .point = probe + share * (point - probe),
                       .offStage = share < 1,
                       .shown = figure.showsVertices() && i == inputs.corner};
        const double reach =
            std::max(kCornerLabelGap, kLeastLabelReach - glm::distance(point, middle));
        own.labelPoint = own.offStage
                             ? own.point - 2 * kCornerLabelGap * directionOr(point - probe, {0, 1})
                             : point + reach * directionOr(point - middle, {0, -1});
        mark.corners.push_back(std::move(own));
    }
    return mark;
}

}  // namespace deferred
}  // namespace fragscope
