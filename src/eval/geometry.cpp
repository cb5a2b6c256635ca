// The edge functions are Olano and Greer's homogeneous ones, which need no clipping.

#include "eval/geometry.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "eval/machine.h"

namespace fragscope::eval {
namespace {

/// Steps to a pixel.
constexpr double kFinerThanFloats = 0x1p40;

double edgeAt(const std::array<double, 3>& edge, Pixel pixel) {
    return edge[0] * (pixel.x + 0.5) + edge[1] * (pixel.y + 0.5) + edge[2];
}

double dotOf(const std::array<double, 3>& a, const std::array<double, 3>& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// The least that `edgeAt` is inside. A centre exactly on an edge belongs to the triangle to its
/// right, or else above it.
double insideFrom(const std::array<double, 3>& edge) {
    return edge[0] > 0 || (edge[0] == 0 && edge[1] > 0) ? 0 : std::numeric_limits<double>::min();
}

/// The rectangle's pixel that lies farthest inside the edge, or else farthest outside.
Pixel cornerOf(const Rect& rect, const std::array<double, 3>& edge, bool innermost) {
    return {(edge[0] > 0) == innermost ? rect.x + rect.width - 1 : rect.x,
            (edge[1] > 0) == innermost ? rect.y + rect.height - 1 : rect.y};
}

std::array<Word, 4> atVertices(Machine& machine, const Variable& output, std::uint32_t scalar) {
    const Word* row = machine.row(output, scalar);
    return row != nullptr ? std::array{row[0], row[1], row[2], row[3]} : std::array<Word, 4>{};
}

}  // namespace

[[gnu::cold]] Geometry::Geometry(const Shader& shader, std::shared_ptr<const Bytecode> vertexCode,
                                 const Inputs& inputs)
    : shader_(shader), width_(inputs.width), height_(inputs.height) {
    if (fillsFrame()) return;
    Observer nobody;
    Machine machine(std::move(vertexCode), inputs, nobody);
    for (const Variable& input : shader.vertex->variables) {
        if (input.storage != Storage::Input || machine.row(input, 0) == nullptr) continue;
        // An attribute with no buffer reads (0, 0, 0, 1).
        if (input.type.rows == 4)
            std::fill_n(machine.row(input, 3), 4, wordFromNumber(input.type.base, 1));
        for (Word id = 0; input.system == SystemValue::VertexId && id < 4; ++id)
            machine.row(input, 0)[id] = id;
    }
    machine.start({0b1111}, {});
    std::int64_t fuel = INT64_MAX;
    machine.run(fuel);
    exhausted_ = machine.exhausted()[0] != 0;
    if (exhausted_) return;

    corners_.resize(shader.fragment->variables.size());
    for (const Variable& output : shader.vertex->variables) {
        if (output.storage != Storage::Output) continue;
        for (std::uint32_t scalar = 0; output.system == SystemValue::Position && scalar < 4;
             ++scalar) {
            const std::array<Word, 4> words = atVertices(machine, output, scalar);
            for (std::size_t vertex = 0; vertex < 4; ++vertex)
                positions_[vertex][scalar] = floatOf(words[vertex]);
        }
        for (const Variable& input : shader.fragment->variables) {
            if (input.storage != Storage::Input || input.name != output.name) continue;
            for (std::uint32_t scalar = 0; scalar < output.type.scalarCount(); ++scalar) {
                corners_[input.id].push_back(atVertices(machine, output, scalar));
            }
        }
    }
    const double grid = std::ldexp(1.0, inputs.driver.subpixelBits);
    for (Triangle& triangle : triangles_) {
        setUp(triangle, grid);
        triangle.outline = triangle.edges;
        if (triangle.visible && !inputs.driver.interpolatesSnapped)
            setUp(triangle, kFinerThanFloats);
    }
}

[[gnu::cold]] void Geometry::setUp(Triangle& triangle, double grid) const {
    std::array<Triple, 3> points{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const auto [x, y, z, w] = positions_[triangle.vertices[corner]];
        const auto snapped = [&](float clip, float divisor, int size) {
            const float half = 0.5F * static_cast<float>(size);
            return std::nearbyint((clip / divisor * half + half) * grid) / grid;
        };
        points[corner] = w > 0 ? Triple{snapped(x, w, width_), snapped(y, w, height_), 1}
                               : Triple{(x + w) * 0.5 * width_, (y + w) * 0.5 * height_, w};
        triangle.scales[corner] = w > 0 ? 1.0 / w : 1;
    }
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Triple& a = points[(corner + 1) % 3];
        const Triple& b = points[(corner + 2) % 3];
        triangle.edges[corner] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                                  a[0] * b[1] - a[1] * b[0]};
    }
    const Triple& first = triangle.edges[0];
    const double area = first[0] * points[0][0] + first[1] * points[0][1] + first[2] * points[0][2];
    triangle.visible = area != 0 && std::isfinite(area);
    triangle.frontFacing = area > 0;
    triangle.isAffine = triangle.scales[0] == triangle.scales[1] &&
                        triangle.scales[0] == triangle.scales[2] &&
                        std::ranges::all_of(triangle.vertices,
                                            [&](int vertex) { return positions_[vertex][3] > 0; });
    triangle.needsDepthTest = !std::ranges::all_of(triangle.vertices, [&](int vertex) {
        return std::abs(positions_[vertex][2]) <= positions_[vertex][3];
    });
    if (triangle.visible) {
        triangle.origin = {static_cast<int>(std::clamp<double>(points[0][0], 0, width_)),
                           static_cast<int>(std::clamp<double>(points[0][1], 0, height_))};
    }
    for (std::size_t corner = 0; triangle.visible && corner < 3; ++corner) {
        for (double& term : triangle.edges[corner]) term = area > 0 ? term : -term;
        triangle.scales[corner] /= std::abs(area);
    }
}

