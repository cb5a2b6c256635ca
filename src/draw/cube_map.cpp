#include "draw/cube_map.h"

#include <algorithm>
#include <cmath>

namespace fragscope {
inline namespace deferred {
namespace {

/// The axes along which a face's u and v run, and whether they run forwards.
struct FaceAxes {
    int uAxis;
    float uSign;
    int vAxis;
    float vSign;
};

constexpr std::array<FaceAxes, 6> kFaceAxes{
    {{2, -1, 1, -1}, {2, 1, 1, -1}, {0, 1, 2, 1}, {0, 1, 2, -1}, {0, 1, 1, -1}, {0, -1, 1, -1}}};

}  // namespace

FacePoint facePointOf(std::array<float, 3> direction) {
    const auto [x, y, z] = direction;
    int axis = std::abs(x) > std::abs(y) ? 0 : 1;
    if (std::abs(z) >= std::abs(direction[axis])) axis = 2;
    const int face = 2 * axis + (direction[axis] < 0 ? 1 : 0);
    const FaceAxes& axes = kFaceAxes[face];
    const float scale = 0.5F / std::abs(direction[axis]);
    return {face, axes.uSign * direction[axes.uAxis] * scale + 0.5F,
            axes.vSign * direction[axes.vAxis] * scale + 0.5F};
}

std::array<float, 3> directionOf(FacePoint point) {
    const FaceAxes& axes = kFaceAxes[point.face];
    std::array<float, 3> direction{};
    direction[point.face / 2] = point.face % 2 == 0 ? 1 : -1;
    direction[axes.uAxis] = axes.uSign * (2 * point.u - 1);
    direction[axes.vAxis] = axes.vSign * (2 * point.v - 1);
    return direction;
}

FaceTexel acrossEdge(FaceTexel outside, int side) {
    const auto size = static_cast<float>(side);
    std::array<float, 3> centre =
        directionOf({outside.face, (static_cast<float>(outside.x) + 0.5F) / size,
                     (static_cast<float>(outside.y) + 0.5F) / size});
    // The half texel that sticks out is folded over the edge.
    centre[outside.face / 2] *= 1 - 1 / size;
    for (float& coordinate : centre) coordinate = std::clamp(coordinate, -1.0F, 1.0F);
    const FacePoint point = facePointOf(centre);
    return {point.face, static_cast<int>(point.u * size), static_cast<int>(point.v * size)};
}

}  // namespace deferred
}  // namespace fragscope
