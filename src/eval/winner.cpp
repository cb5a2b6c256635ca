#include "eval/winner.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec4.hpp>

namespace fragscope::eval {
namespace {

/// Sutherland and Hodgman's clipping, by the six planes of clip space.
std::vector<glm::dvec4> clipToView(std::vector<glm::dvec4> polygon) {
    for (int plane = 0; plane < 6; ++plane) {
        const auto room = [&](const glm::dvec4& point) {
            return point.w + (plane % 2 == 0 ? point[plane / 2] : -point[plane / 2]);
        };
        std::vector<glm::dvec4> kept;
        for (std::size_t at = 0; at < polygon.size(); ++at) {
            const glm::dvec4& from = polygon[at];
            const glm::dvec4& to = polygon[(at + 1) % polygon.size()];
            if (room(from) >= 0) kept.push_back(from);
            const bool goesBack = polygon.size() == 2 && at == 1;
            if ((room(from) >= 0) != (room(to) >= 0) && !goesBack)
                kept.push_back(glm::mix(from, to, room(from) / (room(from) - room(to))));
        }
        polygon = std::move(kept);
    }
    return polygon;
}

std::array<double, 2> pixelsFromClipPoint(const glm::dvec4& point, const Screen2d& screen) {
    const Rect& view = screen.viewport;
    return {view.x + (point.x / point.w + 1) * view.width / 2,
            view.y + (point.y / point.w + 1) * view.height / 2};
}

}  // namespace

Winner describeWinner(const Geometry& geometry, std::uint32_t shape, Pixel pixel) {
    const Mesh& mesh = geometry.mesh();
    const Screen2d& screen = geometry.screen();
    const Shape placed = geometry.shapeOf(shape);
    Winner winner{mesh.primitive, shape % mesh.primitiveCount(), shape / mesh.primitiveCount()};

    const Shape::Triple weights = placed.weightsAt(pixel);
    const std::uint32_t count = cornersOf(mesh.primitive);
    std::vector<glm::dvec4> polygon;
    for (std::uint32_t corner = 0; corner < count; ++corner) {
        const std::uint32_t at = corner + 1 == count ? 2 : corner;
        const auto [x, y, z, w] = placed.corners().positions[at];
        polygon.emplace_back(x, y, z, w);
        winner.corners.push_back({placed.corners().vertices[at] % mesh.vertexCount,
                                  weights[at] / (weights[0] + weights[1] + weights[2]) + 0.0});
        if (w > 0) winner.corners.back().point = pixelsFromClipPoint(polygon.back(), screen);
    }
    if (count == 1) {
        const glm::dvec4 centre = polygon[0];
        const double size = placed.corners().pointSize * centre.w;
        const glm::dvec4 across(size / screen.viewport.width, 0, 0, 0);
        const glm::dvec4 up(0, size / screen.viewport.height, 0, 0);
        polygon = {centre - across - up, centre + across - up, centre + across + up,
                   centre - across + up};
    }
    for (const glm::dvec4& point : clipToView(std::move(polygon))) {
        if (point.w > 0) winner.outline.push_back(pixelsFromClipPoint(point, screen));
    }
    return winner;
}

}  // namespace fragscope::eval
