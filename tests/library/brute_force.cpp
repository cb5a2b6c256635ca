#include "library/brute_force.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fragscope {

glm::dvec2 bearing(double angle) { return {std::sin(angle), std::cos(angle)}; }

Contour& Contour::to(glm::dvec2 corner) {
    corners_.push_back(corner);
    return *this;
}

Contour& Contour::arc(glm::dvec2 center, double radius, double from, double to) {
    const int pieces = 1 + static_cast<int>(std::abs(to - from) / 0.028);
    for (int i = 0; i <= pieces; ++i)
        corners_.push_back(center + radius * bearing(from + (to - from) * i / pieces));
    return *this;
}

double Contour::distanceTo(glm::dvec2 point) const {
    double least = INFINITY;
    const glm::dvec2* a = &corners_.back();
    for (const glm::dvec2& b : corners_) {
        const double x = point.x - a->x;
        const double y = point.y - a->y;
        const double dx = b.x - a->x;
        const double dy = b.y - a->y;
        const double along = x * dx + y * dy;
        const double across = x * dy - y * dx;
        const double lengthSq = dx * dx + dy * dy;
        // Either a corner is nearest, or the foot of a perpendicular.
        const double nearSq =
            along > 0 && along < lengthSq ? across * across / lengthSq : x * x + y * y;
        least = nearSq < least ? nearSq : least;
        a = &b;
    }
    return std::sqrt(least);
}

bool Contour::contains(glm::dvec2 point) const {
    bool inside = false;
    const glm::dvec2* a = &corners_.back();
    for (const glm::dvec2& b : corners_) {
        if ((a->y > point.y) != (b.y > point.y) &&
            point.x < a->x + (point.y - a->y) / (b.y - a->y) * (b.x - a->x)) {
            inside = !inside;
        }
        a = &b;
    }
    return inside;
}

double searchContours(const std::vector<Contour>& contours, glm::dvec2 point) {
    double least = INFINITY;
    bool inside = false;
    for (const Contour& contour : contours) {
        least = std::min(least, contour.distanceTo(point));
        inside = inside != contour.contains(point);
    }
    return inside ? -least : least;
}

double searchRoundedBox(glm::dvec3 halfSize, double radius, glm::dvec3 point) {
    const glm::dvec3 core = halfSize - radius;
    const glm::dvec3 octant = glm::abs(point);
    // Each point of the plain box's face, pulled in towards the core, is one of the round box's.
    const auto distanceAt = [&](int axis, glm::dvec2 share) {
        glm::dvec3 onFace = halfSize;
        onFace[(axis + 1) % 3] *= share.x;
        onFace[(axis + 2) % 3] *= share.y;
        const glm::dvec3 onCore = glm::min(onFace, core);
        if (radius == 0) return glm::distance(octant, onFace);
        return glm::distance(octant, onCore + radius * glm::normalize(onFace - onCore));
    };
    double least = INFINITY;
    for (int axis = 0; axis < 3; ++axis) {
        glm::dvec2 best(0.5);
        double nearest = distanceAt(axis, best);
        for (int level = 0; level < 16; ++level) {
            const glm::dvec2 center = best;
            const double stride = 0.5 * std::pow(0.6, level);
            for (int cell = 0; cell < 9; ++cell) {
                const glm::dvec2 offset(glm::ivec2(cell % 3 - 1, cell / 3 - 1));
                const glm::dvec2 share = glm::clamp(center + stride * offset, 0.0, 1.0);
                const double candidate = distanceAt(axis, share);
                if (candidate >= nearest) continue;
                nearest = candidate;
                best = share;
            }
        }
        least = std::min(least, nearest);
    }
    return glm::distance(octant, glm::min(octant, core)) <= radius ? -least : least;
}

}  // namespace fragscope