Geometry::Triple Geometry::weightsAt(const Triangle& triangle, Pixel pixel) {
    Triple weights = triangle.scales;
    for (std::size_t corner = 0; corner < 3; ++corner)
        weights[corner] *= edgeAt(triangle.edges[corner], pixel);
    return weights;
}

Geometry::Triple Geometry::depthsOf(const Triangle& triangle) const {
    const auto [a, b, c] = triangle.vertices;
    return {positions_[a][2], positions_[b][2], positions_[c][2]};
}

std::uint32_t Geometry::lanesInside(Pixel corner, const Triangle& triangle) const {
    if (!triangle.visible) return 0;
    const Rect block{corner.x, corner.y, 4, 4};
#pragma GCC unroll 3
    for (const Triple& edge : triangle.outline) {
        if (edgeAt(edge, cornerOf(block, edge, true)) < insideFrom(edge)) return 0;
    }
    std::uint32_t lanes = UINT16_MAX;
    for (const Triple& edge : triangle.outline) {
        const double least = insideFrom(edge);
        if (edgeAt(edge, cornerOf(block, edge, false)) >= least) continue;
        std::uint32_t inside = 0;
#pragma GCC unroll 16
        for (std::uint32_t lane = 0; lane < kBlockLanes; ++lane) {
            inside |= (edgeAt(edge, pixelOfLane(corner, lane)) >= least ? 1U : 0U) << lane;
        }
        lanes &= inside;
    }
    for (std::uint32_t lane = 0; triangle.needsDepthTest && lane < kBlockLanes; ++lane) {
        const double depth =
            dotOf(weightsAt(triangle, pixelOfLane(corner, lane)), depthsOf(triangle));
        if (!(std::abs(depth) <= 1)) lanes &= ~(1U << lane);
    }
    return lanes;
}

std::uint32_t Geometry::lanesOfBlock(Pixel corner, int triangle) const {
    if (fillsFrame()) return UINT16_MAX;
    const std::uint32_t lanes = lanesInside(corner, triangles_[triangle]);
    return lanes != 0 && triangle == 0 ? lanes & ~lanesInside(corner, triangles_[1]) : lanes;
}

