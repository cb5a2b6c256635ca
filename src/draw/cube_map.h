#pragma once

// Where directions land on a cube map's faces, by table 3.21 of OpenGL ES 3.0.

#include <array>

namespace fragscope {
inline namespace deferred {

struct FacePoint {
    int face = 0;
    float u = 0;  // From 0 to 1 across the face.
    float v = 0;
};

struct FaceTexel {
    int face = 0;
    int x = 0;
    int y = 0;
};

/// Along an edge, z wins over y, and y over x.
[[nodiscard]] FacePoint facePointOf(std::array<float, 3> direction);
/// The point on the cube from -1 to 1.
[[nodiscard]] std::array<float, 3> directionOf(FacePoint point);
/// For a place one texel past one edge of its face, the texel across that edge.
[[nodiscard]] FaceTexel acrossEdge(FaceTexel outside, int side);

}  // namespace deferred
}  // namespace fragscope
