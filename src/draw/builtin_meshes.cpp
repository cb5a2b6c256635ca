// The shapes are parametrised as three.js's geometries of the same names are, and their cells are
// cut along the same diagonals, so that a material gets the same varyings in both.

#include "draw/builtin_meshes.h"

#include <cmath>
#include <glm/glm.hpp>
#include <numbers>

namespace fragscope {
inline namespace deferred {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;
constexpr int kCellsAround = 64;
constexpr int kCellsAcross = 32;

struct SurfacePoint {
    glm::dvec3 position;
    glm::dvec3 normal;
    glm::dvec3 tangent;
    glm::dvec2 uv;
};

/// The vertices of one cell, as seen from its front with u to the right and v up.
struct SurfaceCell {
    std::uint32_t topLeft, topRight, bottomLeft, bottomRight;
    int row;  // From the top.
};

Mesh emptySurface() {
    return {
        .attributes = {{"position", 3}, {"normal", 3}, {"uv", 2}, {"color", 4}, {"tangent", 4}}};
}

void addVertex(const SurfacePoint& point, Mesh& mesh) {
    const std::array<glm::dvec4, 5> values{{{point.position, 0},
                                            {point.normal, 0},
                                            {point.uv, 0, 0},
                                            glm::dvec4(1),
                                            {point.tangent, 1}}};
    for (std::size_t i = 0; i < values.size(); ++i) {
        Mesh::Attribute& attribute = mesh.attributes[i];
        for (int k = 0; k < static_cast<int>(attribute.size); ++k) {
            // The sine of a whole turn is not quite zero, and the two sides of a seam must meet.
            const double value = values[i][k];
            attribute.values.push_back(std::abs(value) < 1e-12 ? 0 : static_cast<float>(value));
        }
    }
    ++mesh.vertexCount;
}

void cutRising(const SurfaceCell& cell, Mesh& mesh) {
    mesh.indices.insert(mesh.indices.end(), {cell.topLeft, cell.bottomLeft, cell.topRight,
                                             cell.bottomLeft, cell.bottomRight, cell.topRight});
}

/// `pointAt` takes a uv, from (0, 0) to (1, 1).
template <typename PointAt>
void addPatch(glm::ivec2 cells, PointAt pointAt, Mesh& mesh,
              void (*cut)(const SurfaceCell&, Mesh&) = cutRising) {
    for (int row = 0; row <= cells.y; ++row) {
        for (int column = 0; column <= cells.x; ++column) {
            const std::uint32_t added = mesh.vertexCount;
            addVertex(pointAt(glm::dvec2(column, cells.y - row) / glm::dvec2(cells)), mesh);
            if (row == 0 || column == 0) continue;
            const std::uint32_t above = added - (cells.x + 1);
            cut({above - 1, above, added - 1, added, row - 1}, mesh);
        }
    }
}

struct Square {
    glm::dvec3 center{0};
    double side = 2;
    glm::dvec3 normal{0, 0, 1};
    glm::dvec3 right{1, 0, 0};

    SurfacePoint operator()(glm::dvec2 uv) const {
        const glm::dvec2 offset = (uv - 0.5) * side;
        return {center + offset.x * right + offset.y * glm::cross(normal, right), normal, right,
                uv};
    }
};

Mesh squareMesh(const Square& square, int cells) {
    Mesh mesh = emptySurface();
    addPatch({cells, cells}, square, mesh);
    return mesh;
}

Mesh makePlane() { return squareMesh({}, 1); }
Mesh makeGrid() { return squareMesh({}, kCellsAround); }
Mesh makeRect() { return squareMesh({{0.5, 0.5, 0}, 1}, 1); }

Mesh makeCube() {
    const glm::dvec3 x(1, 0, 0);
    const glm::dvec3 y(0, 1, 0);
    const glm::dvec3 z(0, 0, 1);
    Mesh mesh = emptySurface();
    for (const auto& [normal, right] :
         {std::pair{x, -z}, {-x, z}, {y, x}, {-y, x}, {z, x}, {-z, -x}})
        addPatch({1, 1}, Square{normal / 2.0, 1, normal, right}, mesh);
    return mesh;
}

SurfacePoint spherePoint(glm::dvec2 uv) {
    const double around = uv.x * kFullTurn;
    const double down = (1 - uv.y) * std::numbers::pi;
    const glm::dvec3 point(-std::cos(around) * std::sin(down), std::cos(down),
                           std::sin(around) * std::sin(down));
    // A pole's vertex is the tip of one triangle, and takes the u of the middle of its base.
    if (uv.y == 0 || uv.y == 1) uv.x += (uv.y - 0.5) / kCellsAround;
    return {point, point, {std::sin(around), 0, std::cos(around)}, uv};
}

/// A cell that touches a pole is one triangle.
void cutSphereCell(const SurfaceCell& cell, Mesh& mesh) {
    std::vector<std::uint32_t>& indices = mesh.indices;
    if (cell.row > 0)
        indices.insert(indices.end(), {cell.topRight, cell.topLeft, cell.bottomRight});
    if (cell.row < kCellsAcross - 1)
        indices.insert(indices.end(), {cell.topLeft, cell.bottomLeft, cell.bottomRight});
}

Mesh makeSphere() {
    Mesh mesh = emptySurface();
    addPatch({kCellsAround, kCellsAcross}, spherePoint, mesh, cutSphereCell);
    return mesh;
}

SurfacePoint torusPoint(glm::dvec2 uv) {
    constexpr double kRingRadius = 0.7;
    constexpr double kTubeRadius = 0.3;
    const glm::dvec2 angles = uv * kFullTurn;
    const glm::dvec3 outward(std::cos(angles.x), std::sin(angles.x), 0);
    const glm::dvec3 normal = outward * std::cos(angles.y) + glm::dvec3(0, 0, std::sin(angles.y));
    return {outward * kRingRadius + normal * kTubeRadius, normal, {-outward.y, outward.x, 0}, uv};
}

Mesh makeTorus() {
    Mesh mesh = emptySurface();
    addPatch({kCellsAround, kCellsAcross}, torusPoint, mesh);
    return mesh;
}

template <Mesh (*Make)()>
std::shared_ptr<const Mesh> madeOnce() {
    static const std::shared_ptr<const Mesh> kMesh = std::make_shared<Mesh>(Make());
    return kMesh;
}

}  // namespace

[[gnu::noinline]] std::shared_ptr<const Mesh> builtinMesh(std::string_view name) {
    if (name == "quad") return quadMesh();
    if (name == "sphere") return madeOnce<makeSphere>();
    if (name == "cube") return madeOnce<makeCube>();
    if (name == "plane") return madeOnce<makePlane>();
    if (name == "torus") return madeOnce<makeTorus>();
    if (name == "rect") return madeOnce<makeRect>();
    if (name == "grid") return madeOnce<makeGrid>();
    return nullptr;
}

}  // namespace deferred
}  // namespace fragscope
