// A triangle's edge functions are Olano and Greer's homogeneous ones, which need no clipping. Lines
// and points follow sections 3.4 and 3.5 of OpenGL ES 3.0.

#include "eval/shape.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "eval/lanes.h"

namespace fragscope::eval {
namespace {

using Triple = Shape::Triple;

/// Steps to a pixel.
constexpr double kFinerThanFloats = 0x1p40;

double edgeAt(const Triple& edge, Pixel pixel) {
    return edge[0] * (pixel.x + 0.5) + edge[1] * (pixel.y + 0.5) + edge[2];
}

double dotOf(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// The least that `edgeAt` is inside. A centre exactly on an edge belongs to the shape to its
/// right, or else above it.
double insideFrom(const Triple& edge) {
    return edge[0] > 0 || (edge[0] == 0 && edge[1] > 0) ? 0 : std::numeric_limits<double>::min();
}

/// The rectangle's pixel that lies farthest inside the edge, or else farthest outside.
Pixel cornerOf(const Rect& rect, const Triple& edge, bool innermost) {
    return {(edge[0] > 0) == innermost ? rect.x + rect.width - 1 : rect.x,
            (edge[1] > 0) == innermost ? rect.y + rect.height - 1 : rect.y};
}

float pixelsFromClip(const ClipPoint& point, std::size_t axis, const Rect& viewport) {
    const float half = 0.5F * static_cast<float>(axis == 0 ? viewport.width : viewport.height);
    return point[axis] / point[3] * half +
           (half + static_cast<float>(axis == 0 ? viewport.x : viewport.y));
}

Triple snappedPoint(const ClipPoint& point, const Screen2d& screen, double grid) {
    return {std::nearbyint(pixelsFromClip(point, 0, screen.viewport) * grid) / grid,
            std::nearbyint(pixelsFromClip(point, 1, screen.viewport) * grid) / grid, 1};
}

Pixel pixelNear(const Triple& point, const Screen2d& screen) {
    return {static_cast<int>(std::clamp<double>(point[0], 0, screen.width)),
            static_cast<int>(std::clamp<double>(point[1], 0, screen.height))};
}

}  // namespace

Rect boundsOf(const Corners& corners, const Screen2d& screen) {
    int tooNear = 0;
    int tooFar = 0;
    int behind = 0;
    for (const auto& [x, y, z, w] : corners.positions) {
        if (!std::isfinite(x) || !std::isfinite(y) || !std::isfinite(z) || !std::isfinite(w))
            return {};
        tooNear += z < -w ? 1 : 0;
        tooFar += z > w ? 1 : 0;
        behind += w <= 0 ? 1 : 0;
    }
    if (tooNear == 3 || tooFar == 3 || behind == 3) return {};
    if (behind > 0) return {0, 0, screen.width, screen.height};

    constexpr float kSnapping = 1.0F / 16;
    const float margin =
        kSnapping + (corners.primitive == Primitive::Triangles ? 0 : corners.pointSize / 2);
    const auto range = [&](std::size_t axis, int size) {
        const auto at = [&](std::size_t corner) {
            return pixelsFromClip(corners.positions[corner], axis, screen.viewport);
        };
        const auto [least, most] = std::minmax({at(0), at(1), at(2)});
        const auto firstAfter = [&](float place) {
            return static_cast<int>(std::clamp<float>(std::ceil(place - 0.5F), 0, size));
        };
        return std::array{firstAfter(least - margin), firstAfter(most + margin)};
    };
    const auto [left, right] = range(0, screen.width);
    const auto [bottom, top] = range(1, screen.height);
    return left < right && bottom < top ? Rect{left, bottom, right - left, top - bottom} : Rect();
}

Shape::Shape(const Corners& corners, const Screen2d& screen) : corners_(corners) {
    const double grid = std::ldexp(1.0, screen.driver.subpixelBits);
    if (corners.primitive == Primitive::Points) {
        setUpPoint(screen, grid);
    } else if (corners.primitive == Primitive::Lines) {
        setUpLine(screen, grid);
    } else {
        setUpTriangle(screen, grid);
        std::ranges::copy(edges_, sides_.begin());
        sideCount_ = 3;
        const bool facesUs = frontFacing_ != screen.frontIsClockwise;
        if (screen.culling == (facesUs ? Culling::Front : Culling::Back)) visible_ = false;
        if (visible_ && !screen.driver.interpolatesSnapped) setUpTriangle(screen, kFinerThanFloats);
        frontFacing_ = facesUs;
    }
    const auto& [a, b, c] = corners.positions;
    depth_ = sumOf({a[2], b[2], c[2]});
}

void Shape::setUpTriangle(const Screen2d& screen, double grid) {
    const Rect& view = screen.viewport;
    std::array<Triple, 3> points{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const auto [x, y, z, w] = corners_.positions[corner];
        points[corner] = w > 0 ? snappedPoint(corners_.positions[corner], screen, grid)
                               : Triple{(x + w) * 0.5 * view.width + 1.0 * w * view.x,
                                        (y + w) * 0.5 * view.height + 1.0 * w * view.y, w};
        scales_[corner] = w > 0 ? 1.0 / w : 1;
        isCut_ |= !(std::abs(z) <= w);
    }
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Triple& a = points[(corner + 1) % 3];
        const Triple& b = points[(corner + 2) % 3];
        edges_[corner] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                          a[0] * b[1] - a[1] * b[0]};
    }
    const double area = dotOf(edges_[0], points[0]);
    visible_ = area != 0 && std::isfinite(area);
    frontFacing_ = area > 0;
    const auto& [a, b, c] = corners_.positions;
    isAffine_ = a[3] > 0 && a[3] == b[3] && a[3] == c[3];
    if (!visible_) return;
    origin_ = pixelNear(points[0], screen);
    for (std::size_t corner = 0; corner < 3; ++corner) {
        for (double& term : edges_[corner]) term = area > 0 ? term : -term;
        scales_[corner] /= std::abs(area);
    }
}

