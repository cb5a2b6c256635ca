#pragma once

#include <array>
#include <cstdint>

#include "draw/inputs.h"
#include "eval/interpolant.h"

namespace fragscope::eval {

using ClipPoint = std::array<float, 4>;

/// One primitive, as the vertex stage left it. A line's first two corners are the same, and all
/// three of a point's, so that the last is always the one that gives `flat` values.
struct Corners {
    Primitive primitive = Primitive::Triangles;
    std::array<std::uint32_t, 3> vertices{};
    std::array<ClipPoint, 3> positions{};
    float pointSize = 1;
};

/// What decides where a primitive falls.
struct Screen2d {
    int width = 1;
    int height = 1;
    DriverTraits driver;
    Rect viewport;
    Culling culling = Culling::None;
    bool frontIsClockwise = false;
};

/// The pixels that it may cover. Empty if it covers none.
[[nodiscard]] Rect boundsOf(const Corners& corners, const Screen2d& screen);

/// A triangle, a line or a point on the screen: which pixels it covers, and how its corners' values
/// blend at each. One that is made from nothing covers every pixel.
class Shape {
public:
    using Triple = std::array<double, 3>;

    Shape() = default;
    Shape(const Corners& corners, const Screen2d& screen);

    [[nodiscard]] const Corners& corners() const { return corners_; }
    [[nodiscard]] bool frontFacing() const { return frontFacing_; }

    /// Whether it covers all of the rectangle, or none. Mixed also stands for not being sure.
    enum class Cover : std::uint8_t { None, Mixed, All };
    [[nodiscard]] Cover coverOf(const Rect& rect) const;
    /// A bit for each lane of a block, set where it covers the pixel's centre.
    [[nodiscard]] std::uint32_t lanesOfBlock(Pixel corner) const;
    /// From 0 at the near plane to 1 at the far one.
    [[nodiscard]] float depthAt(Pixel pixel) const;
    /// Each corner's barycentric weight over its w.
    [[nodiscard]] Triple weightsAt(Pixel pixel) const;

    /// The pixel that its interpolants count from. Being near keeps them precise.
    [[nodiscard]] Pixel origin() const { return origin_; }
    /// These extrapolate outside the shape.
    [[nodiscard]] Interpolant varying(const std::array<Word, 3>& values,
                                      bool withPerspective = true) const;
    [[nodiscard]] Interpolant fragCoord(std::uint32_t scalar) const;
    /// The same in WebGPU's terms: y counts from the top, and z is exact where it is 0.
    [[nodiscard, gnu::abi_tag("deferred")]] Interpolant positionFromTop(std::uint32_t scalar,
                                                                        int height) const;
    [[nodiscard]] Interpolant pointCoord(std::uint32_t scalar) const;

private:
    void setUpTriangle(const Screen2d& screen, double grid);
    [[gnu::abi_tag("deferred")]] void setUpLine(const Screen2d& screen, double grid);
    [[gnu::abi_tag("deferred")]] void setUpPoint(const Screen2d& screen, double grid);
    /// The sum of the corners' values, each times its barycentric weight over its w.
    [[nodiscard]] Triple sumOf(const Triple& values) const;
    [[nodiscard]] Interpolant::Plane planeOf(const Triple& values, double plus = 0) const;

    Corners corners_{.positions = {{{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}}}};
    /// For each corner, (a, b, c) such that ax + by + c is zero along the opposite edge, and
    /// positive inside. Times `scales_`, it is the corner's barycentric weight over its w.
    std::array<Triple, 3> edges_{{{}, {}, {0, 0, 1}}};
    Triple scales_{1, 1, 1};
    /// Likewise for what bounds it, between snapped vertices.
    std::array<Triple, 4> sides_{};
    std::uint32_t sideCount_ = 0;
    Triple depth_{};  // z over w.
    Pixel origin_{};
    bool isAffine_ = false;  // Its corners have one w.
    bool isCut_ = false;     // Some corner lies beyond the near or the far plane.
    bool frontFacing_ = true;
    bool visible_ = true;
};

}  // namespace fragscope::eval
