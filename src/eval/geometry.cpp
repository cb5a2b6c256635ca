// The edge functions are Olano and Greer's homogeneous ones, which need no clipping.

#include "eval/geometry.h"

#include <algorithm>
#include <cmath>

#include "eval/machine.h"

namespace fragscope::eval {
namespace {

/// Steps to a pixel.
constexpr double kFinerThanFloats = 0x1p40;

double edgeAt(const std::array<double, 3>& edge, Pixel pixel) {
    return edge[0] * (pixel.x + 0.5) + edge[1] * (pixel.y + 0.5) + edge[2];
}

/// A centre exactly on an edge belongs to the triangle to its right, or else above it.
bool isInside(const std::array<double, 3>& edge, Pixel pixel) {
    const double side = edgeAt(edge, pixel);
    return side > 0 || (side == 0 && (edge[0] > 0 || (edge[0] == 0 && edge[1] > 0)));
}

std::array<Word, 4> atVertices(Machine& machine, const Variable& output, std::uint32_t scalar) {
    const Word* row = machine.row(output, scalar);
    return row != nullptr ? std::array{row[0], row[1], row[2], row[3]} : std::array<Word, 4>{};
}

}  // namespace

Geometry::Geometry(const Shader& shader, std::shared_ptr<const Bytecode> vertexCode,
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
    const double grid = std::exp2(inputs.driver.subpixelBits);
    for (Triangle& triangle : triangles_) {
        setUp(triangle, grid);
        triangle.outline = triangle.edges;
        if (triangle.visible && !inputs.driver.interpolatesSnapped)
            setUp(triangle, kFinerThanFloats);
    }
}

void Geometry::setUp(Triangle& triangle, double grid) const {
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

double Geometry::depthAt(const Triangle& triangle, const Triple& weights) const {
    double depth = 0;
    for (std::size_t corner = 0; corner < 3; ++corner)
        depth += weights[corner] * positions_[triangle.vertices[corner]][2];
    return depth;
}

int Geometry::triangleAt(Pixel pixel) const {
    if (fillsFrame()) return 0;
    for (const int index : {1, 0}) {
        const Triangle& triangle = triangles_[index];
        const bool inside =
            triangle.visible && std::ranges::all_of(triangle.outline, [&](const Triple& edge) {
                return isInside(edge, pixel);
            });
        // The margin keeps a quad that lies on the near or the far plane from losing pixels.
        if (inside && std::abs(depthAt(triangle, weightsAt(triangle, pixel))) <= 1 + 1e-9)
            return index;
    }
    return kUncovered;
}

Word Geometry::inputAt(const Variable& input, std::uint32_t scalar, int triangleIndex,
                       Pixel pixel) const {
    const Triangle& triangle = triangles_[triangleIndex];
    const float centre = static_cast<float>(scalar == 0 ? pixel.x : pixel.y) + 0.5F;
    if (input.system == SystemValue::FrontFacing) return wordOf(triangle.frontFacing);
    if (input.system == SystemValue::PointCoord) return 0;
    if (input.system == SystemValue::FragCoord && scalar < 2) return wordOf(centre);
    if (fillsFrame()) {
        if (input.system == SystemValue::FragCoord) return wordOf(scalar == 2 ? 0.5F : 1.0F);
        if (scalar >= 2 || input.type.baseAt(scalar) != Base::Float)
            return wordFromNumber(input.type.baseAt(scalar), scalar == 3 ? 1 : 0);
        return wordOf(centre / static_cast<float>(scalar == 0 ? width_ : height_));
    }

    const Triple weights = weightsAt(triangle, pixel);
    const double inverseW = weights[0] + weights[1] + weights[2];
    if (input.system == SystemValue::FragCoord) {
        return wordOf(
            static_cast<float>(scalar == 2 ? 0.5 + 0.5 * depthAt(triangle, weights) : inverseW));
    }
    if (scalar >= corners_[input.id].size()) return 0;
    const std::array<Word, 4>& corners = corners_[input.id][scalar];
    if (input.flat) return corners[triangle.vertices[2]];
    double sum = 0;
    for (std::size_t corner = 0; corner < 3; ++corner)
        sum += weights[corner] * floatOf(corners[triangle.vertices[corner]]);
    return wordOf(static_cast<float>(sum / inverseW));
}

}  // namespace fragscope::eval