[[gnu::cold]] void Shape::setUpLine(const Screen2d& screen, double grid) {
    const ClipPoint& from = corners_.positions[0];
    const ClipPoint& to = corners_.positions[2];
    std::array<double, 2> shares{0, 1};  // Of the way, at which the near and far planes cut it.
    for (const double side : {1.0, -1.0}) {
        const double first = from[3] + side * from[2];
        const double last = to[3] + side * to[2];
        if (first < 0) shares[0] = std::max(shares[0], last < 0 ? 1 : first / (first - last));
        if (last < 0) shares[1] = std::min(shares[1], first < 0 ? 0 : first / (first - last));
    }
    std::array<ClipPoint, 2> ends{};
    for (std::size_t at = 0; at < 8; ++at) {
        const double share = shares[at / 4];
        ends[at / 4][at % 4] = static_cast<float>((1 - share) * from[at % 4] + share * to[at % 4]);
    }
    const Triple a = snappedPoint(ends[0], screen, grid);
    const Triple b = snappedPoint(ends[1], screen, grid);
    const std::array way{b[0] - a[0], b[1] - a[1]};
    const double squared = way[0] * way[0] + way[1] * way[1];
    visible_ = shares[0] < shares[1] && ends[0][3] > 0 && ends[1][3] > 0 && squared > 0 &&
               std::isfinite(squared);
    if (!visible_) return;
    origin_ = pixelNear(a, screen);

    // How far a pixel is along what is left of it, and from that each end's weight. Drivers go by
    // the axis that it mostly follows, and not by its nearest point.
    const std::size_t major = std::abs(way[0]) >= std::abs(way[1]) ? 0 : 1;
    Triple along{0, 0, -a[major] / way[major]};
    along[major] = 1 / way[major];
    for (std::size_t term = 0; term < 3; ++term) {
        const double ofFirst = ((term == 2 ? 1 : 0) - along[term]) / ends[0][3];
        const double ofLast = along[term] / ends[1][3];
        edges_[0][term] = ofFirst * (1 - shares[0]) + ofLast * (1 - shares[1]);
        edges_[2][term] = ofFirst * shares[0] + ofLast * shares[1];
    }

    // One pixel for each step along that axis.
    const std::size_t minor = 1 - major;
    const double slope = way[minor] / way[major];
    // A pixel is lit by leaving the diamond round its centre, so an end inside one counts as before
    // it.
    const auto stepOf = [&](const Triple& end) {
        const std::array centre{std::floor(end[0]) + 0.5, std::floor(end[1]) + 0.5};
        const bool isInside = std::abs(end[0] - centre[0]) + std::abs(end[1] - centre[1]) < 0.5;
        return isInside ? centre[major] - std::copysign(0.25, way[major]) : end[major];
    };
    for (std::size_t side = 0; side < 2; ++side) {
        const double sign = side == 0 ? 1 : -1;
        sides_[side][major] = -sign * slope;
        sides_[side][minor] = sign;
        sides_[side][2] = 0.5 + sign * (slope * a[major] - a[minor]);
        sides_[2 + side][major] = sign;
        sides_[2 + side][2] = -std::min(sign * stepOf(a), sign * stepOf(b));
    }
    sideCount_ = 4;
}

[[gnu::cold]] void Shape::setUpPoint(const Screen2d& screen, double grid) {
    const ClipPoint& point = corners_.positions[2];
    const Triple centre = snappedPoint(point, screen, grid);
    visible_ = std::abs(point[2]) <= point[3] && std::isfinite(centre[0] + centre[1]);
    if (!visible_) return;
    origin_ = pixelNear(centre, screen);
    scales_[2] = 1.0 / point[3];
    const double half = corners_.pointSize / 2;
    sides_ = {{{1, 0, half - centre[0]},
               {0, -1, half + centre[1]},
               {-1, 0, half + centre[0]},
               {0, 1, half - centre[1]}}};
    sideCount_ = 4;
}

Shape::Cover Shape::coverOf(const Rect& rect) const {
    if (!visible_) return Cover::None;
    Cover cover = isCut_ ? Cover::Mixed : Cover::All;
    for (const Triple& side : std::span(sides_).first(sideCount_)) {
        if (edgeAt(side, cornerOf(rect, side, true)) < insideFrom(side)) return Cover::None;
        if (edgeAt(side, cornerOf(rect, side, false)) < insideFrom(side)) cover = Cover::Mixed;
    }
    return cover;
}