int Geometry::triangleAt(Pixel pixel) const {
    for (const int triangle : {0, 1}) {
        if ((lanesOfBlock(pixel, triangle) & 1U) != 0) return triangle;
    }
    return kUncovered;
}

Geometry::Cover Geometry::coverOf(const Rect& rect, const Triangle& triangle) {
    if (!triangle.visible) return Cover::None;
    Cover cover = triangle.needsDepthTest ? Cover::Mixed : Cover::All;
    for (const Triple& edge : triangle.outline) {
        if (edgeAt(edge, cornerOf(rect, edge, true)) < insideFrom(edge)) return Cover::None;
        if (edgeAt(edge, cornerOf(rect, edge, false)) < insideFrom(edge)) cover = Cover::Mixed;
    }
    return cover;
}

Geometry::Cover Geometry::coverOf(const Rect& rect, int triangle) const {
    if (fillsFrame()) return Cover::All;
    const Cover cover = coverOf(rect, triangles_[triangle]);
    const bool mayBeDrawnOver =
        cover == Cover::All && triangle == 0 && coverOf(rect, triangles_[1]) != Cover::None;
    return mayBeDrawnOver ? Cover::Mixed : cover;
}

Interpolant::Plane Geometry::planeOf(const Triangle& triangle, const Triple& values, double plus) {
    const auto slope = [&](std::size_t axis) {
        Triple slopes = triangle.scales;
        for (std::size_t corner = 0; corner < 3; ++corner)
            slopes[corner] *= triangle.edges[corner][axis];
        return static_cast<float>(dotOf(slopes, values));
    };
    return {slope(0), slope(1),
            static_cast<float>(plus + dotOf(weightsAt(triangle, triangle.origin), values))};
}

[[gnu::cold]] Interpolant Geometry::interpolantOf(const Variable& input, std::uint32_t scalar,
                                                  int triangleIndex) const {
    using Plane = Interpolant::Plane;
    const Triangle& triangle = triangles_[triangleIndex];
    const Plane centre = scalar == 0 ? Plane{1, 0, static_cast<float>(triangle.origin.x) + 0.5F}
                                     : Plane{0, 1, static_cast<float>(triangle.origin.y) + 0.5F};
    if (input.system == SystemValue::FrontFacing) return {wordOf(triangle.frontFacing)};
    if (input.system == SystemValue::PointCoord) return {};
    if (input.system == SystemValue::FragCoord) {
        if (scalar < 2) return {0, centre};
        if (fillsFrame()) return {wordOf(scalar == 2 ? 0.5F : 1.0F)};
        const auto [a, b, c] = depthsOf(triangle);
        return {0, scalar == 2 ? planeOf(triangle, {a / 2, b / 2, c / 2}, 0.5)
                               : planeOf(triangle, {1, 1, 1})};
    }
    if (fillsFrame()) {
        const Base base = input.type.baseAt(scalar);
        if (scalar >= 2 || base != Base::Float) return {wordFromNumber(base, scalar == 3 ? 1 : 0)};
        return {0, centre, Plane{0, 0, static_cast<float>(scalar == 0 ? width_ : height_)}};
    }

    if (scalar >= corners_[input.id].size()) return {};
    const std::array<Word, 4>& corners = corners_[input.id][scalar];
    const Word last = corners[triangle.vertices[2]];
    if (input.flat ||
        (corners[triangle.vertices[0]] == last && corners[triangle.vertices[1]] == last))
        return {last};
    const double w = triangle.isAffine ? positions_[triangle.vertices[2]][3] : 1;
    Triple rises{};
    for (std::size_t corner = 0; corner < 2; ++corner) {
        rises[corner] = w * (double{floatOf(corners[triangle.vertices[corner]])} - floatOf(last));
    }
    if (triangle.isAffine) return {0, planeOf(triangle, rises, floatOf(last))};
    return {last, planeOf(triangle, rises), planeOf(triangle, {1, 1, 1})};
}

}  // namespace fragscope::eval
