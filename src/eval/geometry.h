#pragma once

#include <array>
#include <memory>
#include <vector>

#include "draw/inputs.h"
#include "draw/raster.h"
#include "eval/bytecode.h"
#include "eval/interpolant.h"

namespace fragscope::eval {

/// What the fragment stage is run on: the two triangles that the vertex stage makes, or else the
/// whole frame, as triangle 0.
class Geometry {
public:
    static constexpr int kUncovered = -1;

    /// Runs the vertex stage, if there is one.
    Geometry(const Shader& shader, std::shared_ptr<const Bytecode> vertexCode,
             const Inputs& inputs);

    [[nodiscard]] bool fillsFrame() const { return shader_.vertex == nullptr; }
    /// If so, nothing is covered.
    [[nodiscard]] bool exhausted() const { return exhausted_; }
    /// The last triangle that covers the pixel's centre.
    [[nodiscard]] int triangleAt(Pixel pixel) const;
    /// Whether `triangleAt` is that triangle all over the rectangle, or nowhere in it. Mixed also
    /// stands for not being sure.
    enum class Cover : std::uint8_t { None, Mixed, All };
    [[nodiscard]] Cover coverOf(const Rect& rect, int triangle) const;
    /// A bit for each lane of a block, set where `triangleAt` is that triangle.
    [[nodiscard]] std::uint32_t lanesOfBlock(Pixel corner, int triangle) const;

    /// The pixel that the triangle's interpolants count from. Being near keeps them precise.
    [[nodiscard]] Pixel originOf(int triangle) const { return triangles_[triangle].origin; }
    /// One scalar of an Input. It extrapolates outside the triangle.
    [[nodiscard]] Interpolant interpolantOf(const Variable& input, std::uint32_t scalar,
                                            int triangle) const;

private:
    using Triple = std::array<double, 3>;

    struct Triangle {
        std::array<int, 3> vertices{};
        /// For each vertex, (a, b, c) such that ax + by + c is zero along the opposite edge, and
        /// positive inside. Times `scales`, it is the vertex's barycentric weight over its w.
        std::array<Triple, 3> edges{};
        Triple scales{};
        std::array<Triple, 3> outline{};  // The edges between snapped vertices.
        Pixel origin{};
        bool isAffine = false;       // Its vertices have one w.
        bool needsDepthTest = true;  // Some vertex lies beyond the near or the far plane.
        bool frontFacing = true;
        bool visible = false;
    };

    void setUp(Triangle& triangle, double grid) const;
    [[nodiscard]] static Cover coverOf(const Rect& rect, const Triangle& triangle);
    [[nodiscard]] std::uint32_t lanesInside(Pixel corner, const Triangle& triangle) const;
    /// The sum of the vertices' values, each times its barycentric weight over its w.
    [[nodiscard]] static Interpolant::Plane planeOf(const Triangle& triangle, const Triple& values,
                                                    double plus = 0);
    [[nodiscard]] Triple depthsOf(const Triangle& triangle) const;
    [[nodiscard]] static Triple weightsAt(const Triangle& triangle, Pixel pixel);

    const Shader& shader_;
    int width_;
    int height_;
    bool exhausted_ = false;
    std::array<std::array<float, 4>, 4> positions_{};
    std::array<Triangle, 2> triangles_{{{{0, 1, 2}}, {{2, 1, 3}}}};
    /// By the fragment Input's id: each scalar at the four vertices.
    std::vector<std::vector<std::array<Word, 4>>> corners_;
};

}  // namespace fragscope::eval