std::uint32_t Shape::lanesOfBlock(Pixel corner) const {
    const Rect block{corner.x, corner.y, 4, 4};
    const std::span<const Triple> sides = std::span(sides_).first(sideCount_);
    for (const Triple& side : sides) {
        if (edgeAt(side, cornerOf(block, side, true)) < insideFrom(side)) return 0;
    }
    std::uint32_t lanes = UINT16_MAX;
    for (const Triple& side : sides) {
        const double least = insideFrom(side);
        if (edgeAt(side, cornerOf(block, side, false)) >= least) continue;
        std::uint32_t inside = 0;
#pragma GCC unroll 16
        for (std::uint32_t lane = 0; lane < kBlockLanes; ++lane) {
            inside |= (edgeAt(side, pixelOfLane(corner, lane)) >= least ? 1U : 0U) << lane;
        }
        lanes &= inside;
    }
    for (std::uint32_t lane = 0; isCut_ && lane < kBlockLanes; ++lane) {
        if (!(std::abs(edgeAt(depth_, pixelOfLane(corner, lane))) <= 1)) lanes &= ~(1U << lane);
    }
    return lanes;
}

float Shape::depthAt(Pixel pixel) const {
    return static_cast<float>(0.5 + 0.5 * edgeAt(depth_, pixel));
}

Shape::Triple Shape::weightsAt(Pixel pixel) const {
    Triple weights = scales_;
    for (std::size_t corner = 0; corner < 3; ++corner)
        weights[corner] *= edgeAt(edges_[corner], pixel);
    return weights;
}

Shape::Triple Shape::sumOf(const Triple& values) const {
    Triple sum{};
    for (std::size_t term = 0; term < 3; ++term) {
        Triple slopes = scales_;
        for (std::size_t corner = 0; corner < 3; ++corner) slopes[corner] *= edges_[corner][term];
        sum[term] = dotOf(slopes, values);
    }
    return sum;
}

Interpolant::Plane Shape::planeOf(const Triple& values, double plus) const {
    const Triple sum = sumOf(values);
    return {static_cast<float>(sum[0]), static_cast<float>(sum[1]),
            static_cast<float>(plus + dotOf(weightsAt(origin_), values))};
}

Interpolant Shape::varying(const std::array<Word, 3>& values, bool withPerspective) const {
    const Word last = values[2];
    if (values[0] == last && values[1] == last) return {last};
    const bool isLinear = isAffine_ || !withPerspective;
    Triple rises{};
    for (std::size_t corner = 0; corner < 2; ++corner) {
        const double w = isLinear ? corners_.positions[corner][3] : 1;
        rises[corner] = w * (double{floatOf(values[corner])} - floatOf(last));
    }
    if (isLinear) return {0, planeOf(rises, floatOf(last))};
    return {last, planeOf(rises), planeOf({1, 1, 1})};
}

Interpolant Shape::fragCoord(std::uint32_t scalar) const {
    using Plane = Interpolant::Plane;
    if (scalar == 0) return {0, Plane{1, 0, static_cast<float>(origin_.x) + 0.5F}};
    if (scalar == 1) return {0, Plane{0, 1, static_cast<float>(origin_.y) + 0.5F}};
    const auto& [a, b, c] = corners_.positions;
    const Plane plane =
        scalar == 2 ? planeOf({a[2] / 2.0, b[2] / 2.0, c[2] / 2.0}, 0.5) : planeOf({1, 1, 1});
    if (plane.perX == 0 && plane.perY == 0) return {wordOf(plane.atOrigin)};
    return {0, plane};
}

[[gnu::cold, gnu::noinline]] Interpolant Shape::positionFromTop(std::uint32_t scalar,
                                                                int height) const {
    if (scalar == 1)
        return {0, Interpolant::Plane{0, -1, static_cast<float>(height - origin_.y) - 0.5F}};
    if (scalar != 2) return fragCoord(scalar);
    // With no vertex stage it lies where a triangle that fills the frame is usually put.
    if (sideCount_ == 0) return {};
    const auto& [a, b, c] = corners_.positions;
    const auto depthOf = [](const ClipPoint& point) { return (double{point[2]} + point[3]) / 2; };
    const Interpolant::Plane plane = planeOf({depthOf(a), depthOf(b), depthOf(c)});
    if (plane.perX == 0 && plane.perY == 0) return {wordOf(plane.atOrigin)};
    return {0, plane};
}

[[gnu::cold]] Interpolant Shape::pointCoord(std::uint32_t scalar) const {
    if (corners_.primitive != Primitive::Points) return {};
    // It counts from the left side and from the top.
    const Triple& side = sides_[scalar];
    const auto share = [&](double pixels) {
        return static_cast<float>(pixels / corners_.pointSize);
    };
    return {0, Interpolant::Plane{share(side[0]), share(side[1]), share(edgeAt(side, origin_))}};
}

}  // namespace fragscope::eval
